#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "geometry/box_grid.hpp"

namespace sectorkit::risen3d {

/// Numbered shapes in plan. Those that lie exactly on each other are one stack, so a search costs
/// no more for a deep stack than for a single shape.
class Stacks {
 public:
  using Corners = std::vector<geometry::Vec3>;

  Stacks() = default;
  /// Shapes with equal lists of corners are one stack. No list is empty.
  Stacks(std::size_t count, const std::function<Corners(std::size_t)>& corners_of);

  [[nodiscard]] std::size_t size() const { return members_.size(); }
  /// In order. Stacks are numbered by their first members.
  [[nodiscard]] std::span<const std::uint32_t> members(std::uint32_t stack) const {
    return members_[stack];
  }
  [[nodiscard]] std::uint32_t stack_of(std::size_t shape) const { return stack_of_[shape]; }

  /// The stacks whose boxes meet another, in order.
  [[nodiscard]] std::vector<std::uint32_t> meeting(const geometry::Box2& box) const {
    return grid_.meeting(box);
  }

  /// All members of those among them whose first member passes a test, in order.
  template <class Test>
  [[nodiscard]] std::vector<std::uint32_t> find(const geometry::Box2& box, const Test& test) const {
    std::vector<std::uint32_t> found;
    for (const std::uint32_t stack : meeting(box)) {
      const std::span<const std::uint32_t> shapes = members(stack);
      if (test(shapes[0])) found.insert(found.end(), shapes.begin(), shapes.end());
    }
    std::ranges::sort(found);
    return found;
  }

 private:
  std::vector<std::uint32_t> stack_of_;
  Lists<std::uint32_t> members_;
  geometry::BoxGrid grid_;
};

}  // namespace sectorkit::risen3d
