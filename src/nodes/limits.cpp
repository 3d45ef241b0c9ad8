#include "nodes/limits.hpp"

#include <fmt/core.h>

#include "sectorkit/error.hpp"

namespace sectorkit::nodes {

void check_depth(std::size_t depth, std::string_view where) {
  if (depth <= max_depth) return;
  throw InputError(where, fmt::format("its nodes would be deeper than the limit of {}", max_depth));
}

void check_seg_count(std::size_t count, std::string_view where) {
  if (count <= max_segs) return;
  throw InputError(where, fmt::format("it would have more than the limit of {} segs", max_segs));
}

void check_convex_sides(std::size_t count, std::string_view where) {
  if (count <= max_convex_sides) return;
  throw InputError(where, fmt::format("has a convex area with more than the limit of {} sides",
                                      max_convex_sides));
}

}  // namespace sectorkit::nodes
