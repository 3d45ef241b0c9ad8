#pragma once

#include <optional>
#include <string_view>

#include "doom/map/level.hpp"

// The definitions that stand in place of texture names. Their letters may be in either case.
namespace sectorkit::risen3d {

enum class LineType : char {
  standard = 'A',
  kerb = 'B',       ///< Keeps walking monsters from overhanging its structure.
  flat_edge = 'C',  ///< Its flat lies on its lower part, with the middle part as a railing.
  scaled = 'D',
  ladder = 'E',
};

/// `$Xnnnnn`, in the front upper texture.
struct FrontEntry {
  LineType type = LineType::standard;
  int offset = 0;  ///< Above the floor of the back sector.
};

/// `$nnnXnnn`, in the back upper texture. A height of 0 stands for that of the texture.
struct BackEntry {
  int lower_height = 0;
  int middle_height = 0;
  bool scales_lower = false;
  bool scales_middle = false;
  bool is_ladder = false;
};

/// `$nnnAnnn` or `$AnnnAnnn`, in the front middle texture. Values may be past 255.
struct LightEntry {
  int lower = 0;
  int upper = 0;
};

/// Whether a name is meant as a definition, well formed or not.
[[nodiscard]] inline bool is_entry(std::string_view name) { return name.starts_with('$'); }
[[nodiscard]] inline bool is_texture(std::string_view name) {
  return !name.empty() && name != "-" && !is_entry(name);
}

[[nodiscard]] std::optional<FrontEntry> read_front_entry(std::string_view name);
[[nodiscard]] std::optional<BackEntry> read_back_entry(std::string_view name);
[[nodiscard]] std::optional<LightEntry> read_light_entry(std::string_view name);

/// Whether a linedef has both entries. That makes it a 3D line in a level with thing 15501.
[[nodiscard]] bool has_entries(const doom::Level& level, const doom::Linedef& line);
/// Whether it has two sides and a light entry, and is no 3D line.
[[nodiscard]] bool has_light_entry(const doom::Level& level, const doom::Linedef& line);

}  // namespace sectorkit::risen3d
