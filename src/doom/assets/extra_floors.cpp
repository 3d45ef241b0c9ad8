#include "doom/assets/extra_floors.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "doom/map/ids.hpp"
#include "world/shapes.hpp"

namespace sectorkit::doom {
namespace {

using world::SolidKind;
using world::Vec3;

struct ExtraFloor {
  int tag = 0;
  SolidKind kind = SolidKind::solid;
  int alpha = 255;
  bool is_inverted = false;  ///< Vavoom's kind has its top at the control sector's floor.
};

std::optional<ExtraFloor> extra_floor_of(const Level& level, const Linedef& line) {
  if (line.front == no_index) return std::nullopt;
  if (!level.has_hexen_specials()) {
    // Doom Legacy's numbers, which ZDoom also reads.
    switch (line.special) {
      case 281:
      case 289:
        return ExtraFloor{line.tag};
      case 300:
        return ExtraFloor{line.tag, SolidKind::solid, 127};
      case 301:
        return ExtraFloor{line.tag, SolidKind::liquid, 127};
      case 304:
        return ExtraFloor{line.tag, SolidKind::liquid};
      default:
        return std::nullopt;
    }
  }
  constexpr int sector_set_3d_floor = 160;
  if (line.special != sector_set_3d_floor) return std::nullopt;
  constexpr std::array kinds{SolidKind::solid, SolidKind::solid, SolidKind::liquid,
                             SolidKind::passable};
  const bool has_high_byte = level.format == Format::hexen && (line.args[1] & 8) == 0;
  return ExtraFloor{line.args[0] + (has_high_byte ? 256 * line.args[4] : 0),
                    kinds[line.args[1] & 3], std::clamp(line.args[3], 0, 255),
                    (line.args[1] & 3) == 0};
}

class ExtraFloorBuilder {
 public:
  ExtraFloorBuilder(world::World& world, const Level& level, Surfaces& surfaces)
      : world_(world), level_(level), surfaces_(surfaces) {}

  void add(const Linedef& line, const ExtraFloor& floor) {
    if (floor.tag == 0 || (floor.alpha == 0 && floor.kind != SolidKind::solid)) return;
    if (tagged_.empty()) {
      for (std::uint32_t sector = 0; sector < level_.sectors.size(); ++sector) {
        for (const int id : ids_of(level_, level_.sectors[sector])) tagged_[id].push_back(sector);
      }
    }
    for (const std::uint32_t target : tagged_[floor.tag]) {
      const auto [outlines, is_new] = outlines_.try_emplace(target);
      if (is_new) outlines->second = convex_outlines(world_.sectors[target], world_.where);
      for (const std::vector<Vec3>& outline : outlines->second)
        add_piece(line, floor, target, outline);
    }
  }

 private:
  void add_piece(const Linedef& line, const ExtraFloor& floor, std::uint32_t target,
                 std::span<const Vec3> outline) {
    const Sidedef& side = level_.sidedefs[line.front];
    const Sector& stored = level_.sectors[side.sector];
    const world::Sector& control = world_.sectors[side.sector];
    const world::Flat& top = floor.is_inverted ? control.floor : control.ceiling;
    const world::Flat& bottom = floor.is_inverted ? control.ceiling : control.floor;
    // One without thickness is a sheet, which a brush cannot be.
    const bool is_sheet = std::ranges::all_of(
        outline, [&](Vec3 at) { return std::abs(top.plane.at(at) - bottom.plane.at(at)) < 0.5; });
    world::Solid solid =
        world::prism(outline, is_sheet ? top.plane.raised(-1) : bottom.plane, top.plane);
    solid.kind = floor.alpha == 0 ? SolidKind::clip : floor.kind;
    solid.faces[0].surface = top.surface;
    solid.faces[0].surface.light = world_.sectors[target].light;
    solid.faces[1].surface = bottom.surface;
    const bool has_side = side.middle != "-" && !side.middle.empty();
    for (std::size_t i = 0; i < outline.size() && floor.kind != SolidKind::liquid; ++i) {
      const Vec3 end = outline[(i + 1) % outline.size()];
      solid.faces[2 + i].surface = surfaces_.upright(
          has_side ? side.middle : stored.ceiling_flat,
          {end.x, end.y, 1.0 * std::max(stored.ceiling, stored.floor) + side.offset_y},
          outline[i] - end, level_.sectors[target].light, !has_side);
    }
    for (world::Face& face : solid.faces) {
      face.surface.opacity = static_cast<float>(floor.alpha) / 255;
      if (face.surface.look == world::Look::sky) face.surface = {};
    }
    // It ends at its sector's own planes, and so stays out of the void.
    const world::Sector& room = world_.sectors[target];
    solid.faces.push_back(world::flat_face(room.floor.plane.raised(-1), false, {}));
    solid.faces.push_back(world::flat_face(room.ceiling.plane.raised(1), true, {}));
    world_.solids.push_back(std::move(solid));
  }

  world::World& world_;
  const Level& level_;
  Surfaces& surfaces_;
  std::map<int, std::vector<std::uint32_t>> tagged_;
  std::map<std::uint32_t, std::vector<std::vector<Vec3>>> outlines_;
};

}  // namespace

void add_extra_floors(world::World& world, const Level& level, Surfaces& surfaces) {
  ExtraFloorBuilder builder(world, level, surfaces);
  for (const Linedef& line : level.linedefs) {
    if (const std::optional<ExtraFloor> floor = extra_floor_of(level, line))
      builder.add(line, *floor);
  }
}

}  // namespace sectorkit::doom
