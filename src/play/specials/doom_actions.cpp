#include <algorithm>
#include <initializer_list>
#include <vector>

#include "base/number_ranges.hpp"
#include "play/specials/action_parts.hpp"

namespace sectorkit::play {
namespace {

using namespace parts;
using enum Height;

/// A trigger as editors write it: walk, switch, gun or door; once or repeatable.
enum TriggerType { w1, wr, s1, sr, g1, gr, d1, dr };

constexpr int last_boom_special = 272;
constexpr int door_wait = 150;
constexpr int lift_wait = 105;
constexpr int half_minute = 1050;

Action triggered(Action action, int trigger) {
  constexpr std::array activations{Activation::walk, Activation::use, Activation::shoot,
                                   Activation::use};
  action.activation = activations[trigger / 2];
  action.repeats = trigger % 2 == 1;
  action.manual = trigger >= d1;
  return action;
}

class SpecialCatalog {
 public:
  /// The specials for W1, WR, S1 and SR, with 0 for none.
  void row(const Action& action, const std::array<int, 4>& specials) {
    for (int trigger = w1; trigger <= sr; ++trigger) {
      if (specials[trigger] != 0) actions[specials[trigger]] = triggered(action, trigger);
    }
  }
  void add(const Action& action, TriggerType trigger, std::initializer_list<int> specials) {
    for (const int special : specials) actions[special] = triggered(action, trigger);
  }
  void effects(std::initializer_list<int> specials) {
    for (const int special : specials) actions[special] = {.kind = Kind::effect};
  }

  std::vector<Action> actions = std::vector<Action>(last_boom_special + 1);
};

void add_doors(SpecialCatalog& catalog) {
  const Action cycle = door_cycle(2, door_wait);
  catalog.row(cycle, {4, 90, 29, 63});
  catalog.row(door_cycle(8, door_wait), {108, 105, 111, 114});
  catalog.row(door_open(2), {2, 86, 103, 61});
  catalog.row(door_open(8), {109, 106, 112, 115});
  catalog.row(locked(door_open(8), Key::blue), {0, 0, 133, 99});
  catalog.row(locked(door_open(8), Key::red), {0, 0, 135, 134});
  catalog.row(locked(door_open(8), Key::yellow), {0, 0, 137, 136});
  catalog.row(door_close(2), {3, 75, 50, 42});
  catalog.row(door_close(8), {110, 107, 113, 116});
  catalog.row(returning(door_close(2), half_minute), {16, 76, 175, 196});
  catalog.add(door_open(2), gr, {46});
  catalog.add(cycle, dr, {1});
  catalog.add(locked(cycle, Key::blue), dr, {26});
  catalog.add(locked(cycle, Key::yellow), dr, {27});
  catalog.add(locked(cycle, Key::red), dr, {28});
  catalog.add(door_cycle(8, door_wait), dr, {117});
  catalog.add(door_open(2), d1, {31});
  catalog.add(locked(door_open(2), Key::blue), d1, {32});
  catalog.add(locked(door_open(2), Key::red), d1, {33});
  catalog.add(locked(door_open(2), Key::yellow), d1, {34});
  catalog.add(door_open(8), d1, {118});
}

void add_floors(SpecialCatalog& catalog) {
  const Action lower = floor_to(down, {lowest_floor}, 1);
  const Action raise = floor_to(up, {lowest_ceiling_or_own}, 1);
  constexpr Change both = Change::flat_and_special;
  catalog.row(lower, {38, 82, 23, 60});
  catalog.row(changing(lower, both, ChangeModel::neighbour, true), {37, 84, 159, 177});
  catalog.row(floor_to(down, {highest_floor}, 1), {19, 83, 102, 45});
  catalog.row(floor_to(down, {turbo_floor}, 4), {36, 98, 71, 70});
  catalog.row(floor_to(down, {next_lower_floor}, 1), {219, 220, 221, 222});
  catalog.row(raise, {5, 91, 101, 64});
  catalog.add(raise, g1, {24});
  catalog.row(crushing(floor_to(up, {lowest_ceiling_or_own, -8}, 1)), {56, 94, 55, 65});
  catalog.row(floor_to(up, {next_higher_floor}, 1), {119, 128, 18, 69});
  catalog.row(floor_to(up, {next_higher_floor}, 4), {130, 129, 131, 132});
  catalog.row(floor_to(up, by(24), 1), {58, 92, 161, 180});
  catalog.row(changing(floor_to(up, by(24), 1), both, ChangeModel::trigger), {59, 93, 160, 179});
  catalog.row(floor_to(up, by(512), 1), {142, 147, 140, 178});
  catalog.row(floor_to(up, {by_texture}, 1), {30, 96, 158, 176});
  catalog.row(stairs(8, 0.25), {8, 256, 7, 258});
  catalog.row(stairs(16, 4), {100, 257, 127, 259});
  catalog.row(changing(as(Kind::donut, floor_to(down, {donut_model}, 0.5)), Change::flat_and_zero,
                       ChangeModel::neighbour, true),
              {146, 155, 9, 191});
  catalog.row(changing({.kind = Kind::change}, both, ChangeModel::trigger), {153, 154, 189, 190});
  catalog.row(changing({.kind = Kind::change}, both, ChangeModel::neighbour), {239, 240, 241, 78});
}

void add_lifts(SpecialCatalog& catalog) {
  const auto raise = [](Goal goal, Change change) {
    return changing(as(Kind::lift, floor_to(up, goal, 0.5)), change, ChangeModel::trigger);
  };
  Action toggle = crushing(lift(up, {ceiling}, at_once, 0));
  toggle.cycle = Cycle::toggles;
  catalog.row(lift(down, {lowest_floor}, 4, lift_wait), {10, 88, 21, 62});
  catalog.row(lift(down, {lowest_floor}, 8, lift_wait), {121, 120, 122, 123});
  catalog.row(perpetual_lift(1, lift_wait), {53, 87, 162, 181});
  catalog.row({.kind = Kind::stop_lift}, {54, 89, 163, 182});
  catalog.row(raise(by(24), Change::flat), {143, 148, 15, 66});
  catalog.row(raise(by(32), Change::flat), {144, 149, 14, 67});
  catalog.row(raise({next_higher_floor}, Change::flat_and_zero), {22, 95, 20, 68});
  catalog.add(raise({next_higher_floor}, Change::flat_and_zero), g1, {47});
  catalog.row(toggle, {0, 212, 0, 211});
}

void add_ceilings(SpecialCatalog& catalog) {
  const auto elevator = [](int direction, Height height) {
    return as(Kind::elevator,
              with_floor(ceiling_to(direction, {anywhere}, 4), direction, {height}, 4));
  };
  catalog.row(ceiling_to(down, {floor}, 1), {145, 152, 41, 43});
  catalog.row(ceiling_to(down, {floor, 8}, 1), {44, 72, 167, 187});
  catalog.row(ceiling_to(down, {lowest_ceiling}, 1), {199, 201, 203, 205});
  catalog.row(ceiling_to(down, {highest_floor}, 1), {200, 202, 204, 206});
  Action widen = with_floor(ceiling_to(up, {highest_ceiling}, 1), down, {lowest_floor}, 1);
  catalog.add(widen, wr, {151});
  widen.floor_part = FloorPart::if_no_ceiling_starts;
  catalog.row(widen, {0, 0, 166, 186});
  widen.floor_part = FloorPart::in_zdoom;
  catalog.add(widen, w1, {40});
  catalog.row(crusher(1), {25, 73, 49, 184});
  catalog.row(crusher(2), {6, 77, 164, 183});
  catalog.row(crusher(1), {141, 150, 165, 185});
  catalog.row({.kind = Kind::stop_ceiling}, {57, 74, 168, 188});
  catalog.row(elevator(up, next_higher_floor), {227, 228, 229, 230});
  catalog.row(elevator(down, next_lower_floor), {231, 232, 233, 234});
  catalog.row(elevator(0, front_floor), {235, 236, 237, 238});
}

void add_others(SpecialCatalog& catalog) {
  catalog.row(light(Light::brightest), {12, 80, 169, 192});
  catalog.row(light(Light::darkest), {104, 157, 173, 194});
  catalog.row(light(Light::value, 255), {13, 81, 171, 138});
  catalog.row(light(Light::value, 35), {35, 79, 170, 139});
  catalog.row(light(Light::blink), {17, 156, 172, 193});

  catalog.row({.kind = Kind::teleport}, {39, 97, 174, 195});
  catalog.row({.kind = Kind::teleport}, {207, 208, 209, 210});
  for (const int special : {125, 268}) {
    catalog.row({.kind = Kind::teleport, .monsters_only = true}, {special, special + 1});
  }
  for (const int special : {243, 262, 264, 266}) {
    catalog.row({.kind = Kind::teleport, .monsters_only = special >= 264, .to_line = true},
                {special, special + 1});
  }

  catalog.row({.kind = Kind::exit}, {52, 0, 11});
  catalog.row({.kind = Kind::exit, .secret = true}, {124, 0, 51});
  catalog.add({.kind = Kind::exit}, g1, {197});
  catalog.add({.kind = Kind::exit, .secret = true}, g1, {198});
}

SpecialCatalog doom_specials() {
  SpecialCatalog catalog;
  add_doors(catalog);
  add_floors(catalog);
  add_lifts(catalog);
  add_ceilings(catalog);
  add_others(catalog);
  catalog.effects({216, 217, 223, 224, 225, 226, 242, 247, 248, 252, 253});
  catalog.actions[78].needs = Engine::boom;
  for (int special = 142; special <= last_boom_special; ++special) {
    catalog.actions[special].needs = Engine::boom;
  }
  // Levels for the original engine have these too, as they only change how things look.
  catalog.effects(
      {48, 85, 213, 214, 215, 218, 245, 246, 249, 250, 251, 254, 255, 260, 261, 271, 272});
  catalog.actions[270] = {.kind = Kind::unknown};  // Eternity's ExtraData, or a FraggleScript.
  return catalog;
}

SpecialCatalog heretic_specials() {
  SpecialCatalog catalog = doom_specials();
  for (int special = 108; special <= last_boom_special; ++special) {
    Action& action = catalog.actions[special];
    if (action.kind != Kind::effect && action.kind != Kind::unknown) action.needs = Engine::zdoom;
  }
  catalog.row(floor_to(down, {highest_floor, 8}, 4), {36, 98, 71, 70});
  catalog.row(stairs(8, 1), {8, 0, 7});
  catalog.row(stairs(16, 1), {106, 0, 107});
  catalog.add(ceiling_to(down, {floor, 8}, 1), s1, {49});
  catalog.add(door_cycle(6, door_wait), wr, {100});
  catalog.add({.kind = Kind::exit, .secret = true}, w1, {105});
  catalog.effects({99});
  return catalog;
}

SpecialCatalog strife_specials() {
  SpecialCatalog catalog = doom_specials();
  std::fill(catalog.actions.begin() + 142, catalog.actions.end(), Action{.kind = Kind::unknown});
  const Action cycle = door_cycle(2, door_wait);
  const Action open = door_open(2);
  const Action split = with_floor(door_open(1), down, {lowest_floor}, 1);
  const Action sliding =
      returning(as(Kind::door, ceiling_to(up, {lowest_ceiling}, at_once)), door_wait, {floor});
  const Action lower = floor_to(down, {lowest_floor}, 1);
  const Action fast_lift = lift(down, {lowest_floor}, 4, lift_wait);

  catalog.row(floor_to(up, by(64), 1), {58, 92});
  catalog.row(floor_to(down, {highest_floor}, 4), {36, 98, 71, 70});
  catalog.add(locked(cycle, Key::other), dr,
              {159, 160, 161, 165, 166, 169, 170, 190, 205, 213, 217, 221, 224, 225, 232});
  catalog.add(locked(open, Key::other), d1, {156, 157, 158});
  catalog.add(locked(door_open(8), Key::other), sr, {151, 152, 153, 162, 163, 164, 168});
  catalog.add(locked(door_open(8), Key::other), s1, {167});
  catalog.add(locked(open, Key::other), s1, {171});
  catalog.add(locked(cycle, Key::other), sr, {172, 173, 176, 191, 192, 223, 234});
  catalog.add(cycle, wr, {216});
  catalog.add(open, w1, {188, 200, 230});
  catalog.add(open, s1, {194});
  catalog.add(door_close(2), w1, {227});
  catalog.add(door_close(8), w1, {197});
  catalog.add(split, s1, {40, 189, 235});
  catalog.add(split, sr, {233});
  catalog.add(split, w1, {174});
  catalog.add(with_floor(door_open(1), up, {highest_floor}, 1), w1, {183});
  catalog.add(sliding, dr, {144});
  catalog.add(sliding, sr, {207, 229});
  catalog.row(stairs(-16, 4), {178, 0, 146});
  catalog.add(stairs(-16, 4), s1, {209});
  catalog.add(fast_lift, sr, {154, 177});
  catalog.add(lift(down, {lowest_floor}, 1, half_minute), sr, {214});
  catalog.row(lift(up, {next_higher_floor}, 4, lift_wait), {0, 184, 0, 155});
  catalog.add(lower, w1, {193, 196, 212});
  catalog.add(floor_to(down, {highest_floor}, 1), s1, {219, 220, 226});
  const Action tower =
      changing(floor_to(up, by(512), 1), Change::flat_and_special, ChangeModel::trigger);
  catalog.add(tower, g1, {180});
  catalog.add(tower, s1, {181});
  catalog.add(floor_to(up, by(64), 1), wr, {145, 186});
  catalog.add(ceiling_to(down, {floor}, 1), w1, {179});
  catalog.add(ceiling_to(down, {floor, 8}, 1), s1, {199});
  catalog.add({.kind = Kind::teleport}, wr, {185, 195, 231});
  catalog.effects({142, 143, 147, 148, 149, 150, 175, 182, 187, 198, 201,
                   202, 203, 204, 206, 208, 210, 211, 215, 218, 222, 228});
  return catalog;
}

const SpecialCatalog& specials_of(Game game) {
  if (game == Game::heretic) {
    static const SpecialCatalog heretic = heretic_specials();
    return heretic;
  }
  if (game == Game::strife) {
    static const SpecialCatalog strife = strife_specials();
    return strife;
  }
  static const SpecialCatalog doom = doom_specials();
  return doom;
}

/// The fields of a generalized special.
struct Bits {
  int value;

  [[nodiscard]] int at(int first, int count = 1) const {
    return value >> first & ((1 << count) - 1);
  }
  [[nodiscard]] double speed(double slowest) const { return slowest * (1 << at(3, 2)); }
};

Action generalized_plane(Bits bits, bool is_floor) {
  const int direction = bits.at(6) != 0 ? up : down;
  const bool rises = direction == up;
  const std::array floors{
      highest_floor,  lowest_floor, rises ? next_higher_floor : next_lower_floor,
      lowest_ceiling, ceiling,      by_texture};
  const std::array ceilings{
      highest_ceiling, lowest_ceiling, rises ? next_higher_ceiling : next_lower_ceiling,
      highest_floor,   floor,          by_texture};
  const int target = bits.at(7, 3);
  const Goal goal = target >= 6 ? by(direction * (target == 6 ? 24 : 32))
                                : Goal{(is_floor ? floors : ceilings)[target]};
  constexpr std::array changes{Change::none, Change::flat_and_zero, Change::flat,
                               Change::flat_and_special};
  Action action = (is_floor ? floor_to : ceiling_to)(direction, goal, bits.speed(1));
  action.crushes = bits.at(12) != 0;
  return changing(action, changes[bits.at(10, 2)],
                  bits.at(5) != 0 ? ChangeModel::neighbour : ChangeModel::trigger, true);
}

Action generalized_door(Bits bits) {
  const double speed = bits.speed(2);
  const int wait = std::array{35, door_wait, 2 * door_wait, half_minute}[bits.at(8, 2)];
  return std::array{door_cycle(speed, wait), door_open(speed), returning(door_close(speed), wait),
                    door_close(speed)}[bits.at(5, 2)];
}

Action generalized_locked_door(Bits bits) {
  constexpr std::array keys{Key::other, Key::red,  Key::blue,   Key::yellow,
                            Key::red,   Key::blue, Key::yellow, Key::other};
  const double speed = bits.speed(2);
  return locked(bits.at(5) != 0 ? door_open(speed) : door_cycle(speed, door_wait),
                keys[bits.at(6, 3)]);
}

Action generalized_lift(Bits bits) {
  const int wait = std::array{35, lift_wait, 175, 350}[bits.at(6, 2)];
  const int target = bits.at(8, 2);
  if (target == 3) return perpetual_lift(bits.speed(2), wait);
  return lift(down, {std::array{lowest_floor, next_lower_floor, lowest_ceiling_or_floor}[target]},
              bits.speed(2), wait);
}

Action generalized_stairs(Bits bits) {
  return stairs(std::array{4, 8, 16, 24}[bits.at(6, 2)] * (bits.at(8) != 0 ? up : down),
                std::array{0.25, 0.5, 2.0, 4.0}[bits.at(3, 2)],
                bits.at(9) != 0 ? Chain::any_flat : Chain::same_flat);
}

Action generalized(int special) {
  const Bits bits{special};
  Action action = special >= 0x4000   ? generalized_plane(bits, special >= 0x6000)
                  : special >= 0x3c00 ? generalized_door(bits)
                  : special >= 0x3800 ? generalized_locked_door(bits)
                  : special >= 0x3400 ? generalized_lift(bits)
                  : special >= 0x3000 ? generalized_stairs(bits)
                                      : crusher(bits.speed(1));
  action.generalized = true;
  action.needs = Engine::boom;
  return triggered(action, bits.at(0, 3));
}

Action later_action(int special) {
  if (special < 0 || special > 0xffff) return {.kind = Kind::unknown};
  if (special >= 0x8000) return {};
  if (special >= 0x2f80) return generalized(special);
  if (special >= 340 && special <= 347) return {.kind = Kind::slope};
  if (special >= 2069 && special <= 2074) {
    return triggered({.kind = Kind::exit, .needs = Engine::mbf21, .secret = special >= 2072},
                     std::array{w1, s1, g1}[(special - 2069) % 3]);
  }
  // MBF21's scrollers, what node builders take as orders, and ID24's.
  const bool is_effect = is_among(special, {{1024, 1026}, {1080, 1087}, {2048, 2098}});
  return {.kind = is_effect ? Kind::effect : Kind::unknown};
}

}  // namespace

Action doom_action(Game game, int special, int tag) {
  Action action = special >= 0 && special <= last_boom_special ? specials_of(game).actions[special]
                                                               : later_action(special);
  action.special = special;
  action.tag = tag;
  return action;
}

}  // namespace sectorkit::play
