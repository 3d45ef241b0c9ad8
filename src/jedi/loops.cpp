// A run of walls that points the wrong way starts where two walls too many start, and ends where
// two too many end. The rest of its loop joins the same two points, so the shorter way is the one
// to turn. Any end that is still loose after that gets a solid wall to the nearest loose start.

#include "jedi/loops.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include "sectorkit/error.hpp"

namespace sectorkit::jedi {
namespace {

/// Each costs a search through the sector.
constexpr int max_loose_ends = 256;

/// Per point, how many more walls start there than end there.
using Balance = std::map<Vertex, int>;

/// The fewest walls that lead from `start` to a point where two too many end, last wall first.
std::vector<std::uint32_t> reversed_run(const std::vector<Wall>& walls, const Balance& balance,
                                        Vertex start) {
  std::multimap<Vertex, std::uint32_t> leaving;
  for (std::uint32_t w = 0; w < walls.size(); ++w) leaving.emplace(walls[w].left, w);
  std::map<Vertex, std::uint32_t> reached_by{{start, 0}};
  for (std::deque<Vertex> queue{start}; !queue.empty(); queue.pop_front()) {
    if (balance.at(queue.front()) <= -2) {
      std::vector<std::uint32_t> run;
      for (Vertex at = queue.front(); at != start; at = walls[run.back()].left) {
        run.push_back(reached_by[at]);
      }
      return run;
    }
    for (auto [wall, last] = leaving.equal_range(queue.front()); wall != last; ++wall) {
      const Vertex next = walls[wall->second].right;
      if (reached_by.emplace(next, wall->second).second) queue.push_back(next);
    }
  }
  return {};
}

Wall bridge_from(Vertex end, const std::vector<Wall>& walls, const Balance& balance) {
  const auto remoteness = [&](const Balance::value_type& point) {
    const double x = point.first.x - end.x;
    const double z = point.first.z - end.z;
    return std::pair(point.second <= 0, x * x + z * z);
  };
  return {.left = end,
          .right = std::ranges::min_element(balance, {}, remoteness)->first,
          .middle = std::ranges::find(walls, end, &Wall::right)->middle};
}

}  // namespace

LoopRepairs close_loops(std::vector<Wall>& walls, std::string_view where) {
  Balance balance;
  const auto count = [&](const Wall& wall, int times) {
    balance[wall.left] += times;
    balance[wall.right] -= times;
  };
  for (const Wall& wall : walls) count(wall, 1);
  int loose_ends = 0;
  for (const auto& point : balance) loose_ends += std::max(point.second, 0);
  if (loose_ends > max_loose_ends) {
    throw InputError(where, "its walls have more than the limit of 256 loose ends");
  }

  // A later run may turn a wall back.
  std::vector<bool> is_turned(walls.size());
  for (const auto& [point, surplus] : balance) {
    while (surplus >= 2) {
      const std::vector<std::uint32_t> run = reversed_run(walls, balance, point);
      if (run.empty()) break;
      for (const std::uint32_t w : run) {
        count(walls[w], -2);
        std::swap(walls[w].left, walls[w].right);
        is_turned[w].flip();
      }
    }
  }
  LoopRepairs repairs;
  for (std::uint32_t w = 0; w < walls.size(); ++w) {
    if (is_turned[w]) repairs.turned.push_back(w);
  }
  for (const auto& [point, surplus] : balance) {
    while (surplus < 0) {
      repairs.added.push_back(static_cast<std::uint32_t>(walls.size()));
      walls.push_back(bridge_from(point, walls, balance));
      count(walls.back(), 1);
    }
  }
  return repairs;
}

}  // namespace sectorkit::jedi
