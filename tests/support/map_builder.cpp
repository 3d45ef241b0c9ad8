#include "support/map_builder.hpp"

#include <algorithm>
#include <stdexcept>

namespace sectorkit::test {
namespace {

using doom::Linedef;
using geometry::Point;

bool is_inside(geometry::Segment segment, Point at) {
  return geometry::side_of(segment.from, segment.to, at) == 0 &&
         geometry::dot(segment.from - at, segment.to - at) < 0;
}

void flip(Linedef& line) {
  std::swap(line.from, line.to);
  std::swap(line.front, line.back);
}

}  // namespace

SectorId MapBuilder::sector(int floor, int ceiling) {
  level_.sectors.push_back(
      {.floor = floor, .ceiling = ceiling, .floor_flat = "FLOOR4_8", .ceiling_flat = "CEIL3_5"});
  return size32(level_.sectors) - 1;
}

SectorId MapBuilder::room(Spot low, Spot high, int floor, int ceiling) {
  return polygon(box(low, high), floor, ceiling);
}

SectorId MapBuilder::polygon(const std::vector<Spot>& corners, int floor, int ceiling) {
  const SectorId id = sector(floor, ceiling);
  outline(corners, id, no_index);
  return id;
}

SectorId MapBuilder::island(SectorId around, Spot low, Spot high, int floor, int ceiling) {
  const SectorId id = sector(floor, ceiling);
  outline(box(low, high), id, around);
  return id;
}

void MapBuilder::pillar(SectorId around, Spot low, Spot high) {
  outline(box(low, high), no_index, around);
}

void MapBuilder::outline(std::vector<Spot> corners, SectorId inside, SectorId outside) {
  geometry::Wide area = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    area += geometry::cross(corners[i].point(), corners[(i + 1) % corners.size()].point());
  }
  if (area > 0) std::ranges::reverse(corners);
  for (const Spot corner : corners) split_lines_at(corner.point());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    draw(corners[i].point(), corners[(i + 1) % corners.size()].point(), inside, outside);
  }
}

std::uint32_t MapBuilder::line(Spot from, Spot to, SectorId front, SectorId back) {
  return add_line(from.point(), to.point(), front, back);
}

std::uint32_t MapBuilder::line_between(SectorId front, SectorId back) {
  for (std::uint32_t i = 0; i < level_.linedefs.size(); ++i) {
    Linedef& line = level_.linedefs[i];
    if (level_.sector_of(line.front) == back && level_.sector_of(line.back) == front) flip(line);
    if (level_.sector_of(line.front) == front && level_.sector_of(line.back) == back) return i;
  }
  throw std::logic_error("the sectors share no line");
}

std::uint32_t MapBuilder::trigger(SectorId front, SectorId back, int special, int tag) {
  const std::uint32_t index = line_between(front, back);
  level_.linedefs[index].special = special;
  level_.linedefs[index].tag = tag;
  return index;
}

void MapBuilder::thing(Spot at, int type, int angle) {
  level_.things.push_back({.at = at.point(), .angle = angle, .type = type, .flags = 7});
}

std::uint32_t MapBuilder::vertex(Point at) {
  const auto [entry, is_new] = vertices_.try_emplace(at, size32(level_.vertices));
  if (is_new) level_.vertices.push_back({.at = at});
  return entry->second;
}

std::uint32_t MapBuilder::side(SectorId sector) {
  if (sector == no_index) return no_index;
  level_.sidedefs.push_back({.sector = sector});
  return size32(level_.sidedefs) - 1;
}

std::uint32_t MapBuilder::add_line(Point from, Point to, SectorId front, SectorId back) {
  level_.linedefs.push_back(
      {.from = vertex(from), .to = vertex(to), .front = side(front), .back = side(back)});
  add_textures(level_.linedefs.back());
  return size32(level_.linedefs) - 1;
}

void MapBuilder::split_lines_at(Point at) {
  const std::size_t old_count = level_.linedefs.size();
  for (std::size_t i = 0; i < old_count; ++i) {
    const Linedef line = level_.linedefs[i];
    if (!is_inside(level_.segment_of(line), at)) continue;
    add_line(at, level_.vertices[line.to].at, level_.sector_of(line.front),
             level_.sector_of(line.back));
    level_.linedefs[i].to = vertex(at);
  }
}

void MapBuilder::draw(Point from, Point to, SectorId front, SectorId back) {
  for (const auto& entry : vertices_) {
    if (!is_inside({from, to}, entry.first)) continue;
    draw(from, entry.first, front, back);
    return draw(entry.first, to, front, back);
  }
  const std::uint32_t start = vertex(from);
  const std::uint32_t end = vertex(to);
  for (Linedef& line : level_.linedefs) {
    if (std::minmax(line.from, line.to) != std::minmax(start, end)) continue;
    if (line.from != start) std::swap(front, back);
    if (front != no_index) line.front = side(front);
    if (back != no_index) line.back = side(back);
    return add_textures(line);
  }
  front == no_index ? add_line(to, from, back, front) : add_line(from, to, front, back);
}

void MapBuilder::add_textures(Linedef& line) {
  const bool two_sided = line.back != no_index;
  line.flags = two_sided ? Linedef::two_sided : Linedef::blocking;
  for (const std::uint32_t index : {line.front, line.back}) {
    if (index == no_index) continue;
    doom::Sidedef& side = level_.sidedefs[index];
    side.upper = side.lower = two_sided ? "STARTAN3" : "-";
    side.middle = two_sided ? "-" : "STARTAN3";
  }
}

}  // namespace sectorkit::test
