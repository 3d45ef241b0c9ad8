#include "play/solve/course.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/number_ranges.hpp"
#include "doom/map/ids.hpp"
#include "doom/map/sector_lookup.hpp"
#include "play/bounds/reach.hpp"
#include "play/bounds/unknowns.hpp"
#include "play/solve/fixed_point.hpp"

namespace sectorkit::solve {
namespace {

using play::Engine;
using play::Game;
using play::Kind;
using play::ThingRole;

std::string doubt_about_model(const play::Machinery& machinery) {
  const play::Rules& rules = machinery.rules();
  if (rules.game == Game::hexen || rules.game == Game::strife)
    return fmt::format("{}'s rules are not modelled", name_of(rules.game));
  if (machinery.level().has_hexen_specials()) return "Hexen's specials are not modelled";
  return rules.is_risen3d ? "Risen3D's structures are not modelled" : "";
}

std::string doubt_about_play(const play::Machinery& machinery) {
  std::string doubt = play::doubt_about_heights(machinery, play::Trust::level_only);
  if (!doubt.empty()) return doubt;
  if (machinery.rules().definitions->patches_things) return "a patch changes what things do";
  const auto is_slope = [](const Trigger& trigger) { return trigger.action.kind == Kind::slope; };
  // The other engines pass over such a special.
  const bool has_slopes = machinery.rules().engine == Engine::zdoom &&
                          std::ranges::any_of(machinery.triggers(), is_slope);
  return has_slopes ? "the level has slopes" : "";
}

/// The types of the monsters whose deaths do something, each with its trigger.
std::vector<std::pair<int, const Trigger*>> find_bosses(const play::Machinery& machinery) {
  const std::string& name = machinery.level().source.name;
  std::vector<std::pair<int, const Trigger*>> bosses;
  for (const Trigger& trigger : machinery.triggers()) {
    if (trigger.source != Trigger::Source::event || trigger.is_dormant) continue;
    if (const int type = play::boss_of_event(machinery.rules().game, name, trigger.cause))
      bosses.emplace_back(type, &trigger);
  }
  if (const int type = play::boss_of_exit(machinery.rules(), name))
    bosses.emplace_back(type, nullptr);
  return bosses;
}

}  // namespace

bool Line::touches(Vec2 centre, double radius) const {
  const Box2 own = box();
  const Vec2 along = to - from;
  return centre.x + radius > own.west && centre.x - radius < own.east &&
         centre.y + radius > own.south && centre.y - radius < own.north &&
         std::abs(cross(along, centre - from)) < radius * (std::abs(along.x) + std::abs(along.y));
}

std::optional<double> Line::meets(Vec2 start, Vec2 end) const {
  const Vec2 ray = end - start;
  if ((cross(ray, from - start) < 0) == (cross(ray, to - start) < 0)) return std::nullopt;
  const double fraction = cross(from - start, to - from) / cross(ray, to - from);
  return fraction >= 0 && fraction <= 1 ? std::optional(fraction) : std::nullopt;
}

Course::Course(const play::Machinery& of, int on_skill)
    : machinery(of),
      level(of.level()),
      skill(on_skill),
      sector_boxes(level.sectors.size()),
      hazards(level.sectors.size()),
      doubt(doubt_about_model(of)),
      is_modelled(doubt.empty()) {
  if (is_modelled) doubt = doubt_about_play(of);
  if (doom::StoredNodes stored = doom::read_nodes(level); !stored.trees.empty()) {
    tree_ = std::move(stored.trees[0]);
    subsector_sectors_ = doom::sectors_of_subsectors(level, *tree_);
  }
  add_actors();
  add_lines();
  add_destinations();
  add_triggers();
  add_fights();
  add_hazards();

  ranges.reserve(level.sectors.size());
  for (const doom::Sector& sector : level.sectors)
    ranges.push_back({{sector.floor, sector.floor}, {sector.ceiling, sector.ceiling}});
  std::vector<Trigger> working;
  for (const Trigger& trigger : machinery.triggers()) {
    if (trigger.action.needs <= machinery.rules().engine) working.push_back(trigger);
  }
  if (is_modelled) play::bound_by_actions(machinery, play::find_jobs(machinery, working), ranges);
}

void Course::add_actors() {
  std::vector<Vec2> places;
  for (std::uint32_t i = 0; i < level.things.size(); ++i) {
    const doom::Thing& thing = level.things[i];
    const play::ThingKind kind = play::kind_of_thing(machinery.rules().game, thing.type);
    if (!play::appears_on(level, thing, skill)) continue;
    if (kind.role == ThingRole::start) {
      if (start != no_index) dolls.push_back(start);
      start = size32(actors);
    }
    places.push_back(in_units(thing.at));
    actors.push_back({.thing = i, .at = places.back(), .kind = kind});
  }
  const std::vector<std::uint32_t> sectors = sectors_at(places);
  for (std::size_t i = 0; i < actors.size(); ++i) actors[i].sector = sectors[i];
}

void Course::add_lines() {
  constexpr std::uint32_t pass_use = 0x200;
  constexpr std::uint32_t spoilt_flags =
      0x800;  // Old editors set every bit that they did not know.
  constexpr std::uint32_t block_players = 0x2000;
  const Engine engine = machinery.rules().engine;
  std::vector<Box2> boxes;
  for (const doom::Linedef& stored : level.linedefs) {
    const geometry::Segment segment = level.segment_of(stored);
    const doom::Fields fields = level.fields_of(stored.more);
    const std::uint32_t flags =
        is_vanilla() || (stored.flags & spoilt_flags) != 0 ? 0 : stored.flags;
    Line line{in_units(segment.from), in_units(segment.to), level.sector_of(stored.front),
              level.sector_of(stored.back)};
    line.blocks = line.is_wall() || (stored.flags & doom::Linedef::blocking) != 0 ||
                  ((flags & block_players) != 0 && engine >= Engine::mbf21);
    line.may_block = line.blocks || (flags & block_players) != 0 || fields.flag("blockplayers") ||
                     fields.flag("blockeverything") || fields.flag("midtex3d");
    line.stops_use = stored.special != 0 && (flags & pass_use) == 0 && !fields.flag("passuse");
    lines.push_back(line);
    boxes.push_back(line.box());
    bounds = hull(bounds, boxes.back());
    for (const std::uint32_t sector : {line.front, line.back}) {
      if (sector != no_index) sector_boxes[sector] = hull(sector_boxes[sector], boxes.back());
    }
  }
  line_grid_ = geometry::BoxGrid(std::move(boxes));
}

void Course::add_triggers() {
  const Engine engine = machinery.rules().engine;
  for (const Actor& actor : actors) {
    if (tree_ || !doubt.empty() || actor.kind.role != ThingRole::destination) continue;
    for (const std::uint32_t i : lines_in(box_around(actor.at, 0))) {
      if (lines[i].front != lines[i].back && lines[i].touches(actor.at, 0x1p-10))
        doubt = fmt::format("thing {} is on linedef {}, and no nodes say in which sector",
                            actor.thing, i);
    }
  }

  for (const Trigger& trigger : machinery.triggers()) {
    const play::Action& action = trigger.action;
    if (trigger.source != Trigger::Source::line || action.needs > engine) continue;
    const bool acts = action.kind != Kind::light && !machinery.sectors_of(trigger).empty();
    const bool leads_on = action.kind == Kind::teleport && !action.monsters_only &&
                          (destination_of(trigger) != nullptr || exit_line_of(trigger) != no_index);
    Line& line = lines[trigger.index];
    if (line.from != line.to && (acts || leads_on || action.kind == Kind::exit))
      line.trigger = &trigger;
  }
}

void Course::add_fights() {
  for (const auto& [type, trigger] : find_bosses(machinery)) {
    BossFight fight{trigger};
    for (std::uint32_t i = 0; i < actors.size(); ++i) {
      if (level.things[actors[i].thing].type == type) fight.actors.push_back(i);
    }
    if (!fight.actors.empty()) fights.push_back(std::move(fight));
  }
}

void Course::add_hazards() {
  constexpr int kills_at_once = 0x1000;
  const bool is_heretic = machinery.rules().game == Game::heretic;
  for (std::size_t i = 0; i < hazards.size(); ++i) {
    const int special = level.sectors[i].special;
    hazards[i] = {.damage = damage_of(special),
                  .drifts = is_heretic && is_among(special, {{4, 4}, {15, 15}, {20, 51}}),
                  .overpowers = !is_heretic && (special & kills_at_once) != 0};
  }
  for (std::size_t i = 0; i < lines.size() && !is_vanilla(); ++i) {
    const doom::Linedef& line = level.linedefs[i];
    if (!is_among(line.special, {{216, 217}, {223, 226}, {247, 248}, {252, 253}})) continue;
    // The line's length sets the force. Up to these lengths it is half of a running player's.
    const double mild = line.special >= 252 ? 256 : is_among(line.special, {{224, 226}}) ? 100 : 0;
    for (const std::uint32_t sector : machinery.tagged(line.tag)) {
      hazards[sector].drifts = true;
      hazards[sector].overpowers |= line.special != 223 && lines[i].length() > mild;
    }
  }
  has_drift = std::ranges::any_of(hazards, &Hazard::drifts);
}

std::uint32_t Course::sector_at(geometry::Point place) const {
  if (!tree_) return doom::sectors_at(level, std::span(&place, 1))[0];
  // Mappers put things right on lines, so ties must fall as in an engine.
  std::uint32_t child = tree_->root();
  while (child < doom::Nodes::leaf) {
    const doom::Nodes::Node& node = tree_->nodes[child];
    child = node.children[is_behind(place, {node.at, node.at + node.direction}) ? 1 : 0];
  }
  return subsector_sectors_[child - doom::Nodes::leaf];
}

std::vector<std::uint32_t> Course::sectors_at(std::span<const Vec2> places) const {
  std::vector<geometry::Point> points;
  points.reserve(places.size());
  for (const Vec2 place : places) points.push_back(geometry::from_units(place.x, place.y));
  if (!tree_) return doom::sectors_at(level, points);
  std::vector<std::uint32_t> sectors;
  sectors.reserve(points.size());
  for (const geometry::Point point : points) sectors.push_back(sector_at(point));
  return sectors;
}

bool Course::has(ThingRole role) const {
  return std::ranges::any_of(actors, [&](const Actor& actor) { return actor.kind.role == role; });
}

const Actor* Course::actor_of(std::uint32_t thing) const {
  const auto found = std::ranges::lower_bound(actors, thing, {}, &Actor::thing);
  return found != actors.end() && found->thing == thing ? &*found : nullptr;
}

void Course::add_destinations() {
  for (std::uint32_t i = 0; i < actors.size(); ++i) {
    const Actor& actor = actors[i];
    if (actor.kind.role != ThingRole::destination || actor.sector == no_index) continue;
    const doom::Sector& sector = level.sectors[actor.sector];
    std::vector<int> tags = doom::ids_of(level, sector);
    tags.push_back(sector.tag);
    for (const int tag : tags) {
      // The first thing in the first sector.
      std::uint32_t& first = destinations_.try_emplace(tag, i).first->second;
      if (actor.sector < actors[first].sector) first = i;
    }
  }
  for (std::uint32_t i = 0; i < lines.size(); ++i) {
    if (lines[i].is_wall() || lines[i].from == lines[i].to) continue;
    std::vector<std::uint32_t>& firsts = exit_lines_[level.linedefs[i].tag];
    if (firsts.size() < 2) firsts.push_back(i);
  }
}

const Actor* Course::destination_of(const Trigger& teleporter) const {
  const auto found = destinations_.find(teleporter.action.tag);
  return teleporter.action.to_line || found == destinations_.end() ? nullptr
                                                                   : &actors[found->second];
}

std::uint32_t Course::exit_line_of(const Trigger& teleporter) const {
  const auto found = exit_lines_.find(teleporter.action.tag);
  if (!teleporter.action.to_line || found == exit_lines_.end()) return no_index;
  for (const std::uint32_t line : found->second) {
    if (line != teleporter.index) return line;
  }
  return no_index;
}

int Course::damage_of(int special) const {
  if (machinery.rules().game == Game::heretic)
    return special == 7 ? 4 : special == 4 || special == 5 ? 10 : special == 16 ? 16 : 0;
  if (special >= 32) return std::array{0, 5, 10, 20}[special >> 5 & 3];
  return special == 7                                     ? 5
         : special == 5                                   ? 10
         : special == 4 || special == 11 || special == 16 ? 20
                                                          : 0;
}

bool Course::ends_level(int special) const {
  return special == 11 && machinery.rules().game == Game::doom;
}

bool Course::is_secret(int special) const {
  return special == 9 || (machinery.rules().game == Game::doom && (special & 0x80) != 0);
}

bool plays_alike(const play::Machinery& machinery, int skill, int other_skill) {
  const doom::Level& level = machinery.level();
  const std::vector<std::pair<int, const Trigger*>> bosses = find_bosses(machinery);
  return std::ranges::all_of(level.things, [&](const doom::Thing& thing) {
    const ThingRole role = play::kind_of_thing(machinery.rules().game, thing.type).role;
    const bool is_boss =
        std::ranges::any_of(bosses, [&](const auto& boss) { return boss.first == thing.type; });
    // A barrel is in the way only until it is shot.
    const bool matters = is_boss || (role != ThingRole::none && role != ThingRole::monster &&
                                     role != ThingRole::item && role != ThingRole::barrel);
    return !matters ||
           play::appears_on(level, thing, skill) == play::appears_on(level, thing, other_skill);
  });
}

}  // namespace sectorkit::solve
