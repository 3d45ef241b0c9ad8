#pragma once

#include <map>
#include <vector>

#include "doom/map/level.hpp"

namespace sectorkit::test {

/// A place in map units.
struct Spot {
  double x = 0;
  double y = 0;

  [[nodiscard]] geometry::Point point() const { return geometry::from_units(x, y); }
};

using SectorId = std::uint32_t;

/// Draws a level as an editor does: where outlines share a stretch, they get one two-sided line.
/// Names given to the level's records must outlive it, as literals do.
class MapBuilder {
 public:
  /// A sector with no lines yet.
  SectorId sector(int floor = 0, int ceiling = 128);
  /// A new sector with a rectangular or any other outline, in either winding.
  SectorId room(Spot low, Spot high, int floor = 0, int ceiling = 128);
  SectorId polygon(const std::vector<Spot>& corners, int floor = 0, int ceiling = 128);
  /// A new sector within `around`, touching none of its lines.
  SectorId island(SectorId around, Spot low, Spot high, int floor = 0, int ceiling = 128);
  /// A solid rectangle within `around`.
  void pillar(SectorId around, Spot low, Spot high);
  /// An outline between two sectors, either of which may be `no_index`.
  void outline(std::vector<Spot> corners, SectorId inside, SectorId outside);

  /// One linedef exactly as given, for tricks and faults. `front` is on its right.
  std::uint32_t line(Spot from, Spot to, SectorId front, SectorId back = no_index);

  /// The first linedef between two sectors, turned so that `front` is its front.
  std::uint32_t line_between(SectorId front, SectorId back);
  /// Gives that linedef a special, and returns it.
  std::uint32_t trigger(SectorId front, SectorId back, int special, int tag = 0);
  void thing(Spot at, int type, int angle = 0);

  /// The level so far, to adjust at will.
  [[nodiscard]] doom::Level& level() { return level_; }
  [[nodiscard]] doom::Level finish() const { return level_; }

 private:
  std::uint32_t vertex(geometry::Point at);
  std::uint32_t side(SectorId sector);
  std::uint32_t add_line(geometry::Point from, geometry::Point to, SectorId front, SectorId back);
  void split_lines_at(geometry::Point at);
  void draw(geometry::Point from, geometry::Point to, SectorId front, SectorId back);
  void add_textures(doom::Linedef& line);

  doom::Level level_{.source = {.name = "MAP01", .where = "test.wad, MAP01"}};
  std::map<geometry::Point, std::uint32_t> vertices_;
};

/// The corners of a rectangle.
[[nodiscard]] inline std::vector<Spot> box(Spot low, Spot high) {
  return {low, {low.x, high.y}, high, {high.x, low.y}};
}

}  // namespace sectorkit::test
