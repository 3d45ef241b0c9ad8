#include "play/bounds/thing_sizes.hpp"

namespace sectorkit::play {
namespace {

constexpr ThingSize player{56, 16};
constexpr int teleport_spot = 14;
constexpr int spawn_spot = 87;
constexpr int monster_spawner = 89;

ThingSize largest_in_game(Game game) {
  constexpr ThingSize sizes[] = {{110, 128}, {100, 40}, {180, 65}, {200, 130}};
  return sizes[static_cast<int>(game)];
}

ThingSize larger(ThingSize a, ThingSize b) {
  return {std::max(a.height, b.height), std::max(a.radius, b.radius)};
}

/// Nothing for what neither looks nor is looked at.
ThingSize size_of_doom_thing(int type) {
  // clang-format off
  switch (type) {
    case 1: case 2: case 3: case 4: case 11: case 3006: return player;  // And the lost soul
    case 9: case 64: case 65: case 66: case 84: case 3001: case 3004: return {56, 20};
    case 58: case 3002: return {56, 30};  // Spectre, demon
    case 71: case 3005: return {56, 31};  // Pain elemental, cacodemon
    case 69: case 3003: return {64, 24};  // Knight, baron
    case 67: return {64, 48};             // Mancubus
    case 68: return {64, 64};             // Arachnotron
    case 16: return {110, 40};            // Cyberdemon
    case 7: return {100, 128};            // Spider mastermind
    case 72: return {72, 16};             // Keen
    case 88: return {16, 16};             // Boss brain
    case 888: return {28, 12};            // MBF's dog
    case 2035: return {42, 10};           // Barrel
    case monster_spawner: return {32, 20};
    case 5001: case 5002: return {8, 1};  // Boom's pusher and puller are looked at
    default: break;
  }
  // clang-format on
  const bool is_known = type < 90 || (type >= 2001 && type <= 2049) || type == 32'000;
  return is_known ? ThingSize{} : largest_in_game(Game::doom);
}

}  // namespace

void measure_things(const doom::Level& level, const Rules& rules, HeightRanges& ranges) {
  if (rules.engine == Engine::zdoom) return;
  const Definitions& definitions = *rules.definitions;
  ranges.has_stock_things = rules.game == Game::doom && !rules.rival && !definitions.patches_things;
  ThingSize& largest = ranges.largest_thing;
  if (!ranges.has_stock_things) {
    largest = larger(
        definitions.largest_patched,
        larger(largest_in_game(rules.game), largest_in_game(rules.rival.value_or(rules.game))));
    ranges.things.assign(level.things.size(), largest);
    return;
  }
  largest = player;
  for (const doom::Thing& thing : level.things) {
    // The largest that a spawner makes is an arachnotron.
    largest = larger(largest, size_of_doom_thing(thing.type == monster_spawner ? 68 : thing.type));
  }
  for (std::size_t i = 0; i < level.things.size(); ++i) {
    const int type = level.things[i].type;
    ranges.things[i] =
        type == teleport_spot || type == spawn_spot ? largest : size_of_doom_thing(type);
  }
}

}  // namespace sectorkit::play
