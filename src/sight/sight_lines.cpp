#include "sight/sight_lines.hpp"

#include <map>
#include <random>

#include "base/bit_matrix.hpp"
#include "sight/bitangents.hpp"
#include "sight/chord.hpp"
#include "sight/corner_view.hpp"

namespace sectorkit::sight {
namespace {

using Pair = std::array<std::uint32_t, 2>;

Vec left_of(Vec v) { return {-v.y, v.x}; }
double rough_cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }

/// The pairs that still lack a line, and the lines of the others.
class Wanted {
 public:
  Wanted(const Scene& scene, std::span<const Pair> pairs, const Relief* relief)
      : scene_(scene), relief_(relief), open_(scene.layout.area_count), open_counts_(open_.size()) {
    for (const auto [looker, target] : pairs) {
      if (open_.test(looker, target)) continue;
      open_.set(looker, target);
      ++open_counts_[looker];
      ++open_counts_[target];
      ++open_count_;
    }
  }

  [[nodiscard]] bool is_done() const { return open_count_ == 0; }

  [[nodiscard]] bool involves(std::uint32_t label) const {
    return label != no_index &&
           std::ranges::any_of(scene_.layout.areas[label],
                               [&](std::uint32_t area) { return open_counts_[area] != 0; });
  }

  /// Whether a line from one label to another, clear in these ways, would serve an open pair.
  [[nodiscard]] bool needs(std::uint32_t from, std::uint32_t to, std::uint8_t ways) const {
    bool is_needed = false;
    for_each_open(from, to, ways, [&](Pair, bool) { is_needed = true; });
    return is_needed;
  }

  /// Serves each open pair that the chord joins.
  void offer(const Chord& chord) {
    const Layout& layout = scene_.layout;
    const std::vector<Chord::Crossing>& crossings = chord.crossings();
    for (std::size_t i = 0; i < crossings.size(); ++i) {
      const std::uint32_t from = layout.label(Layout::twin(crossings[i].half));
      if (!involves(from)) continue;
      Trail trail;
      Path path;
      for (std::size_t j = i; j < crossings.size() && path.ways != neither_way; ++j) {
        const std::uint32_t half = crossings[j].half;
        if (layout.kind(half) == EdgeKind::gate) path = scene_.gates.cross(path, half, trail);
        if (!needs(from, layout.label(half), path.ways)) continue;
        if (const std::optional<SightLine> line = chord.line_across(i, j, relief_))
          serve(from, layout.label(half), path.ways, *line);
      }
    }
  }

  void serve(std::uint32_t from, std::uint32_t to, std::uint8_t ways, const SightLine& line) {
    for_each_open(from, to, ways, [&](Pair pair, bool is_forward) {
      open_.set(pair[0], pair[1], false);
      --open_counts_[pair[0]];
      --open_counts_[pair[1]];
      --open_count_;
      SightLine& served = lines_[pair] = line;
      if (is_forward) return;
      std::swap(served.from, served.to);
      if (served.heights) std::ranges::reverse(*served.heights);
    });
  }

  [[nodiscard]] std::vector<Pair> open_pairs() const {
    std::vector<Pair> pairs;
    for (std::uint32_t looker = 0; looker < open_.size(); ++looker) {
      for_each_bit(open_.row(looker), [&](std::uint32_t target) {
        pairs.push_back({looker, target});
      });
    }
    return pairs;
  }

  [[nodiscard]] std::optional<SightLine> line_of(Pair pair) const {
    const auto found = lines_.find(pair);
    return found == lines_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  template <class Visit>
  void for_each_open(std::uint32_t from, std::uint32_t to, std::uint8_t ways, Visit visit) const {
    if (from == no_index || to == no_index) return;
    for (const std::uint32_t a : scene_.layout.areas[from]) {
      for (const std::uint32_t b : scene_.layout.areas[to]) {
        if ((ways & forward) != 0 && open_.test(a, b)) visit(Pair{a, b}, true);
        if ((ways & backward) != 0 && open_.test(b, a)) visit(Pair{b, a}, false);
      }
    }
  }

  const Scene& scene_;
  const Relief* relief_;
  BitMatrix open_;
  std::vector<std::uint32_t> open_counts_;
  std::size_t open_count_ = 0;
  std::map<Pair, SightLine> lines_;
};

/// Tries real lines beside the tangents from a label's corners.
class TangentSearch {
 public:
  static constexpr bool wants_corners = false;

  TangentSearch(const Scene& scene, Wanted& wanted, double clearance)
      : scene_(scene), wanted_(wanted), clearance_(clearance), sweep_(scene.mesh) {}

  void look(std::uint32_t label, Corner corner) {
    label_ = label;
    vertex_ = scene_.layout.origins[corner.first];
    apex_ = Vec::of(scene_.layout.vertices[vertex_]);
    inward_ = normalized(normalized(Vec::of(scene_.layout.direction(corner.first))) +
                         normalized(Vec::of(scene_.layout.direction(corner.second))) * 0.9677);
    trail_.clear();
    look_from(scene_, corner, sweep_, *this);
  }

  void pass(std::uint32_t triangle, const Wedge& wedge, bool) {
    if (std::exchange(has_met_, false)) try_between(wedge.right, wedge.left);
    for (const std::uint32_t half : scene_.filing.borders[triangle]) {
      if (!wanted_.needs(label_, scene_.layout.label(half), wedge.path.ways) &&
          !wanted_.needs(label_, scene_.layout.label(Layout::twin(half)), wedge.path.ways)) {
        continue;
      }
      Vec right = Vec::of(scene_.layout.from(half)) - apex_;
      Vec left = Vec::of(scene_.layout.to(half)) - apex_;
      if (is_left(left, right)) std::swap(right, left);
      if (!is_left(right, left) || !is_left(right, wedge.left) || !is_left(wedge.right, left))
        continue;
      try_between(is_left(wedge.right, right) ? right : wedge.right,
                  is_left(left, wedge.left) ? left : wedge.left);
    }
  }
  void corner(std::uint32_t, Vec, Path) {}
  void meet(std::uint32_t label, Path path) { has_met_ |= wanted_.needs(label_, label, path.ways); }
  Path cross(std::uint32_t half, Path path) {
    path = scene_.gates.cross(path, half, trail_);
    meet(scene_.layout.label(half), path);
    return path;
  }

 private:
  void try_between(Vec right, Vec left) {
    // Uneven weights keep the line off the grid's vertices.
    for (const double weight : {0.4871, 0.0313, 0.9677}) {
      const Vec direction = normalized(right) * weight + normalized(left) * (1 - weight);
      wanted_.offer(Chord(scene_, vertex_, apex_ + inward_ * clearance_, direction));
    }
  }

  const Scene& scene_;
  Wanted& wanted_;
  double clearance_;
  Sweep sweep_;
  Trail trail_;
  std::uint32_t label_ = 0;
  std::uint32_t vertex_ = 0;
  Vec apex_;
  Vec inward_;
  bool has_met_ = false;
};

/// Serves pairs that share a face with a short line just beside one of its edges.
void search_faces(const Scene& scene, Wanted& wanted, double clearance) {
  const Layout& layout = scene.layout;
  for (std::uint32_t half = 0; half < layout.origins.size(); ++half) {
    const std::uint32_t label = layout.label(half);
    if (!wanted.needs(label, label, both_ways)) continue;
    const Vec along = Vec::of(layout.direction(half));
    const Vec inward = -left_of(normalized(along));
    const Vec start = Vec::of(layout.from(half)) + along * 0.4871;
    double depth = 4 * clearance;
    for (std::uint32_t other = 0; other < layout.origins.size(); ++other) {
      if (other == half || layout.faces[other] != layout.faces[half]) continue;
      const Vec a = Vec::of(layout.from(other)) - start;
      const Vec b = Vec::of(layout.to(other)) - start;
      if (rough_cross(inward, a) <= 0 || rough_cross(inward, b) > 0) continue;
      const double distance = rough_cross(a, b) / rough_cross(inward, b - a);
      if (distance > 0) depth = std::min(depth, distance);
    }
    if (depth < 4 * clearance) continue;
    const auto place = [&](double distance) {
      const Vec at = (start + inward * distance) * (1.0 / geometry::unit);
      return std::array{at.x, at.y};
    };
    wanted.serve(label, label, both_ways, {place(clearance), place(3 * clearance)});
  }
}

/// Tries lines between random places on the borders of each open pair. The lines that heights allow
/// need not lie near a tangent.
void search_at_random(const Scene& scene, Wanted& wanted) {
  const Layout& layout = scene.layout;
  const auto borders = Lists<std::uint32_t>::gather(layout.area_count, [&](const auto& file) {
    for (std::uint32_t half = 0; half < layout.origins.size(); ++half) {
      if (layout.kind(half) == EdgeKind::wall || layout.kind(half) == EdgeKind::open ||
          layout.label(half) == no_index)
        continue;
      for (const std::uint32_t area : layout.areas[layout.label(half)]) file(area, half);
    }
  });
  std::mt19937 random(1);
  const auto place_beside = [&](std::uint32_t half) {
    const Vec along = Vec::of(layout.direction(half));
    const double part = static_cast<double>(random()) / std::mt19937::max();
    // Rare views lie near the ends.
    return Vec::of(layout.from(half)) + along * (part * part * (3 - 2 * part)) -
           left_of(normalized(along)) * 1000.0;
  };
  constexpr std::size_t max_trials = 400'000;
  constexpr std::size_t max_rounds = 4096;
  std::vector<Pair> pairs = wanted.open_pairs();
  for (std::size_t round = 0, trials = 0;
       round < max_rounds && trials < max_trials && !pairs.empty(); ++round) {
    for (const auto& [looker, target] : pairs) {
      if (borders[looker].empty() || borders[target].empty()) continue;
      const std::uint32_t half = borders[looker][random() % borders[looker].size()];
      const Vec from = place_beside(half);
      const Vec to = place_beside(borders[target][random() % borders[target].size()]);
      if (from.point() != to.point())
        wanted.offer(Chord(scene, layout.origins[half], from, to - from));
    }
    trials += pairs.size();
    std::erase_if(pairs, [&](Pair pair) { return wanted.line_of(pair).has_value(); });
  }
}

/// The bitangents that would serve an open pair.
std::vector<Bitangent> useful_bitangents(const Scene& scene, const Wanted& wanted) {
  const Pivots pivots(scene.layout);
  BitangentTracer tracer(scene, pivots);
  const auto is_useful = [&](const BitangentTracer::Link& link) {
    return std::ranges::any_of(link.before, [&](std::uint32_t from) {
      return wanted.involves(from) && std::ranges::any_of(link.after, [&](std::uint32_t to) {
               return wanted.needs(from, to, link.ways);
             });
    });
  };
  std::vector<Bitangent> lines;
  for (const Pivots::Pivot& pivot : pivots.all()) {
    for (const Bitangent& line : tracer.find(pivot)) {
      if (std::ranges::any_of(tracer.links(line), is_useful)) lines.push_back(line);
    }
  }
  return lines;
}

}  // namespace

std::vector<std::optional<SightLine>> find_sight_lines(const Scene& scene,
                                                       std::span<const Pair> pairs,
                                                       const Relief* relief) {
  Wanted wanted(scene, pairs, relief);
  const Layout& layout = scene.layout;
  const Lists<Corner> corners = find_corners(layout);
  std::optional<std::vector<Bitangent>> bitangents;
  for (double clearance = 8.3 * geometry::unit; clearance > 1 && !wanted.is_done();
       clearance /= 4) {
    search_faces(scene, wanted, clearance);
    TangentSearch search(scene, wanted, clearance);
    for (std::uint32_t label = 0; label < layout.label_count(); ++label) {
      for (const Corner corner : corners[label]) {
        if (wanted.involves(label)) search.look(label, corner);
      }
    }
    if (wanted.is_done()) break;
    if (!bitangents) bitangents = useful_bitangents(scene, wanted);
    for (const Bitangent& line : *bitangents) {
      const Vec from = Vec::of(layout.vertices[line.from]);
      const Vec to = Vec::of(layout.vertices[line.to]);
      const Vec aside = left_of(normalized(to - from)) * clearance;
      const Vec along = to - aside - (from + aside);
      wanted.offer(Chord(scene, line.from, from + aside + along * 0.0313, along));
    }
  }
  if (relief != nullptr) search_at_random(scene, wanted);
  std::vector<std::optional<SightLine>> lines;
  for (const Pair pair : pairs) lines.push_back(wanted.line_of(pair));
  return lines;
}

}  // namespace sectorkit::sight
