#pragma once

#include <map>

#include "risen3d/collision.hpp"
#include "support/risen3d_builder.hpp"

namespace sectorkit::test {

inline const std::map<std::string, int, std::less<>> texture_heights{
    {"STEP1", 16}, {"MIDBARS1", 128}, {"MIDBARS3", 72}, {"METAL", 128}, {"SW1COMM", 72}};

inline std::optional<risen3d::TextureFacts> find_texture(std::string_view name) {
  const auto found = texture_heights.find(name);
  if (found == texture_heights.end()) return std::nullopt;
  return risen3d::TextureFacts{1.0 * found->second, name.starts_with("MID")};
}

inline constexpr LineTextures step{"$A00000", "$000A000", "STEP1"};
inline constexpr LineTextures deck{"$C00080", "$000A000", "STEP1"};
inline constexpr LineTextures ladder{"$E00000", "$000E128", "-", "MIDBARS3"};

/// One room, 512 square and 256 high, with the linedefs 0 to 3.
struct Hall : Risen3dBuilder {
  static constexpr SectorId id = 0;

  Hall() { room({0, 0}, {512, 512}, 0, 256); }

  /// A line from (128, y) to (256, y), which faces south.
  std::uint32_t fence(const LineTextures& textures, double y = 128) {
    return line_3d({128, y}, {256, y}, id, id, textures);
  }

  /// A deck from (128, 128) to (256, 256) and from 0 to 16 up, that rides 192 up. Returns its first
  /// line; the fifth after that sends it up, and the sixth down.
  std::uint32_t lift() {
    const SectorId main = lift_sector(1, 192);
    const SectorId linked = sector(0, 256);
    give_flats(linked);
    const std::uint32_t first = box_3d({128, 128}, {256, 256}, main, linked, step);
    for (const int special : {230, 234}) {
      doom::Linedef& button = linedef(fence({"$A00032", "$032B000", "SW1COMM"}, 2.0 * special));
      button.special = special;
      button.tag = 1;
    }
    return first;
  }
};

/// A level's structures, ready for questions.
struct Scene {
  explicit Scene(doom::Level from, std::span<const doom::Sector> stored = {})
      : level(std::move(from)),
        model(risen3d::read_model(play::Machinery(level), find_texture, stored)) {}

  doom::Level level;
  risen3d::Model model;
  risen3d::Collision collision{model};
};

}  // namespace sectorkit::test
