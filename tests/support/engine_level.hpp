#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace sectorkit::test {

/// A level as an engine loads it, with the engines' two sight tests free of their rounding. It
/// judges the product, so it shares no code with that, down to the reading of the WAD.
class EngineLevel {
 public:
  struct Place {
    double x = 0;
    double y = 0;
  };

  struct Actor {
    Place at;
    double z = 0;
    double height = 0;
    std::size_t sector = 0;
  };

  /// The level whose marker is the WAD's lump of that number. Empty unless it has Doom's or Hexen's
  /// format, and nodes in the original one.
  [[nodiscard]] static std::optional<EngineLevel> load(std::string_view wad,
                                                       std::size_t marker = 0);

  [[nodiscard]] std::size_t sector_at(Place place) const;

  /// Up to `count` actors near random lines. Each is inside the map, fits into its sector, and is
  /// not on a sliver of it.
  [[nodiscard]] std::vector<Actor> scatter_actors(std::size_t count, std::mt19937& random) const;

  /// Doom's test, which meets the segs of the subsectors along the ray.
  [[nodiscard]] bool sees_by_nodes(const Actor& looker, const Actor& target) const;
  /// Heretic's, which meets the lines of the cells along the ray. It has the ports' two ways to
  /// miss more: it skips a 0 that starts all lists, and stops outside the grid.
  [[nodiscard]] bool sees_by_blockmap(const Actor& looker, const Actor& target) const;

  /// Whether the table hides the pair.
  [[nodiscard]] bool rejects(std::size_t looker, std::size_t target) const;

 private:
  struct Sector {
    int floor = 0;
    int ceiling = 0;
  };
  struct Line {
    Place from;
    Place to;
    bool is_flagged_two_sided = false;
    std::array<std::optional<std::size_t>, 2> sectors;
  };
  struct Seg {
    std::size_t line = 0;
    std::size_t side = 0;
  };
  struct Node {
    Place from;
    Place to;
    std::array<std::size_t, 2> children{};
  };
  class Ray;

  void load_blockmap(std::string_view lump);
  [[nodiscard]] std::size_t root() const;
  [[nodiscard]] const std::vector<Seg>& subsector_at(Place place) const;
  [[nodiscard]] bool is_inside(Place place) const;

  std::vector<Sector> sectors_;
  std::vector<Line> lines_;
  std::vector<std::vector<Seg>> subsectors_;
  std::vector<Node> nodes_;
  std::string reject_;
  bool builds_blockmap_ = true;
  Place origin_;
  long columns_ = 0;
  long rows_ = 0;
  std::vector<std::vector<std::size_t>> cells_;
};

}  // namespace sectorkit::test
