#include "risen3d/stacks.hpp"

#include <map>

namespace sectorkit::risen3d {

Stacks::Stacks(std::size_t count, const std::function<Corners(std::size_t)>& corners_of) {
  std::map<Corners, std::uint32_t> numbers;
  std::vector<geometry::Box2> boxes;
  stack_of_.reserve(count);
  for (std::size_t shape = 0; shape < count; ++shape) {
    const auto [entry, is_new] = numbers.try_emplace(corners_of(shape), size32(boxes));
    if (is_new) boxes.push_back(geometry::Box2::around(entry->first));
    stack_of_.push_back(entry->second);
  }
  members_ = Lists<std::uint32_t>::gather(boxes.size(), [&](const auto& file) {
    for (std::uint32_t shape = 0; shape < count; ++shape) file(stack_of_[shape], shape);
  });
  grid_ = geometry::BoxGrid(std::move(boxes));
}

}  // namespace sectorkit::risen3d
