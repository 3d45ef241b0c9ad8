#include "play/solve/demo.hpp"

#include <algorithm>

#include "base/byte_writer.hpp"
#include "base/number.hpp"
#include "base/text.hpp"
#include "play/solve/pilot.hpp"

namespace sectorkit::solve {
namespace {

constexpr int doom_version = 109;
constexpr int boom_version = 202;
constexpr int end_of_demo = 0x80;

struct Slot {
  int episode = 1;
  int map = 0;  ///< 0 if a demo cannot name the level.
};

Slot slot_of(std::string_view name) {
  const auto number = [&](std::size_t at, std::size_t length, int most) {
    const int value = parse_number<int>(name.substr(at, length)).value_or(0);
    return value >= 1 && value <= most ? value : 0;
  };
  if (matches_mask(name, "MAP??")) return {1, number(3, 2, 32)};
  if (matches_mask(name, "E?M?") && number(1, 1, 4) != 0) return {number(1, 1, 4), number(3, 1, 9)};
  return {};
}

std::string refusal_of(const Course& course, const Route& route) {
  const play::Rules& rules = course.machinery.rules();
  if (!course.doubt.empty()) return course.doubt;
  if (rules.game != play::Game::doom || rules.engine > play::Engine::boom ||
      course.level.format != doom::Format::doom)
    return "demos are only for Doom's format, and for the original engine and Boom";
  if (slot_of(course.level.source.name).map == 0)
    return "a demo can only name E1M1 to E4M9, and MAP01 to MAP32";
  if (course.has_drift && !course.dolls.empty()) return "a conveyor may carry a voodoo doll";
  for (const Actor& actor : course.actors) {
    const play::ThingRole role = actor.kind.role;
    if (course.may_be_carried(actor) &&
        (role == play::ThingRole::obstacle || role == play::ThingRole::barrel ||
         role == play::ThingRole::key))
      return "a conveyor may carry " + describe(actor);
  }
  const auto is_pusher = [](const doom::Thing& thing) {
    return thing.type == 5001 || thing.type == 5002;
  };
  if (!course.is_vanilla() && std::ranges::any_of(course.level.things, is_pusher))
    return "the level has pushers";
  for (const Waypoint& point : route.waypoints) {
    if (point.act == Waypoint::Act::kill)
      return "the route has a fight, and a demo has no monsters";
    if (point.has_barrel) return "a barrel is in the way at " + describe(point.at);
  }
  return {};
}

void write_header(const Course& course, ByteWriter& out) {
  const Slot slot = slot_of(course.level.source.name);
  if (course.is_vanilla()) {
    out.u8(doom_version).u8(course.skill - 1).u8(slot.episode).u8(slot.map);
    // No deathmatch, respawning or fast monsters; no monsters; the view and the presence of
    // player 1.
    out.name("", 3).u8(1).u8(0).name("\1", 4);
    return;
  }
  out.u8(boom_version).u8(0x1d).text("Boom").u8(0xe6).u8(0);
  out.u8(course.skill - 1).u8(slot.episode).u8(slot.map).u8(0).u8(0);
  // Boom's defaults for memory, friction, recoil, pushers and bobbing; and again no monsters.
  for (const int option : {1, 1, 0, 1, 0, 1, 0, 0, 1}) out.u8(option);
  out.name("", 64 - 9).name("\1", 32);
}

}  // namespace

Demo record_demo(const Course& course, const Route& route) {
  if (std::string refusal = refusal_of(course, route); !refusal.empty())
    return {.refusal = std::move(refusal)};
  Piloting piloting = pilot(course, route);
  if (!piloting.failure.empty()) return {.refusal = std::move(piloting.failure)};

  // A floor that ends the level must first take all health and armour, on the easiest skill.
  const Vec2 end = route.waypoints.back().at;
  const std::uint32_t sector = course.sector_at(geometry::from_units(end.x, end.y));
  const bool must_bleed =
      sector != no_index && course.ends_level(course.level.sectors[sector].special);
  const int tics = static_cast<int>(piloting.commands.size());
  piloting.commands.resize(tics + (must_bleed ? 40 * 32 : 70));
  ByteWriter out;
  write_header(course, out);
  for (const TicCommand& command : piloting.commands)
    out.u8(command.forward).u8(command.side).u8(command.turn).u8(command.buttons);
  return {out.u8(end_of_demo).finish(), tics};
}

bool looks_like_demo(std::string_view bytes) {
  const int version = bytes.empty() ? 0 : static_cast<std::uint8_t>(bytes[0]);
  const bool is_old =
      version >= 104 && version <= 111 && bytes.size() > 13 && bytes[1] >= 0 && bytes[1] <= 4;
  const bool is_new = version >= 200 && bytes.size() > 13 && bytes[1] == 0x1d;
  return (is_old || is_new) &&
         bytes.find(static_cast<char>(end_of_demo), 13) != std::string_view::npos;
}

}  // namespace sectorkit::solve
