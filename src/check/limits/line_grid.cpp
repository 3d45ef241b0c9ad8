#include "check/limits/line_grid.hpp"

namespace sectorkit::check {

LineGrid::LineGrid(const doom::Level& level) : level_(level) {
  std::vector<geometry::Box2> boxes(level.linedefs.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    const geometry::Segment ends = level.segment_of(level.linedefs[i]);
    boxes[i].add(in_units(ends.from));
    boxes[i].add(in_units(ends.to));
  }
  grid_ = geometry::BoxGrid(std::move(boxes));
}

std::vector<std::uint32_t> LineGrid::touching(const geometry::Box2& box) const {
  const geometry::Box2 inside = box.grown(-0.01);
  const geometry::Vec2 centre{(box.west + box.east) / 2, (box.south + box.north) / 2};
  std::vector<std::uint32_t> lines = grid_.meeting(inside);
  std::erase_if(lines, [&](std::uint32_t line) {
    const geometry::Segment ends = level_.segment_of(level_.linedefs[line]);
    const geometry::Vec2 along = in_units(ends.to - ends.from);
    return 2 * std::abs(cross(along, centre - in_units(ends.from))) >=
           std::abs(along.x) * inside.height() + std::abs(along.y) * inside.width();
  });
  return lines;
}

}  // namespace sectorkit::check
