#include "risen3d/collision.hpp"

#include <algorithm>

namespace sectorkit::risen3d {
namespace {

/// A box that only grazes a structure can stand on it, and is not blocked by it.
constexpr double graze = 1.0 / 1024;
/// How far from a ladder a player's box may be.
constexpr double grip = 1;

bool walks(Actor actor) { return actor == Actor::player || actor == Actor::monster; }

world::World walkable_ground(const Model& model) {
  const doom::Level& level = *model.level;
  world::World ground{.sectors = std::vector<world::Sector>(level.sectors.size())};
  for (std::size_t i = 0; i < level.linedefs.size(); ++i) {
    const doom::Linedef& line = level.linedefs[i];
    if (model.is_overlay[i]) continue;
    const geometry::Segment ends = level.segment_of(line);
    for (const std::uint32_t side : {line.front, line.back}) {
      if (side != no_index)
        ground.sectors[level.sector_of(side)].walls.push_back({ends.from, ends.to});
    }
  }
  return ground;
}

bool is_in_way(const Span& span, const Body& body) {
  if (!span.stops(body.actor)) return false;
  // A line without height only marks where things stand.
  if (span.top == span.bottom && span.kind != Span::Kind::flats) return false;
  if (body.height == 0) return span.bottom <= body.at.z && body.at.z <= span.top;
  return span.bottom < body.at.z + body.height && body.at.z < span.top;
}

bool bears(const Span& span, Actor actor) {
  return span.stops(actor) && !(span.kind == Span::Kind::middle && span.line->has_monster_rail());
}

}  // namespace

bool Span::stops(Actor actor) const {
  if (kind == Kind::flats) return true;
  const Part& part = kind == Kind::lower ? line->lower : line->middle;
  if (part.is_drawn()) {
    // A masked middle lets bullets by only above a masked lower part.
    return actor != Actor::bullet || !part.is_masked || !line->lower.is_masked ||
           line->stops_bullets;
  }
  if (kind == Kind::lower && line->is_ladder) return false;
  if (actor == Actor::grenade && line->is_on_moving_floor && !line->lower.is_drawn() &&
      !line->middle.is_drawn()) {
    return false;
  }
  if (kind == Kind::middle && line->has_monster_rail() &&
      (actor == Actor::player || actor == Actor::bullet)) {
    return false;
  }
  return !line->is_secret || walks(actor) || actor == Actor::flying_monster;
}

Collision::Collision(const Model& model) : model_(model), ground_(walkable_ground(model)) {}

std::uint32_t Collision::sector_at(Vec3 place) const {
  const std::vector<std::uint32_t> sectors = ground_.at(in_plan(place));
  return sectors.empty() ? no_index : sectors.back();
}

std::vector<Span> Collision::touching(Vec3 place, double radius, bool is_pressed) const {
  const double reach = is_pressed ? std::max(0.0, radius - graze) : radius;
  const double line_reach = std::max(reach, placing_tolerance);
  std::vector<Span> spans;
  const auto is_touched = [&](std::uint32_t i) {
    return clearance(model_.lines[i].ends, place) <= line_reach;
  };
  for (const std::uint32_t i :
       model_.line_stacks.find(geometry::Box2::around(place, line_reach), is_touched)) {
    const Line& line = model_.lines[i];
    if (line.lower.height() > 0 || line.middle.height() == 0 || line.has_monster_rail()) {
      spans.push_back({Span::Kind::lower, line.lower.bottom, line.lower.top, &line});
    }
    if (line.middle.height() > 0)
      spans.push_back({Span::Kind::middle, line.middle.bottom, line.middle.top, &line});
  }
  for (const std::uint32_t i : model_.flats_at(place, reach)) {
    const Flat& flat = model_.flats[i];
    spans.push_back({Span::Kind::flats, flat.bottom, flat.top, model_.line_of(flat.linedef)});
  }
  std::ranges::stable_sort(spans, {},
                           [](const Span& span) { return std::pair(span.bottom, span.top); });
  return spans;
}

std::vector<Span> Collision::spans_at(Vec3 place, double radius) const {
  return touching(place, radius, false);
}

std::optional<Span> Collision::blocker(const Body& body) const {
  const std::vector<Span> spans = touching(body.at, body.radius, true);
  Body stepped = body;
  for (const Span& span : spans) {
    if (!walks(body.actor) || span.top > body.at.z + step_height) continue;
    const bool is_kerb = span.kind != Span::Kind::flats && span.line->type == LineType::kerb;
    if (is_kerb && body.actor == Actor::monster &&
        std::abs(span.line->top() - body.at.z) <= step_height) {
      return span;
    }
    if (bears(span, body.actor)) stepped.at.z = std::max(stepped.at.z, span.top);
  }
  const auto found =
      std::ranges::find_if(spans, [&](const Span& span) { return is_in_way(span, stepped); });
  return found == spans.end() ? std::nullopt : std::optional(*found);
}

std::vector<Footing> Collision::footings(const Body& body) const {
  const std::uint32_t index = sector_at(body.at);
  if (index == no_index) return {};
  const doom::Sector& sector = model_.level->sectors[index];
  std::vector<Footing> footings{{1.0 * sector.floor}};
  const std::vector<Span> spans = spans_at(body.at, body.radius);
  // Of several things at one height, flats say the most.
  for (const bool is_flats : {true, false}) {
    for (const Span& span : spans) {
      if ((span.kind == Span::Kind::flats) == is_flats && bears(span, body.actor) &&
          span.top > sector.floor) {
        footings.push_back({.height = span.top, .on = span});
      }
    }
  }
  std::ranges::stable_sort(footings, {}, &Footing::height);
  const auto are_level = [](const Footing& a, const Footing& b) { return a.height == b.height; };
  footings.erase(std::unique(footings.begin(), footings.end(), are_level), footings.end());

  const std::vector<Span> pressed = touching(body.at, body.radius, true);
  // What is not in the way of one footing is not in the way of a higher one.
  auto above = pressed.begin();
  for (Footing& footing : footings) {
    const Body tall{body.actor, {0, 0, footing.height}, body.radius, world::unbounded};
    while (above != pressed.end() && !is_in_way(*above, tall)) ++above;
    footing.headroom = std::min<double>(sector.ceiling,
                                        above == pressed.end() ? world::unbounded : above->bottom) -
                       footing.height;
  }
  std::erase_if(footings, [](const Footing& footing) { return footing.headroom <= 0; });
  return footings;
}

std::optional<Footing> Collision::support(const Body& body) const {
  return support_among(footings(body), body);
}

const Line* Collision::ladder_at(const Body& body) const {
  if (body.actor != Actor::player) return nullptr;
  for (const Span& span : spans_at(body.at, body.radius + grip)) {
    if (span.kind == Span::Kind::middle && span.line->is_ladder && is_in_way(span, body) &&
        dot(body.at - span.line->ends[0], span.line->facing()) > 0) {
      return span.line;
    }
  }
  return nullptr;
}

bool Collision::reaches(const Body& body, std::uint32_t linedef) const {
  const Line* line = model_.line_of(linedef);
  return line == nullptr ||
         (body.at.z <= line->middle.top && line->lower.bottom <= body.at.z + body.height);
}

bool Collision::crushes(std::uint32_t lift, double travel, const Body& body) const {
  const std::uint32_t index = sector_at(body.at);
  if (index == no_index) return false;
  const doom::Sector& sector = model_.level->sectors[index];
  // Where the lift's own sector is the ground, its floor and ceiling move with the lines.
  if (index == model_.lifts.at(lift).sector) return false;
  const std::vector<Span> spans = touching(body.at, body.radius, travel < 0);
  return std::ranges::any_of(spans, [&](const Span& span) {
    if (span.line->lift != lift || !bears(span, body.actor)) return false;
    if (travel > 0)
      return span.top <= body.at.z && span.top + travel + body.height > sector.ceiling;
    return span.bottom >= body.at.z + body.height &&
           span.bottom + travel < sector.floor + body.height;
  });
}

bool Collision::keeps_aboard(const Body& body, Vec3 to) const {
  const std::optional<Footing> here = support(body);
  if (!walks(body.actor) || !here || !here->on || here->on->line->lift == no_index ||
      here->height < body.at.z) {
    return false;
  }
  const std::optional<Footing> there =
      support({body.actor, {to.x, to.y, body.at.z}, body.radius, body.height});
  return there && here->height - there->height > step_height;
}

std::optional<Footing> support_among(std::span<const Footing> footings, const Body& body) {
  const double reach = body.at.z + (walks(body.actor) ? step_height : 0);
  const auto too_high = std::ranges::upper_bound(footings, reach, {}, &Footing::height);
  return too_high == footings.begin() ? std::nullopt : std::optional(too_high[-1]);
}

Climb climb(const LadderInput& input) {
  const bool is_forward = input.push == LadderInput::Push::forward;
  if (input.jumps) return is_forward && !input.faces_ladder ? Climb::jump_off : Climb::hold;
  if (input.push == LadderInput::Push::none) return Climb::hold;
  if (input.is_at_base && is_forward != input.faces_ladder) return Climb::walk_away;
  return is_forward != input.looks_down ? Climb::up : Climb::down;
}

}  // namespace sectorkit::risen3d
