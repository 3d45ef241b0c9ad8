// Random rows of rooms, against a search over every position and state that knows only their plan.
// The rooms are too long to jump, and what shuts does so too fast to outrun.

#include <random>
#include <set>

#include "corridor.hpp"
#include "play/solve/demo.hpp"
#include "play/solve/faults.hpp"
#include "support/seeds.hpp"

namespace sectorkit::test::oracle_test {
namespace {

constexpr int room_length = 448;
constexpr int gate_length = 64;
constexpr int pitch = room_length + gate_length;
constexpr int stride = 16;

enum class Gate { open, door, locked, remote, bars, lift };
enum class Feature { none, key, opener, closer, trip_wire, teleporter };

/// Each has a gate to its east, but for the last, which has the exit.
struct Room {
  int floor = 0;
  Gate gate = Gate::open;
  Feature feature = Feature::none;
  int target = 0;  ///< The room that the feature acts on.
};

std::vector<Room> random_rooms(std::uint32_t seed) {
  std::mt19937 random(seed);
  std::vector<Room> rooms(3 + random() % 3);
  for (Room& room : rooms) {
    room = {std::array{0, 0, 24, 48}[random() % 4], static_cast<Gate>(random() % 6),
            static_cast<Feature>(random() % 6), static_cast<int>(random() % (rooms.size() - 1))};
    if (room.feature == Feature::teleporter)
      room.target = static_cast<int>(random() % rooms.size());
  }
  for (Room& room : rooms) {
    const Gate gate = rooms[room.target].gate;
    const bool moves_gate = room.feature >= Feature::opener && room.feature <= Feature::trip_wire;
    if (moves_gate && gate != Gate::remote && gate != Gate::bars) room.feature = Feature::key;
  }
  rooms.back().feature = Feature::none;
  return rooms;
}

void draw(const std::vector<Room>& rooms, Corridor& level) {
  level.plan = {};
  level.east = 0;
  level.plan.thing({32, 64}, 1);
  const int count = static_cast<int>(rooms.size());
  for (int i = 0; i < count; ++i) {
    level.add(room_length, rooms[i].floor, 256, 100 + i);
    if (i == count - 1) break;
    const int floor = std::max(rooms[i].floor, rooms[i + 1].floor);
    const bool is_shut = rooms[i].gate >= Gate::door && rooms[i].gate <= Gate::remote;
    level.add(gate_length, floor, is_shut ? floor : floor + 64, 1 + i);
  }
  for (int i = 0; i < count; ++i) {
    const Room& room = rooms[i];
    const double middle = i * pitch + 232;
    const int special = std::array{0, 117, 26, 0, 0, 62}[static_cast<int>(room.gate)];
    for (const int side : {0, 2}) {
      if (i < count - 1)
        level.plan.trigger(2 * i + side, 2 * i + 1, special, special == 62 ? 1 + i : 0);
    }
    level.plan.thing({i * pitch + 96.0, 64}, 14);
    if (room.feature == Feature::key) level.plan.thing({middle, 16}, 5);
    if (room.feature == Feature::trip_wire) level.across(2 * i, middle, 110, 1 + room.target);
    if (room.feature != Feature::opener && room.feature != Feature::closer &&
        room.feature != Feature::teleporter)
      continue;
    // In a niche, so that it is far from every gate.
    const SectorId niche = level.plan.room({middle - 32, 128}, {middle + 32, 192}, room.floor, 256);
    if (room.feature == Feature::teleporter) {
      level.plan.trigger(2 * i, niche, 97, 100 + room.target);
    } else {
      level.wall(niche, room.feature == Feature::opener ? 112 : 113, 1 + room.target);
    }
  }
  level.wall(2 * (count - 1), 11);
}

struct State {
  int x = 32;
  bool has_key = false;
  unsigned shut = 0;   ///< A bit for each gate that only others move.
  unsigned spent = 0;  ///< A bit for each room's feature.

  auto operator<=>(const State&) const = default;
};

std::vector<State> moves_from(const std::vector<Room>& rooms, const State& state) {
  const int here = state.x / pitch;
  const Room& room = rooms[here];
  const int middle = here * pitch + 232;
  const auto fired = [&](State next) {
    if ((next.spent >> here & 1) != 0) return next;
    next.spent |= 1U << here;
    next.shut = room.feature == Feature::opener ? next.shut & ~(1U << room.target)
                                                : next.shut | 1U << room.target;
    return next;
  };
  std::vector<State> moves;
  for (const int step : {-stride, stride}) {
    State next = state;
    next.x += step;
    if (next.x < 16 || next.x > static_cast<int>(rooms.size()) * pitch - gate_length - 16) continue;
    const auto is_in_gate = [](int x) {
      return (x + 16) % pitch > room_length || x % pitch > room_length - 16 || x % pitch < 16;
    };
    if (is_in_gate(next.x) && !is_in_gate(state.x)) {
      const int gate = step > 0 ? here : here - 1;
      const int rise = std::max(rooms[gate].floor, rooms[gate + 1].floor) - room.floor;
      if ((state.shut >> gate & 1) != 0 || (rooms[gate].gate == Gate::locked && !state.has_key) ||
          (rise > 24 && rooms[gate].gate != Gate::lift)) {
        continue;
      }
    }
    const bool trips =
        room.feature == Feature::trip_wire && (state.x < middle) != (next.x < middle);
    moves.push_back(trips ? fired(next) : next);
  }
  if (std::abs(state.x - middle) > stride) return moves;
  State next = state;
  if (room.feature == Feature::key) next.has_key = true;
  if (room.feature == Feature::teleporter) next.x = room.target * pitch + 96;
  if (room.feature == Feature::opener || room.feature == Feature::closer) next = fired(next);
  moves.push_back(next);
  return moves;
}

std::set<State> states_from(const std::vector<Room>& rooms, const State& start) {
  std::set<State> seen{start};
  for (std::vector<State> open{start}; !open.empty();) {
    const State state = open.back();
    open.pop_back();
    for (const State& next : moves_from(rooms, state)) {
      if (seen.insert(next).second) open.push_back(next);
    }
  }
  return seen;
}

bool can_finish(const std::vector<Room>& rooms, const State& start) {
  return std::ranges::any_of(states_from(rooms, start), [&](const State& state) {
    return state.x / pitch == static_cast<int>(rooms.size()) - 1;
  });
}

TEST(Oracle, AgreesOnVerdictsAndSoftlocks) {
  std::array<int, 3> verdicts{};
  int softlocks = 0;
  for_each_seed(60, [&](std::uint32_t seed) {
    const std::vector<Room> rooms = random_rooms(seed);
    State start;
    for (std::size_t i = 0; i < rooms.size(); ++i)
      start.shut |= rooms[i].gate == Gate::remote ? 1U << i : 0;
    Corridor level;
    draw(rooms, level);
    const solve::Course& course = level.course();
    const solve::Solution solution = solve::solve(course);
    ++verdicts[static_cast<int>(solution.verdict)];
    ASSERT_EQ(solution.verdict == solve::Verdict::yes, can_finish(rooms, start));
    if (!solution.route) {
      // Only a trip wire, which generous moves may skip, leaves room for doubt.
      EXPECT_TRUE(solution.verdict == solve::Verdict::no ||
                  std::ranges::count(rooms, Feature::trip_wire, &Room::feature) > 0);
      return;
    }
    EXPECT_EQ(record_demo(course, *solution.route).refusal, "");
    for (const solve::Softlock& softlock : find_softlocks(course)) {
      ++softlocks;
      EXPECT_TRUE(std::ranges::any_of(states_from(rooms, start), [&](const State& state) {
        return std::abs(state.x - softlock.at.x) <= gate_length && !can_finish(rooms, state);
      }));
    }
  });
  EXPECT_GT(verdicts[static_cast<int>(solve::Verdict::yes)], 10);
  EXPECT_GT(verdicts[static_cast<int>(solve::Verdict::no)], 10);
  EXPECT_GT(softlocks, 0);
  for (const solve::Verdict verdict :
       {solve::Verdict::yes, solve::Verdict::unknown, solve::Verdict::no})
    RecordProperty(std::string(name_of(verdict)), verdicts[static_cast<int>(verdict)]);
  RecordProperty("softlocks", softlocks);
}

}  // namespace
}  // namespace sectorkit::test::oracle_test
