#include <algorithm>

#include "base/number_ranges.hpp"
#include "play/specials/action_parts.hpp"

namespace sectorkit::play {
namespace {

using namespace parts;
using enum Height;
using Args = std::array<int, 5>;

Action both_planes(int floor_direction, Goal floor_goal, int ceiling_direction, Goal ceiling_goal,
                   double speed) {
  return as(Kind::floor, with_floor(ceiling_to(ceiling_direction, ceiling_goal, speed),
                                    floor_direction, floor_goal, speed));
}

Action mover(Engine engine, int special, const Args& args) {
  // UDMF's arguments can be anything, and no move is longer than this.
  const int value = std::clamp(args[2], -65'535, 65'535);
  const int extra = std::clamp(args[3], -65'535, 65'535);
  const double speed = std::clamp(args[1] / 8.0, 0.0, at_once);
  const Goal absolute{zero, value * (extra != 0 ? -8 : 8)};
  const bool is_zdoom = engine == Engine::zdoom;
  // clang-format off
  switch (special) {
    case 10: return door_close(speed);
    case 11: return door_open(speed);
    case 12: return door_cycle(speed, value);
    case 13: return locked(is_zdoom && value == 0 ? door_open(speed) : door_cycle(speed, value),
                           extra != 0 ? Key::other : Key::none);
    case 20: return floor_to(down, by(-value), speed);
    case 21: return floor_to(down, {lowest_floor}, speed);
    case 22: return floor_to(down, {is_zdoom ? next_lower_floor : highest_floor}, speed);
    case 23: return floor_to(up, by(value), speed);
    case 24: return floor_to(up, {is_zdoom ? highest_floor : lowest_ceiling_or_own}, speed);
    case 25: return floor_to(up, {next_higher_floor}, speed);
    case 26: case 31: return stairs(-value, speed, Chain::by_special);
    case 27: case 32: return stairs(value, speed, Chain::by_special);
    case 28: return crushing(floor_to(up, {ceiling, -8}, speed));
    case 29: case 94: {
      const Goal meeting = value != 0 ? Goal{floor, value} : Goal{middle};
      return both_planes(up, meeting, down, meeting, speed);
    }
    case 30: return both_planes(down, value != 0 ? by(-value) : Goal{lowest_floor},
                                up, extra != 0 ? by(extra) : Goal{highest_ceiling}, speed);
    case 35: return floor_to(up, by(8 * value), speed);
    case 36: return floor_to(down, by(-8 * value), speed);
    case 40: return ceiling_to(down, by(-value), speed);
    case 41: return ceiling_to(up, by(value), speed);
    case 42: return crusher(speed);
    case 43: return crushing(ceiling_to(down, {floor, 8}, speed));
    case 44: return {.kind = Kind::stop_ceiling};
    case 45: return crusher(speed, Cycle::returns);
    case 60: return perpetual_lift(speed, value, 8);
    case 61: return {.kind = Kind::stop_lift};
    case 62: return lift(down, {lowest_floor, 8}, speed, value);
    case 63: return lift(down, by(-8 * extra), speed, value);
    case 64: return lift(up, {highest_floor_or_own}, speed, value);
    case 65: return lift(up, by(8 * extra), speed, value);
    case 66: return floor_to(down, by(-8 * value), at_once);
    case 67: return floor_to(up, by(8 * value), at_once);
    case 68: return floor_to(0, absolute, speed);
    case 69: return ceiling_to(0, absolute, speed);
    case 95: return both_planes(down, by(-value), down, by(-value), speed);
    case 96: return both_planes(up, by(value), up, by(value), speed);
    case 138: return floor_to(0, {anywhere}, 0);
    default: return {.kind = Kind::unknown};
  }
  // clang-format on
}

/// Polyobjects, scrollers, light animations, and what acts on things or on the picture.
bool is_effect(int special) {
  return is_among(special, {{1, 8},
                            {46, 46},
                            {72, 73},
                            {90, 93},
                            {100, 103},
                            {108, 109},
                            {114, 121},
                            {130, 137},
                            {139, 140},
                            {182, 182},
                            {208, 214},
                            {218, 225},
                            {227, 227}});
}

Action decode(Engine engine, int special, const Args& args) {
  const int brightness = std::clamp(args[1], -255, 255);
  // clang-format off
  switch (special) {
    case 0: return {};
    case 70: case 71: return {.kind = Kind::teleport};
    case 74: case 75: case 243: return {.kind = Kind::exit};
    case 244: return {.kind = Kind::exit, .secret = true};
    case 80: case 81: case 82: case 83: case 129: case 226: return {.kind = Kind::script};
    case 110: return light(Light::raise, brightness);
    case 111: return light(Light::raise, -brightness);
    case 112: case 113: return light(Light::value, brightness);
    case 118: case 181: return {.kind = Kind::slope, .needs = Engine::zdoom};
    case 160: return {.kind = Kind::extra_floor, .needs = Engine::zdoom};
    default: return is_effect(special) ? Action{.kind = Kind::effect} : mover(engine, special, args);
  }
  // clang-format on
}

}  // namespace

Action hexen_action(Engine engine, int special, const Args& args) {
  Action action = decode(engine, special, args);
  action.special = special;
  action.tag = args[0];
  action.has_arguments = true;
  action.manual =
      action.kind == Kind::door && action.tag == 0 && (special != 10 || engine == Engine::zdoom);
  if (special > 140 || action.kind == Kind::unknown) action.needs = Engine::zdoom;
  return action;
}

}  // namespace sectorkit::play
