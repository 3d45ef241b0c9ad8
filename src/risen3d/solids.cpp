// The structures as convex solids.

#include <algorithm>
#include <map>
#include <set>

#include "doom/assets/surfaces.hpp"
#include "risen3d/collision.hpp"
#include "risen3d/to_world.hpp"
#include "world/sector_finder.hpp"
#include "world/shapes.hpp"

namespace sectorkit::risen3d {
namespace {

using world::Look;
using world::Solid;
using world::SolidKind;
using world::Surface;

/// A line has no thickness, and a brush needs some. This keeps corners on the grid.
constexpr double panel_thickness = 2;
/// Likewise for what has no height. It hangs below the height at which things stand.
constexpr double least_height = 1;
constexpr float translucent_opacity = 0.66F;
/// Seconds that a lift stays at its far end.
constexpr double lift_wait = 3;

/// The faces of `world::panel`.
enum PanelFace { top_face, bottom_face, front_face, start_face, back_face, end_face };

class SolidMaker {
 public:
  SolidMaker(world::World& world, const Model& model, const doom::TextureSet& textures)
      : world_(world),
        model_(model),
        level_(*model.level),
        surfaces_(level_, textures, world.textures),
        flat_facts_(lookup_in(textures, /*for_flats=*/true)),
        floor_movers_(level_.sectors.size(), no_index),
        is_built_in_(model.lines.size()) {
    for (std::uint32_t i = 0; i < world.movers.size(); ++i) {
      const world::Mover& mover = world.movers[i];
      if (mover.sector != no_index && !mover.moves_ceiling) floor_movers_[mover.sector] = i;
    }
    for (std::size_t i = 0; i < level_.things.size(); ++i) {
      if (world.things[i].role != world::Role::destination) continue;
      for (const Line* line : model.lines_near(in_space(level_.things[i].at), placing_tolerance))
        teleport_lines_.insert(line->linedef);
    }
  }

  void make() {
    add_flats();
    for (const Line& line : model_.lines) add_line(line);
    for (const LitLine& lit : model_.lit_lines) add_lit_line(lit);
    for (const Waterfall& waterfall : model_.waterfalls) add_waterfall(waterfall);
    free_lifts();
    drop_later_moves();
  }

 private:
  void add(Solid solid, SolidKind kind, const Line* carrier) {
    solid.kind = kind;
    if (carrier != nullptr) solid.mover = floor_movers_[model_.carrier_of(*carrier)];
    world_.solids.push_back(std::move(solid));
  }

  /// A texture on one side of a linedef, with its top at `top`.
  Surface hang(std::uint32_t linedef, int side, std::string_view name, double top, int light,
               double squeeze = 1) {
    const doom::Linedef& line = level_.linedefs[linedef];
    const doom::Sidedef& sidedef = level_.sidedefs[side == 0 ? line.front : line.back];
    geometry::Segment ends = level_.segment_of(line);
    if (side == 1) std::swap(ends.from, ends.to);
    Surface surface =
        surfaces_.upright(name, in_space(ends.from, top), in_space(ends.to - ends.from), light);
    surface.mapping.v_axis = surface.mapping.v_axis * squeeze;
    surface.mapping.u_offset += sidedef.offset_x;
    surface.mapping.v_offset = surface.mapping.v_offset * squeeze + sidedef.offset_y;
    return surface;
  }

  Surface side_of(const Line& line, const Part& part, int side) {
    if (part.textures[side].empty()) return {};
    const doom::Sector& sector = level_.sectors[side == 0 ? line.front : line.back];
    double anchor = part.top;
    if (!part.wants_scaling &&
        (level_.linedefs[line.linedef].flags & doom::Linedef::lower_unpegged) != 0) {
      // A texture that tiles has its top wherever it has its bottom.
      anchor = &part == &line.lower ? sector.ceiling : part.bottom;
    }
    Surface surface =
        hang(line.linedef, side, part.textures[side], anchor, sector.light, part.squeeze);
    if (part.has_holes[side]) surface.look = Look::masked;
    if (part.is_translucent) surface.opacity = translucent_opacity;
    return surface;
  }

  bool is_masked_flat(std::string_view name) {
    const auto [entry, is_new] = masked_flats_.try_emplace(name);
    if (is_new) entry->second = flat_facts_(name).value_or(guess_facts(name)).is_masked;
    return entry->second;
  }

  Surface flat_surface(const FlatStyle& style, bool is_underside) {
    doom::Sector control = level_.sectors[style.sector];
    control.light = is_underside ? style.under_light : style.top_light;
    Surface surface = surfaces_.flat(control, is_underside);
    if (surface.look == Look::opaque &&
        is_masked_flat(is_underside ? control.ceiling_flat : control.floor_flat))
      surface.look = Look::masked;
    world::Mapping& mapping = surface.mapping;
    mapping.u_axis = mapping.u_axis * (1 / style.scale[0]);
    mapping.v_axis = mapping.v_axis * (1 / style.scale[1]);
    mapping.u_offset += mapping.u_axis.x * style.offset[0];
    mapping.v_offset += mapping.v_axis.y * style.offset[1];
    return surface;
  }

  /// Whether a line's lower part is just the side of its flat, and needs no panel of its own.
  [[nodiscard]] bool is_side_of_flat(const Line& line) const {
    if (line.flat == no_index) return false;
    const Flat& flat = model_.flats[line.flat];
    return line.lower.bottom == flat.bottom && line.lower.top == flat.top &&
           !line.lower.is_see_through() && !line.lower.is_translucent;
  }

  /// Such lines of one flat, by their ends.
  using Sides = std::multimap<std::array<Vec3, 2>, const Line*>;

  void add_flats() {
    std::vector<Sides> sides(model_.flats.size());
    for (const Line& line : model_.lines) {
      if (is_side_of_flat(line)) sides[line.flat].emplace(line.ends, &line);
    }
    for (std::size_t i = 0; i < sides.size(); ++i) add_flat(model_.flats[i], sides[i]);
  }

  void add_flat(const Flat& flat, const Sides& sides) {
    for (const Outline piece : flat.pieces) {
      Solid solid =
          world::prism(piece, {std::min(flat.bottom, flat.top - least_height)}, {flat.top});
      for (std::size_t i = 0; i < piece.size(); ++i) {
        const auto [first, last] = sides.equal_range({piece[(i + 1) % piece.size()], piece[i]});
        for (auto side = first; side != last; ++side) {
          const Line* const line = side->second;
          is_built_in_[line - model_.lines.data()] = true;
          if (flat.is_drawn()) solid.faces[2 + i].surface = side_of(*line, line->lower, 0);
        }
      }
      if (flat.is_drawn()) {
        solid.faces[top_face].surface = flat_surface(flat.style, false);
        solid.faces[bottom_face].surface = flat_surface(flat.style, true);
      }
      add(std::move(solid), flat.is_drawn() ? SolidKind::solid : SolidKind::barrier,
          model_.line_of(flat.linedef));
    }
  }

  void add_panel(const Line& line, const Part& part) {
    Solid solid = world::panel(line.ends[0], line.ends[1], panel_thickness,
                               {std::min(part.bottom, part.top - least_height)}, {part.top});
    if (!part.is_drawn()) {
      const Span span{.kind = &part == &line.lower ? Span::Kind::lower : Span::Kind::middle,
                      .line = &line};
      const bool stops_missiles = part.height() > 0 && span.stops(Actor::missile);
      return add(std::move(solid), stops_missiles ? SolidKind::barrier : SolidKind::clip, &line);
    }
    solid.faces[front_face].surface = side_of(line, part, 0);
    solid.faces[back_face].surface = side_of(line, part, 1);
    if (!part.is_see_through()) {
      // The rim that the thickness adds would otherwise be a slit.
      Surface rim = solid.faces[part.textures[0].empty() ? back_face : front_face].surface;
      rim.mapping.u_axis = line.facing();
      solid.faces[start_face].surface = solid.faces[end_face].surface = rim;
      rim.mapping = {};
      const Flat* flat = line.flat == no_index ? nullptr : &model_.flats[line.flat];
      const bool meets_top = flat != nullptr && flat->top == part.top;
      const bool meets_bottom = flat != nullptr && flat->bottom == part.bottom;
      solid.faces[top_face].surface = meets_top ? flat_surface(flat->style, false) : rim;
      solid.faces[bottom_face].surface = meets_bottom ? flat_surface(flat->style, true) : rim;
    }
    add(std::move(solid), SolidKind::solid, &line);
  }

  /// Whether a flat fills the place of a part that is not drawn.
  [[nodiscard]] bool is_buried(const Line& line, const Part& part) const {
    const auto holds = [&](std::uint32_t index) {
      const Flat& flat = model_.flats[index];
      return flat.bottom <= part.bottom && part.top <= flat.top && flat.lift == line.lift;
    };
    return std::ranges::all_of(
        std::array{line.ends[0], line.centre(), line.ends[1]},
        [&](Vec3 place) { return std::ranges::any_of(model_.flats_at(place), holds); });
  }

  void add_line(const Line& line) {
    // Such a line only gives the height of arrival, and no brush can do that without blocking.
    if (line.middle.top == line.lower.bottom && teleport_lines_.contains(line.linedef)) return;
    const auto is_needed = [&](const Part& part) {
      return part.is_drawn() ||
             (!is_buried(line, part) &&
              (line.lift != no_index || part.top > level_.sectors[line.back].floor));
    };
    const bool has_middle = line.middle.height() > 0 && !line.has_monster_rail();
    const bool has_lower =
        line.is_ladder ? line.lower.is_drawn() : line.lower.height() > 0 || !has_middle;
    if (has_lower && !is_built_in_[&line - model_.lines.data()] && is_needed(line.lower))
      add_panel(line, line.lower);
    if (has_middle && is_needed(line.middle)) add_panel(line, line.middle);
    if (has_middle && line.is_ladder) {
      const Vec3 ahead = line.facing() * panel_thickness;
      add(world::panel(line.ends[0] + ahead, line.ends[1] + ahead, panel_thickness,
                       {line.middle.bottom}, {line.middle.top}),
          SolidKind::ladder, &line);
    }
  }

  void add_sheet(std::uint32_t linedef, double bottom, double top, const Surface& front,
                 const Surface& back) {
    if (top <= bottom || (front.look == Look::none && back.look == Look::none)) return;
    const geometry::Segment ends = level_.segment_of(level_.linedefs[linedef]);
    Solid solid =
        world::panel(in_space(ends.from), in_space(ends.to), panel_thickness, {bottom}, {top});
    solid.faces[front_face].surface = front;
    solid.faces[back_face].surface = back;
    add(std::move(solid), SolidKind::passable, nullptr);
  }

  void add_lit_line(const LitLine& lit) {
    if (!lit.is_opposite || lit.flats.size() != 1) return;
    const Flat& flat = model_.flats[lit.flats[0]];
    const doom::Sidedef& side = level_.sidedefs[level_.linedefs[lit.linedef].front];
    const doom::Sector& sector = level_.sectors[side.sector];
    add_sheet(lit.linedef, sector.floor, flat.bottom,
              hang(lit.linedef, 0, side.lower, flat.bottom, lit.light.lower), {});
    add_sheet(lit.linedef, flat.top, sector.ceiling,
              hang(lit.linedef, 0, side.upper, sector.ceiling, lit.light.upper), {});
  }

  void add_waterfall(const Waterfall& waterfall) {
    if (model_.line_of(waterfall.linedef) != nullptr) return;
    const doom::Linedef& line = level_.linedefs[waterfall.linedef];
    std::array<Surface, 2> sides;
    for (const int side : {0, 1}) {
      const doom::Sidedef& sidedef = level_.sidedefs[side == 0 ? line.front : line.back];
      if (!is_texture(sidedef.middle)) continue;
      sides[side] = hang(waterfall.linedef, side, sidedef.middle, waterfall.top,
                         level_.sectors[sidedef.sector].light);
      sides[side].look = Look::masked;
      sides[side].opacity = translucent_opacity;
    }
    add_sheet(waterfall.linedef, waterfall.bottom, waterfall.top, sides[0], sides[1]);
  }

  /// A lift whose own sector lies outside the playing area moves its solids alone, from end to end.
  void free_lifts() {
    const world::SectorFinder finder(world_);
    std::vector<bool> is_ground(model_.lifts.size());
    for (const Line& line : model_.lines) {
      if (line.lift == no_index) continue;
      if (std::ranges::count(finder.at(in_plan(line.centre())), model_.lifts[line.lift].sector) !=
          0)
        is_ground[line.lift] = true;
    }
    std::map<std::uint32_t, const Lift*> by_sector;
    for (std::size_t i = 0; i < model_.lifts.size(); ++i) {
      if (!is_ground[i]) by_sector.emplace(model_.lifts[i].sector, &model_.lifts[i]);
    }
    for (world::Mover& mover : world_.movers) {
      const auto found = by_sector.find(mover.sector);
      if (found == by_sector.end()) continue;
      const std::vector<double>& stops = found->second->stops;
      mover.kind = world::Mover::Kind::lift;
      mover.sector = no_index;
      mover.travel = mover.travel > 0 ? stops.back() : stops.front();
      mover.wait = lift_wait;
      mover.toggles = false;
    }
  }

  /// Only a sector's floor can have more than one move, and not what it carries.
  void drop_later_moves() {
    for (const Solid& solid : world_.solids) {
      if (solid.mover != no_index) world_.movers[solid.mover].later.clear();
    }
    for (world::Mover& mover : world_.movers) {
      if (mover.sector == no_index) mover.later.clear();
    }
    const auto is_lost = [&](world::MoveId id) {
      return id.number > 0 && world_.movers[id.mover].later.empty();
    };
    world_.note_actions("left out some or all of the moves",
                        [&](world::Action& action) { return std::erase_if(action, is_lost) != 0; });
  }

  world::World& world_;
  const Model& model_;
  const doom::Level& level_;
  doom::Surfaces surfaces_;
  TextureLookup flat_facts_;
  std::map<std::string_view, bool> masked_flats_;
  std::set<std::uint32_t> teleport_lines_;   ///< Those with a destination on them.
  std::vector<std::uint32_t> floor_movers_;  ///< Per sector.
  std::vector<bool> is_built_in_;  ///< Per line: its lower part is a side of a flat's solid.
};

}  // namespace

void add_structures(world::World& world, const Model& model, const doom::TextureSet& textures) {
  if (!model.lines.empty() || !model.waterfalls.empty()) SolidMaker(world, model, textures).make();
}

}  // namespace sectorkit::risen3d
