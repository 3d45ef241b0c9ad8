#include "play/solve/demo.hpp"

#include <algorithm>

#include "base/byte_writer.hpp"
#include "base/number.hpp"
#include "base/text.hpp"
#include "play/solve/pilot.hpp"

namespace sectorkit::solve {
namespace {

constexpr int end_of_demo = 0x80;
/// In the byte for Heretic's player 1: present, and vvHeretic's flag for no monsters.
constexpr int alone_in_heretic = 3;

/// Each of the ports' has its version's number.
enum class DemoFormat : std::uint8_t { heretic, doom = 109, boom = 202, mbf = 203, mbf21 = 221 };

DemoFormat demo_format_of(const Course& course) {
  const play::Rules& rules = course.machinery.rules();
  if (rules.game == play::Game::heretic) return DemoFormat::heretic;
  if (course.is_vanilla()) return DemoFormat::doom;
  const auto needs_mbf21 = [&](const doom::Sector& sector) {
    return sector.special != 11 && course.ends_level(sector.special);
  };
  if (rules.engine == play::Engine::mbf21 || std::ranges::any_of(course.level.sectors, needs_mbf21))
    return DemoFormat::mbf21;
  return rules.engine == play::Engine::mbf ? DemoFormat::mbf : DemoFormat::boom;
}

struct Slot {
  int episode = 1;
  int map = 0;  ///< 0 if a demo cannot name the level.
};

Slot slot_of(const Course& course) {
  const std::string_view name = course.level.source.name;
  const bool is_heretic = course.machinery.rules().game == play::Game::heretic;
  const auto number = [&](std::size_t at, std::size_t length, int most) {
    const int value = parse_number<int>(name.substr(at, length)).value_or(0);
    return value >= 1 && value <= most ? value : 0;
  };
  if (matches_mask(name, "MAP??") && !is_heretic) return {1, number(3, 2, 32)};
  const int episode = matches_mask(name, "E?M?") ? number(1, 1, is_heretic ? 5 : 4) : 0;
  return episode == 0 ? Slot{} : Slot{episode, number(3, 1, 9)};
}

std::string refusal_of(const Course& course, const Route& route) {
  const play::Rules& rules = course.machinery.rules();
  if (!course.doubt.empty()) return course.doubt;
  const bool is_heretic = rules.game == play::Game::heretic;
  if (rules.engine > (is_heretic ? play::Engine::vanilla : play::Engine::mbf21) ||
      rules.is_risen3d || course.level.format != doom::Format::doom)
    return "demos are only for the binary format, and not for ZDoom or Risen3D";
  if (slot_of(course).map == 0)
    return is_heretic ? "a demo can only name E1M1 to E5M9"
                      : "a demo can only name E1M1 to E4M9, and MAP01 to MAP32";
  if (rules.definitions->patches_things) return course.doubt_about_things;
  // The original engines stop at one, and the others leave it out.
  if (course.is_vanilla() && !course.doubt_about_things.empty()) return course.doubt_about_things;
  if (!route.doubt.empty() && !route.doubts_only_floors)
    return "the route holds only if " + route.doubt;
  const std::uint32_t last = course.sector_at(route.waypoints.back().at);
  if (course.is_vanilla() && last != no_index && course.level.sectors[last].special != 11 &&
      course.ends_level(course.level.sectors[last].special))
    return "the level ends by a floor of MBF21, and nothing else says that it is for that";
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

void write_header(const Course& course, DemoFormat format, ByteWriter& out) {
  using enum DemoFormat;
  const Slot slot = slot_of(course);
  if (format != heretic) out.u8(static_cast<int>(format));
  if (format == boom) out.u8(0x1d).text("Boom").u8(0xe6).u8(0);
  if (format > boom) out.u8(0x1d).text("MBF").u8(0xe6).name("", format == mbf ? 2 : 1);
  out.u8(course.skill - 1).u8(slot.episode).u8(slot.map);
  if (format == heretic) {
    out.u8(alone_in_heretic).name("", 3);
  } else if (format == doom) {
    // No deathmatch, respawning or fast monsters; no monsters; the view and the presence of
    // player 1.
    out.name("", 3).u8(1).u8(0).name("\1", 4);
  } else if (format == mbf21) {
    // The defaults for memory, recoil and bobbing; again no monsters; the seed and what only
    // monsters mind; and 25 options of compatibility, of which the last ignores spoilt line flags.
    out.name("", 2);
    for (const int option : {1, 0, 1, 0, 0, 1}) out.u8(option);
    out.name("", 14).u8(25).name("", 24).u8(1).name("\1", 32);
  } else {
    // The defaults for memory, friction, recoil, pushers and bobbing; and again no monsters.
    out.name("", 2);
    for (const int option : {1, 1, 0, 1, 0, 1, 0, 0, 1}) out.u8(option);
    out.name("", 64 - 9).name("\1", 32);
  }
}

void write_tic(TicCommand command, DemoFormat format, ByteWriter& out) {
  out.u8(command.forward).u8(command.side);
  if (format == DemoFormat::mbf21) out.u8(0);  // Its turns have sixteen bits.
  out.u8(command.turn).u8(command.buttons);
  if (format == DemoFormat::heretic) out.name("", 2);  // Looking, flying and artifacts.
}

}  // namespace

Demo record_demo(const Course& course, const Route& route) {
  if (std::string refusal = refusal_of(course, route); !refusal.empty())
    return {.refusal = std::move(refusal)};
  Piloting piloting = pilot(course, route);
  if (!piloting.failure.empty()) return {.refusal = std::move(piloting.failure)};

  // A floor that ends the level must first take all health and armour, on the easiest skill.
  const std::uint32_t sector = course.sector_at(route.waypoints.back().at);
  const bool must_bleed =
      sector != no_index && course.ends_level(course.level.sectors[sector].special);
  const int tics = static_cast<int>(piloting.commands.size());
  piloting.commands.resize(tics + (must_bleed ? 40 * 32 : 70));
  ByteWriter out;
  const DemoFormat format = demo_format_of(course);
  write_header(course, format, out);
  for (const TicCommand& command : piloting.commands) write_tic(command, format, out);
  return {out.u8(end_of_demo).finish(), tics};
}

bool looks_like_demo(std::string_view bytes) {
  const int version = bytes.empty() ? 0 : static_cast<std::uint8_t>(bytes[0]);
  const bool is_old =
      version >= 104 && version <= 111 && bytes.size() > 13 && bytes[1] >= 0 && bytes[1] <= 4;
  const bool is_new = version >= 200 && bytes.size() > 13 && bytes[1] == 0x1d;
  const bool is_heretic = version <= 4 && bytes.size() > 13 && bytes.size() % 6 == 2 &&
                          bytes[1] >= 1 && bytes[2] >= 1 && bytes[2] <= 9 && (bytes[3] & 1) != 0 &&
                          bytes.back() == static_cast<char>(end_of_demo);
  return (is_old || is_new || is_heretic) &&
         bytes.find(static_cast<char>(end_of_demo), 13) != std::string_view::npos;
}

}  // namespace sectorkit::solve
