#include <algorithm>
#include <optional>

#include "convert/shell.hpp"
#include "geometry/convex_pieces.hpp"

namespace sectorkit::convert {
namespace {

using geometry::Arrangement;
using Side = Shell::Side;

/// A straight stretch of the void's edge with one dress. The void is on its right.
struct Run {
  Side front;
  std::vector<std::uint32_t> vertices;
  Vec3 start_mitre;  ///< Directions into the void that halve its angles.
  Vec3 end_mitre;
  bool is_needed = false;  ///< A sector without space is solid, and seals by itself.
};

/// How far a place is to the left of a side.
double left_of(const Side& side, Vec3 place) {
  return cross(side.to - side.from, place - side.from).z / length(side.to - side.from);
}

/// A convex polygon that keeps the exact line of each side, while its corners are rounded.
class Outline {
 public:
  explicit Outline(std::span<const Side> sides) : sides_(sides.begin(), sides.end()) {
    for (const Side& side : sides) corners_.push_back(side.from);
  }

  /// Keeps what is on the right of a line.
  void cut(const Side& line) {
    constexpr double tolerance = 1e-3;
    const std::size_t count = corners_.size();
    const Vec3 left = -normalized(right_of(line.to - line.from));
    const auto excess = [&](std::size_t i) {
      return dot(left, corners_[i < count ? i : i - count] - line.from);
    };
    std::size_t first = 0;
    while (first < count && excess(first) <= tolerance) ++first;
    if (first == count) return;
    std::vector<Side> sides;
    std::vector<Vec3> corners;
    sides.reserve(count + 1);
    corners.reserve(count + 1);
    for (std::size_t i = first; i < first + count; ++i) {
      const double here = excess(i);
      const double there = excess(i + 1);
      if (here >= 0 && there >= 0) continue;
      const Vec3 from = corners_[i % count];
      const auto crossing = [&] {
        return from + (corners_[(i + 1) % count] - from) * (here / (here - there));
      };
      sides.push_back(sides_[i % count]);
      corners.push_back(here < 0 ? from : crossing());
      if (there >= 0) {
        sides.push_back(line);
        corners.push_back(crossing());
      }
    }
    sides_ = std::move(sides);
    corners_ = std::move(corners);
  }

  /// Whether any of a line is inside, or within `margin` of each side.
  [[nodiscard]] bool meets(const Side& line, double margin) const {
    double first = 0;
    double last = 1;
    for (const Side& side : sides_) {
      const double here = left_of(side, line.from) - margin;
      const double there = left_of(side, line.to) - margin;
      if (here > 0 && there > 0) return false;
      if (here > 0) first = std::max(first, here / (here - there));
      if (there > 0) last = std::min(last, here / (here - there));
    }
    return first <= last;
  }

  /// Without those that only shave a corner.
  [[nodiscard]] std::vector<Side> sides() const {
    std::vector<Side> sides;
    const std::size_t count = sides_.size();
    sides.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
      const Side& before = sides_[(i + count - 1) % count];
      const Side& after = sides_[(i + 1) % count];
      if (length(corners_[(i + 1) % count] - corners_[i]) > 2e-3 ||
          cross(normalized(before.to - before.from), normalized(after.to - after.from)).z > -1e-3) {
        sides.push_back(sides_[i]);
      }
    }
    return sides;
  }

 private:
  std::vector<Side> sides_;
  std::vector<Vec3> corners_;  ///< Where each side starts.
};

/// The direction that halves the angle on the right of a bend, in the smallest whole numbers that
/// come close to it. Some compilers read only those.
Vec3 mitre(Point in, Point out) {
  const Vec3 arriving = normalized(in_space(in));
  const Vec3 leaving = normalized(in_space(out));
  const Vec3 ahead = arriving + leaving;
  const Vec3 middle = length(ahead) > 1
                          ? normalized(right_of(ahead))
                          : normalized(leaving - arriving) * (cross(in, out) < 0 ? 1 : -1);
  const double allowed_error = std::min(0.02, length(ahead) / 16);
  const Vec3 square = middle * (1 / std::max(std::abs(middle.x), std::abs(middle.y)));
  for (int size = 8; size <= 4096; size *= 2) {
    const Vec3 whole{std::round(square.x * size), std::round(square.y * size), 0};
    if (length(normalized(whole) - middle) < allowed_error) return whole;
  }
  return square * 4096;
}

/// False if two lines share an end, or their boxes are further apart than `reach`.
bool may_be_near(const Side& a, const Side& b, double reach) {
  for (const auto axis : {&Vec3::x, &Vec3::y}) {
    if (std::min(a.from.*axis, a.to.*axis) > std::max(b.from.*axis, b.to.*axis) + reach ||
        std::min(b.from.*axis, b.to.*axis) > std::max(a.from.*axis, a.to.*axis) + reach) {
      return false;
    }
  }
  return a.from != b.from && a.from != b.to && a.to != b.from && a.to != b.to;
}

Vec3 nearest_on(const Side& line, Vec3 place) {
  const Vec3 way = line.to - line.from;
  return line.from + way * std::clamp(dot(place - line.from, way) / dot(way, way), 0.0, 1.0);
}

/// The line halfway between two others, with `own` on its right. None if they touch: then they
/// bound different wedges of the void, and the mitres keep them apart.
std::optional<Side> divider(const Side& own, const Side& other) {
  const std::array<std::array<Vec3, 2>, 4> pairs{{{own.from, nearest_on(other, own.from)},
                                                  {own.to, nearest_on(other, own.to)},
                                                  {nearest_on(own, other.from), other.from},
                                                  {nearest_on(own, other.to), other.to}}};
  const auto [here, there] =
      std::ranges::min(pairs, {}, [](const auto& pair) { return length(pair[1] - pair[0]); });
  if (length(there - here) < 1e-6) return std::nullopt;
  const Vec3 middle = (here + there) * 0.5;
  return Side{middle, middle + normalized(right_of(there - here)) * 64};
}

class WallBuilder {
 public:
  explicit WallBuilder(Shell& shell)
      : shell_(shell),
        lines_(shell.plan.lines()),
        thickness_(shell.options.wall_thickness / shell.options.horizontal_scale) {}

  void build() {
    std::vector<bool> done(lines_.faces.size());
    std::vector<std::uint32_t> loop;
    for (std::uint32_t first = 0; first < done.size(); ++first) {
      if (done[first] || !is_shore(first)) continue;
      loop.clear();
      for (std::uint32_t half = first; !done[half]; half = next_shore(half)) {
        done[half] = true;
        loop.push_back(half);
      }
      add_runs(loop);
    }
    file_runs();
    for (const Run& run : runs_) {
      if (run.is_needed) add_wall(run);
    }
  }

 private:
  /// Whether a half-edge has the void on its right and a sector on its left.
  [[nodiscard]] bool is_shore(std::uint32_t half) const {
    return shell_.plan.sectors_beside(half).empty() &&
           !shell_.plan.sectors_beside(Arrangement::twin(half)).empty();
  }

  [[nodiscard]] bool has_space_behind(std::uint32_t half) const {
    return std::ranges::any_of(shell_.plan.sectors_beside(Arrangement::twin(half)),
                               [&](std::uint32_t sector) {
                                 return shell_.rooms[sector].floor != shell_.rooms[sector].ceiling;
                               });
  }

  [[nodiscard]] std::uint32_t next_shore(std::uint32_t half) const {
    half = lines_.next[half];
    while (!is_shore(half)) half = lines_.next[Arrangement::twin(half)];
    return half;
  }

  void add_runs(std::span<const std::uint32_t> loop) {
    const std::size_t count = loop.size();
    const auto half = [&](std::size_t i) { return loop[i % count]; };
    std::size_t first = count;
    while (first < 2 * count && is_straight(lines_.from(half(first - 1)), lines_.from(half(first)),
                                            lines_.to(half(first)))) {
      ++first;
    }
    const std::size_t first_run = runs_.size();
    for (std::size_t i = first; i < first + count; ++i) {
      const std::uint32_t dress = shell_.dress({}, half(i));
      const Point from = lines_.from(half(i));
      const Point to = lines_.to(half(i));
      const auto continues = [&](const Side& front) {
        return (dress == front.dress || dress == no_index || front.dress == no_index) &&
               is_straight(in_plan(front.from), from, to);
      };
      if (i == first || !continues(runs_.back().front)) {
        runs_.push_back({.front = {in_space(from)}, .vertices = {lines_.origins[half(i)]}});
      }
      Run& run = runs_.back();
      run.front.to = in_space(to);
      run.front.half = half(i);
      if (dress != no_index) run.front.dress = dress;
      run.is_needed = run.is_needed || has_space_behind(half(i));
      run.vertices.push_back(lines_.origins[Arrangement::twin(half(i))]);
    }
    for (std::size_t i = first_run; i < runs_.size(); ++i) {
      Run& run = runs_[i];
      Run& next = runs_[i + 1 < runs_.size() ? i + 1 : first_run];
      run.end_mitre = next.start_mitre =
          mitre(in_plan(run.front.to - run.front.from), in_plan(next.front.to - next.front.from));
    }
  }

  /// Calls `visit` with the bucket of each cell of a grid that is within `margin` of a line.
  template <class Visit>
  void for_cells_near(const Side& line, double margin, const Visit& visit) const {
    const double size = cell_size_;
    const auto cell = [&](double at) { return static_cast<std::int64_t>(std::floor(at / size)); };
    const Vec3 way = line.to - line.from;
    const int steps = static_cast<int>(length(way) / size) + 1;
    for (int step = 0; step < steps; ++step) {
      const Vec3 a = line.from + way * (1.0 * step / steps);
      const Vec3 b = line.from + way * ((step + 1.0) / steps);
      const std::int64_t last_x = cell(std::max(a.x, b.x) + margin);
      const std::int64_t last_y = cell(std::max(a.y, b.y) + margin);
      for (std::int64_t x = cell(std::min(a.x, b.x) - margin); x <= last_x; ++x) {
        for (std::int64_t y = cell(std::min(a.y, b.y) - margin); y <= last_y; ++y) {
          visit(static_cast<std::uint32_t>(x * 7919 + y * 104729) % bucket_count());
        }
      }
    }
  }

  [[nodiscard]] std::uint32_t bucket_count() const { return 4 * size32(runs_) + 1; }

  void file_runs() {
    // Cells as long as the mean run keep the work in step with the number of runs.
    double total = 0;
    for (const Run& run : runs_) total += length(run.front.to - run.front.from);
    cell_size_ = std::max({96.0, 4 * thickness_, total / (size32(runs_) + 1)});
    std::vector<std::pair<std::uint32_t, std::uint32_t>> entries;
    for (std::uint32_t run = 0; run < runs_.size(); ++run) {
      for_cells_near(runs_[run].front, 0,
                     [&](std::uint32_t bucket) { entries.emplace_back(bucket, run); });
    }
    buckets_ = {bucket_count(), entries};
  }

  void add_wall(const Run& run) {
    const Vec3 from = run.front.from;
    const Vec3 to = run.front.to;
    const Vec3 along = normalized(to - from) * thickness_;
    const Vec3 back = right_of(along);
    // A sharp corner is cut off square, one thickness past its vertex.
    const std::array<Side, 4> box{{{from - along, to + along, run.front.dress},
                                   {to + along, to + along + back},
                                   {to + along + back, from - along + back},
                                   {from - along + back, from - along}}};
    Outline outline(box);
    outline.cut({to, to + run.end_mitre});
    outline.cut({from + run.start_mitre, from});

    near_.clear();
    for_cells_near(run.front, 2 * thickness_, [&](std::uint32_t bucket) {
      for (const std::uint32_t index : buckets_[bucket]) {
        if (may_be_near(run.front, runs_[index].front, 2 * thickness_)) near_.push_back(index);
      }
    });
    std::ranges::sort(near_);
    near_.erase(std::unique(near_.begin(), near_.end()), near_.end());
    for (const std::uint32_t index : near_) {
      const Side& other = runs_[index].front;

      if (!outline.meets(other, thickness_ / 64)) continue;
      if (const std::optional<Side> line = divider(run.front, other)) outline.cut(*line);
    }

    std::vector<Side> sides = outline.sides();
    const Side front = shell_.exact(run.front);
    const Vec3 behind = right_of(normalized(front.to - front.from)) * thickness_;
    for (Side& side : sides) {
      if (side.from == box[0].from && side.to == box[0].to) side = front;
      if (side.from == box[2].from && side.to == box[2].to)
        side = {front.to + behind, front.from + behind};
    }
    if (sides.size() >= 3) shell_.add_prism({}, sides, run.vertices);
  }

  Shell& shell_;
  const Arrangement& lines_;
  double thickness_;
  double cell_size_ = 0;
  std::vector<Run> runs_;
  Lists<std::uint32_t> buckets_;
  std::vector<std::uint32_t> near_;
};

}  // namespace

void add_outer_walls(Shell& shell) { WallBuilder(shell).build(); }

}  // namespace sectorkit::convert
