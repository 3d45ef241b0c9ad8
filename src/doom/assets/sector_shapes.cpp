#include "doom/assets/sector_shapes.hpp"

#include <algorithm>
#include <set>

#include "geometry/arrangement.hpp"
#include "geometry/vector.hpp"

namespace sectorkit::doom {
namespace {

using geometry::Arrangement;
using geometry::Point;

/// Pairing the loose ends of a sector takes their number squared. Past this, a sector is noise.
constexpr std::size_t most_loose_ends = 2000;

class Shaper {
 public:
  explicit Shaper(const Level& level) : level_(level) {
    for (const Linedef& line : level.linedefs) {
      const geometry::Segment segment = level.segment_of(line);
      const bool has_sides = line.front != no_index || line.back != no_index;
      segments_.push_back({segment.from, has_sides ? segment.to : segment.from});
      sectors_.push_back({level.sector_of(line.front), level.sector_of(line.back)});
    }
  }

  SectorShapes shape() && {
    assign_faces();
    if (close_gaps()) assign_faces();
    count_faults();
    for (std::uint32_t half = 0; half < plan_.faces.size(); ++half) add_edge(half);
    return std::move(shapes_);
  }

 private:
  /// A side of a segment, numbered as half-edges are: the front of segment `s` is `2s`.
  [[nodiscard]] std::uint32_t sector_of(std::uint32_t side) const {
    return sectors_[side / 2][side % 2];
  }
  [[nodiscard]] bool is_drawn(std::uint32_t side) const {
    return side / 2 < level_.linedefs.size();
  }
  [[nodiscard]] bool refers_to_itself(std::uint32_t side) const {
    return sector_of(side) == sector_of(side ^ 1);
  }
  [[nodiscard]] double length_of(std::uint32_t half) const {
    return length(in_space(plan_.direction(half)));
  }
  [[nodiscard]] std::uint32_t owner_beside(std::uint32_t half) const {
    return owners_[plan_.faces[half]];
  }

  void assign_faces() {
    plan_ = geometry::arrange(segments_, level_.source.where);
    sides_ = Lists<std::uint32_t>::gather(plan_.faces.size(), [&](const auto& file) {
      for (std::uint32_t segment = 0; segment < segments_.size(); ++segment) {
        for (const std::uint32_t half : plan_.paths[segment]) {
          file(half, 2 * segment);
          file(Arrangement::twin(half), 2 * segment + 1);
        }
      }
    });
    borders_ = Lists<std::uint32_t>::gather(plan_.face_count, [&](const auto& file) {
      for (std::uint32_t half = 0; half < plan_.faces.size(); ++half) file(plan_.faces[half], half);
    });
    owners_.assign(plan_.face_count, no_index);
    std::vector<bool> is_settled(plan_.face_count, true);
    for (std::uint32_t face = 1; face < plan_.face_count; ++face) is_settled[face] = vote(face);
    find_hosts(is_settled);
  }

  /// False if only lines with one sector on both sides border on the face.
  bool vote(std::uint32_t face) {
    // A lesser weight only decides where nothing with a greater one has a say.
    constexpr double slight = 1e-9;
    votes_.clear();
    bool is_settled = false;
    for (const std::uint32_t half : borders_[face]) {
      const bool is_claimed = std::ranges::any_of(
          sides_[half], [&](std::uint32_t side) { return sector_of(side) != no_index; });
      const bool is_loose = plan_.faces[Arrangement::twin(half)] == face;
      for (const std::uint32_t side : sides_[half]) {
        if (sector_of(side) == no_index && (is_claimed || !is_drawn(side))) continue;
        const bool counts = !refers_to_itself(side) && is_drawn(side);
        is_settled |= counts;
        const bool is_strong = counts && !(is_loose && sector_of(side) == no_index);
        votes_[sector_of(side)] += length_of(half) * (is_strong ? 1 : slight);
      }
    }
    if (!votes_.empty()) {
      owners_[face] =
          std::ranges::max_element(votes_, {}, &decltype(votes_)::value_type::second)->first;
    }
    return is_settled;
  }

  /// Engines draw the planes of the sector around a self-referencing one across it.
  void find_hosts(std::vector<bool>& is_settled) {
    shapes_.hosts.clear();
    std::vector<std::uint32_t> order;
    std::vector<bool> is_real(level_.sectors.size());
    for (std::uint32_t face = 0; face < plan_.face_count; ++face) {
      if (!is_settled[face] || owners_[face] == no_index) continue;
      order.push_back(face);
      is_real[owners_[face]] = true;
    }
    for (std::size_t done = 0; done < order.size(); ++done) {
      const std::uint32_t host = owners_[order[done]];
      for (const std::uint32_t half : borders_[order[done]]) {
        const std::uint32_t face = plan_.faces[Arrangement::twin(half)];
        if (is_settled[face]) continue;
        if (owners_[face] != no_index && !is_real[owners_[face]])
          shapes_.hosts.emplace(owners_[face], host);
        is_settled[face] = true;
        owners_[face] = host;
        order.push_back(face);
      }
    }
  }

  bool close_gaps() {
    struct Border {
      double whole = 0;
      double lost = 0;
      bool is_in_void = false;
    };
    std::vector<Border> borders(level_.sectors.size());
    for (std::uint32_t half = 0; half < plan_.faces.size(); ++half) {
      for (const std::uint32_t side : sides_[half]) {
        const std::uint32_t sector = sector_of(side);
        if (sector == no_index || refers_to_itself(side)) continue;
        borders[sector].whole += length_of(half);
        if (owner_beside(half) != sector) borders[sector].lost += length_of(half);
        borders[sector].is_in_void |= owner_beside(half) == no_index;
      }
    }
    std::map<std::uint32_t, std::map<Point, int>> balances;
    for (std::uint32_t side = 0; side < 2 * segments_.size(); ++side) {
      const std::uint32_t sector = sector_of(side);
      if (sector == no_index) continue;
      if (!borders[sector].is_in_void && 4 * borders[sector].lost <= borders[sector].whole)
        continue;
      const int way = side % 2 == 0 ? 1 : -1;
      balances[sector][segments_[side / 2].to] += way;
      balances[sector][segments_[side / 2].from] -= way;
    }
    for (const auto& [sector, balance] : balances) join_loose_ends(sector, balance);
    return segments_.size() > level_.linedefs.size();
  }

  /// `balance` has, for each point, how many more of the sector's sides end than start there.
  void join_loose_ends(std::uint32_t sector, const std::map<Point, int>& balance) {
    std::vector<Point> ends;
    std::vector<Point> starts;
    for (const auto& [point, surplus] : balance) {
      auto& list = surplus > 0 ? ends : starts;
      list.insert(list.end(), std::abs(surplus), point);
    }
    if (ends.empty() || ends.size() > most_loose_ends) return;
    ++shapes_.repairs["unclosed sector"];
    for (const Point end : ends) {
      const auto start = std::ranges::min_element(
          starts, {}, [&](Point point) { return dot(point - end, point - end); });
      segments_.push_back({end, *start});
      sectors_.push_back({sector, no_index});
      starts.erase(start);
    }
  }

  void count_faults() {
    std::set<std::uint32_t> wrong;
    std::set<std::uint32_t> overlapping;
    for (std::uint32_t half = 0; half < plan_.faces.size(); ++half) {
      const auto drawn =
          std::ranges::count_if(sides_[half], [&](std::uint32_t side) { return is_drawn(side); });
      for (const std::uint32_t side : sides_[half]) {
        if (!is_drawn(side)) continue;
        if (drawn > 1 || plan_.paths[side / 2].size() > 1) {
          overlapping.insert(side / 2);
        } else if (sector_of(side) != owner_beside(half) && !refers_to_itself(side)) {
          wrong.insert(side / 2);
        }
      }
    }
    const auto note = [&](const char* noun, std::size_t count) {
      if (count > 0) shapes_.repairs[noun] = count;
    };
    note("wrongly sided line", wrong.size());
    note("overlapping or crossed line", overlapping.size());
    note("self-referencing sector", shapes_.hosts.size());
  }

  void add_edge(std::uint32_t half) {
    const std::uint32_t sector = owner_beside(half);
    if (sector == no_index) return;
    OutlineEdge edge{
        {plan_.from(half), plan_.to(half)}, sector, owner_beside(Arrangement::twin(half))};
    const std::uint32_t side = std::ranges::max(sides_[half], {}, [&](std::uint32_t candidate) {
      return std::array{is_drawn(candidate), sector_of(candidate) == sector,
                        sector_of(candidate) != no_index, sector_of(candidate ^ 1) != no_index};
    });
    if (is_drawn(side)) {
      edge.line = side / 2;
      edge.is_back = side % 2 == 1;
      if (sector_of(side) == no_index || sector_of(side ^ 1) == no_index) edge.neighbour = no_index;
    }
    shapes_.edges.push_back(edge);
  }

  const Level& level_;
  std::vector<geometry::Segment> segments_;  ///< The linedefs, and then those that close gaps.
  std::vector<std::array<std::uint32_t, 2>> sectors_;
  Arrangement plan_;
  Lists<std::uint32_t> sides_;         ///< Per half-edge.
  Lists<std::uint32_t> borders_;       ///< Per face.
  std::vector<std::uint32_t> owners_;  ///< Per face.
  std::map<std::uint32_t, double> votes_;
  SectorShapes shapes_;
};

}  // namespace

SectorShapes shape_sectors(const Level& level) { return Shaper(level).shape(); }

}  // namespace sectorkit::doom
