#pragma once

#include <vector>

#include "doom/map/level.hpp"
#include "play/specials/action.hpp"

// What Risen3D changes about tags and specials. Its structures are in `risen3d`.
namespace sectorkit::play {

/// Switches all of it on.
inline constexpr int risen3d_thing = 15'501;
inline constexpr int boom_translucent_middle = 260;
inline constexpr int risen3d_flats_special = 270;
inline constexpr int risen3d_translucent_lower = 277;
inline constexpr int risen3d_translucent_both = 278;

/// Whether a linedef has tag -2, which makes its special a height.
[[nodiscard]] inline bool has_height_tag(const doom::Linedef& line) {
  return static_cast<std::int16_t>(line.tag) == -2;
}

/// Whether an action is one of the elevators 227 to 234.
[[nodiscard]] inline bool carries_3d_lines(const Action& action) {
  return action.kind == Kind::elevator && action.special >= 227 && action.special <= 234;
}

/// Whether a linedef offers the flats of its front sector to the sectors with its tag.
[[nodiscard]] bool offers_flats(const doom::Level& level, const doom::Linedef& line);

/// Per sector, the first linedef that offers it flats, or `no_index`.
[[nodiscard]] std::vector<std::uint32_t> find_flat_controls(const doom::Level& level);

}  // namespace sectorkit::play
