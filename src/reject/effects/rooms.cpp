// Treats sectors as a graph, with the void as one more vertex. A depth-first search from the void
// finds the cut vertices, and a sector that one of them cuts off from the void joins its room.

#include "reject/effects/rooms.hpp"

#include <algorithm>

#include "doom/map/sector_lookup.hpp"

namespace sectorkit::reject {
namespace {

using Pairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// For each sector, and last for the void, what lies across each of its lines.
Lists<std::uint32_t> find_borders(const doom::Level& level) {
  const std::uint32_t outside = size32(level.sectors);
  Pairs borders;
  borders.reserve(2 * level.linedefs.size());
  const auto add = [&](std::uint32_t a, std::uint32_t b) {
    if (a == b) return;
    borders.emplace_back(std::min(a, outside), std::min(b, outside));
    borders.emplace_back(std::min(b, outside), std::min(a, outside));
  };
  std::vector<geometry::Point> middles;
  std::vector<std::uint32_t> owners;
  for (const doom::Linedef& line : level.linedefs) {
    const std::uint32_t front = level.sector_of(line.front);
    add(front, level.sector_of(line.back));
    if (front == no_index || front != level.sector_of(line.back)) continue;
    const geometry::Segment segment = level.segment_of(line);
    middles.push_back({(segment.from.x + segment.to.x) / 2, (segment.from.y + segment.to.y) / 2});
    owners.push_back(front);
  }
  const std::vector<std::uint32_t> around = doom::sectors_at(level, middles);
  for (std::size_t i = 0; i < around.size(); ++i) {
    if (around[i] != no_index) add(owners[i], around[i]);
  }
  return {outside + 1, borders};
}

/// For each sector, the nearest that cuts it off from the void, or `no_index`. These are the cut
/// vertices of Hopcroft and Tarjan, found by a search that starts in the void.
std::vector<std::uint32_t> find_enclosers(const Lists<std::uint32_t>& borders) {
  const std::uint32_t outside = size32(borders) - 1;
  struct Visit {
    std::uint32_t parent = no_index;
    std::uint32_t rank = no_index;
    std::uint32_t lowest_reached = no_index;
    std::uint32_t next_border = 0;
  };
  std::vector<Visit> visits(borders.size());
  std::vector<std::uint32_t> order{outside};
  visits[outside].rank = 0;
  for (std::uint32_t at = outside; at != no_index;) {
    Visit& visit = visits[at];
    if (visit.next_border == borders[at].size()) {
      at = visit.parent;
      if (at == no_index) break;
      visits[at].lowest_reached = std::min(visits[at].lowest_reached, visit.lowest_reached);
    } else if (const std::uint32_t next = borders[at][visit.next_border++];
               visits[next].rank == no_index) {
      visits[next] = {.parent = at, .rank = size32(order)};
      order.push_back(next);
      at = next;
    } else {
      visit.lowest_reached = std::min(visit.lowest_reached, visits[next].rank);
    }
  }
  std::vector<std::uint32_t> enclosers(outside, no_index);
  for (const std::uint32_t sector : std::span(order).subspan(1)) {
    const Visit& visit = visits[sector];
    if (visit.parent == outside) continue;
    const bool is_cut_off = visit.lowest_reached >= visits[visit.parent].rank;
    enclosers[sector] = is_cut_off ? visit.parent : enclosers[visit.parent];
  }
  return enclosers;
}

}  // namespace

Rooms::Rooms(const doom::Level& level, const std::vector<bool>& alone, DisjointSets groups)
    : room_of_(level.sectors.size()) {
  const std::uint32_t count = size32(level.sectors);
  const Lists<std::uint32_t> borders = find_borders(level);
  const std::vector<std::uint32_t> enclosers = find_enclosers(borders);
  for (std::uint32_t sector = 0; sector < count; ++sector) {
    if (!alone[sector] && enclosers[sector] != no_index) groups.join(sector, enclosers[sector]);
  }

  std::uint32_t rooms = 0;
  Pairs members;
  for (std::uint32_t sector = 0; sector < count; ++sector) {
    const std::uint32_t lowest = groups.find(sector);
    room_of_[sector] = lowest == sector ? rooms++ : room_of_[lowest];
    members.emplace_back(room_of_[sector], sector);
  }
  sectors_ = {rooms, members};

  std::vector<std::uint32_t> listed_for(rooms, no_index);
  std::vector<std::uint32_t> neighbours;
  for (std::uint32_t room = 0; room < rooms; ++room) {
    neighbours.clear();
    listed_for[room] = room;
    for (const std::uint32_t sector : sectors_[room]) {
      for (const std::uint32_t other : borders[sector]) {
        if (other == count || std::exchange(listed_for[room_of_[other]], room) == room) continue;
        neighbours.push_back(room_of_[other]);
      }
    }
    neighbours_.push_back(neighbours);
  }
}

}  // namespace sectorkit::reject
