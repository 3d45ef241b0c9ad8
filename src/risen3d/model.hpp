#pragma once

#include <array>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "play/specials/machinery.hpp"
#include "risen3d/entries.hpp"
#include "risen3d/outline.hpp"
#include "risen3d/stacks.hpp"
#include "risen3d/texture_facts.hpp"

/// Risen3D's 3D structures, as docs/mapping/risen3d.md reads them. Heights are absolute, in map
/// units.
namespace sectorkit::risen3d {

/// A thing this near a line is on it.
inline constexpr double placing_tolerance = 0.5;
inline constexpr std::size_t max_linked_sectors = 5;

/// The lower or the middle part of a 3D line. It may have a height and no texture.
struct Part {
  double bottom = 0;
  double top = 0;
  std::array<std::string_view, 2> textures;  ///< Front and back; empty where there is none.
  bool wants_scaling = false;
  double squeeze = 1;  ///< How many times the textures are shrunk in height; at least 1.
  std::array<bool, 2> has_holes{};  ///< Per texture.
  bool is_masked = false;           ///< On both sides.
  bool is_translucent = false;

  [[nodiscard]] double height() const { return top - bottom; }
  [[nodiscard]] bool is_see_through() const { return has_holes[0] || has_holes[1]; }
  [[nodiscard]] bool is_drawn() const { return !textures[0].empty() || !textures[1].empty(); }
};

/// A 3D line.
struct Line {
  std::uint32_t linedef = 0;
  std::array<Vec3, 2> ends;
  std::uint32_t front = 0;  ///< Sectors.
  std::uint32_t back = 0;
  LineType type = LineType::standard;
  int offset = 0;
  Part lower;
  Part middle;  ///< Stands on the lower part.
  bool is_ladder = false;
  bool stops_bullets = false;  ///< By a middle height of 1.
  bool is_secret = false;
  bool is_on_moving_floor = false;
  bool is_guessed = false;  ///< Its height rests on a texture that is not known.
  std::uint32_t lift = no_index;
  std::uint32_t flat = no_index;  ///< The one that it bounds.

  /// Whether its middle part is an invisible fence that players pass.
  [[nodiscard]] bool has_monster_rail() const {
    return type == LineType::kerb && !middle.is_drawn();
  }
  /// Where things stand on it.
  [[nodiscard]] double top() const { return has_monster_rail() ? lower.top : middle.top; }
  /// Where the upper flat of a pair that it bounds lies.
  [[nodiscard]] double flat_top() const { return type == LineType::flat_edge ? lower.top : top(); }
  /// The unit vector that its front looks along.
  [[nodiscard]] Vec3 facing() const { return normalized(right_of(ends[1] - ends[0])); }
  [[nodiscard]] Vec3 centre() const { return (ends[0] + ends[1]) * 0.5; }
  /// Its ends, in an order that does not depend on which way it runs.
  [[nodiscard]] std::vector<Vec3> corners() const {
    return {std::min(ends[0], ends[1]), std::max(ends[0], ends[1])};
  }
};

/// What special 270 offers.
struct FlatStyle {
  std::uint32_t linedef = 0;
  /// The control sector: its floor is the top, its ceiling the underside.
  std::uint32_t sector = 0;
  int top_light = 0;
  int under_light = 0;
  std::array<double, 2> scale{1, 1};  ///< Map units per texel, in x and y.
  std::array<double, 2> offset{};     ///< In map units.
};

/// A pair of flats, with the solid between them.
struct Flat {
  std::uint32_t sector = 0;
  std::uint32_t linedef = 0;  ///< A 3D line that gives it its heights.
  double bottom = 0;
  double top = 0;
  FlatStyle style;
  std::vector<std::vector<Vec3>> pieces;  ///< Convex, and clockwise.
  std::uint32_t lift = no_index;

  [[nodiscard]] bool is_drawn() const {
    return top > bottom || style.top_light != 0 || style.under_light != 0;
  }
  /// Those of all its pieces.
  [[nodiscard]] std::vector<Vec3> corners() const;
};

/// Why 3D lines in front of a sector with flats bound no flat, or not the one that they describe.
struct FlatFault {
  enum class Kind : std::uint8_t { open, inward, uneven };

  Kind kind = Kind::open;
  std::uint32_t linedef = 0;
  Vec3 at;
};

/// A line whose front shows one wall below a pair of flats and another above it.
struct LitLine {
  std::uint32_t linedef = 0;
  LightEntry light;
  std::uint32_t partner = no_index;  ///< In `lines`: one with the same ends, opposite if possible.
  bool is_opposite = false;
  std::vector<std::uint32_t> flats;  ///< Those right in front of it. Risen3D demands one.
};

/// The translucent, scrolling middle texture of a line with tag -2.
struct Waterfall {
  std::uint32_t linedef = 0;
  double bottom = 0;
  double top = 0;
  std::array<int, 2> scroll{};  ///< Texels per tic.
};

/// A sector that an elevator moves, and that has 3D lines.
struct Lift {
  std::uint32_t sector = 0;
  std::vector<std::uint32_t> linked;  ///< The other sectors behind its 3D lines.
  std::vector<double> stops;          ///< Rising, and measured from where it now is.
  double speed = 0;                   ///< Units per tic.
};

struct Model {
  const doom::Level* level = nullptr;
  bool is_on = false;       ///< Whether the level has thing 15501.
  std::vector<Line> lines;  ///< In the order of their linedefs.
  std::vector<Flat> flats;
  std::vector<FlatFault> flat_faults;
  std::vector<LitLine> lit_lines;
  std::vector<Waterfall> waterfalls;
  std::vector<Lift> lifts;
  /// Per sector, the linedef with special 270 that offers it flats, or `no_index`.
  std::vector<std::uint32_t> controls;
  /// Per linedef, whether it only draws a structure, and divides no sectors on the ground.
  std::vector<bool> is_overlay;
  std::set<std::string> unknown_textures;  ///< Those that a height rests on.
  Stacks line_stacks;
  Stacks flat_stacks;

  /// Null if the linedef is no 3D line.
  [[nodiscard]] const Line* line_of(std::uint32_t linedef) const;
  /// The sector with whose floor a line moves.
  [[nodiscard]] std::uint32_t carrier_of(const Line& line) const {
    return line.lift == no_index ? line.back : lifts[line.lift].sector;
  }
  /// The 3D lines within `reach` of a place.
  [[nodiscard]] std::vector<const Line*> lines_near(Vec3 place, double reach) const;
  /// The flats that a square around a place touches.
  [[nodiscard]] std::vector<std::uint32_t> flats_at(Vec3 place, double radius = 0) const;
  /// The line that a thing placed here starts on: the highest of those that it is on, or null.
  [[nodiscard]] const Line* perch_at(Vec3 place) const;
  /// The linedefs whose switch textures change with this one's, itself among them.
  [[nodiscard]] std::vector<std::uint32_t> stacked_with(std::uint32_t linedef) const;
};

/// Whether two sectors have the same flats and light.
[[nodiscard]] bool look_alike(const doom::Sector& a, const doom::Sector& b);

/// Empty without thing 15501. The level must outlive the model. For a snapshot of a simulation,
/// `stored` has the sectors as they were at its start.
[[nodiscard]] Model read_model(const play::Machinery& machinery, const TextureLookup& textures,
                               std::span<const doom::Sector> stored = {});

}  // namespace sectorkit::risen3d
