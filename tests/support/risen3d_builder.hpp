#pragma once

#include <string_view>
#include <vector>

#include "support/map_builder.hpp"

namespace sectorkit::test {

/// What both sides of a 3D line show, and its two definitions.
struct LineTextures {
  std::string_view front_entry;
  std::string_view back_entry;
  std::string_view lower = "-";
  std::string_view middle = "-";
};

/// Adds Risen3D's structures to a level. Each line gets vertices of its own.
class Risen3dBuilder : public MapBuilder {
 public:
  /// Starts with thing 15501 at `marker`.
  explicit Risen3dBuilder(Spot marker = {16, 16}) { thing(marker, 15'501); }

  std::uint32_t line_3d(Spot from, Spot to, SectorId front, SectorId back,
                        const LineTextures& textures);
  /// Four lines that face out: south, east, north and west. Returns the first.
  std::uint32_t box_3d(Spot low, Spot high, SectorId outside, SectorId inside,
                       const LineTextures& textures);
  /// Makes a 3D line of an ordinary one.
  void set_textures(std::uint32_t linedef, const LineTextures& textures);

  /// Tags `target` to a new control sector outside the map, and returns its linedef with 270.
  std::uint32_t give_flats(SectorId target, std::string_view top = "FLAT1",
                           std::string_view underside = "CEIL5_2");
  /// A new sector like `around`, with flats and a box of lines. Returns the first of them.
  std::uint32_t slab(Spot low, Spot high, SectorId around, const LineTextures& textures);
  /// A new sector outside the map with `tag`, between others that have floors at 0 and `top`.
  SectorId lift_sector(int tag, int top);

  [[nodiscard]] doom::Linedef& linedef(std::uint32_t index) { return level().linedefs[index]; }
  [[nodiscard]] doom::Sidedef& front(std::uint32_t index) {
    return level().sidedefs[linedef(index).front];
  }
  [[nodiscard]] doom::Sidedef& back(std::uint32_t index) {
    return level().sidedefs[linedef(index).back];
  }

 private:
  /// A new square sector south of the map, with its linedefs from the west side on.
  SectorId closet(int floor, int ceiling);

  int closets_ = 0;
};

/// The level of samples/risen3d.wad.
[[nodiscard]] doom::Level risen3d_sample();
/// That file, whose table hides nothing.
[[nodiscard]] Blob risen3d_sample_wad();

/// A hall with about `lines` 3D lines: steps, fences, stacked floors and ladders in turn.
[[nodiscard]] doom::Level risen3d_field(int lines);

}  // namespace sectorkit::test
