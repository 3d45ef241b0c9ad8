#pragma once

#include <cstddef>
#include <string_view>

namespace sectorkit::nodes {

/// Engines descend the tree by recursion. A real level needs about a hundred.
inline constexpr std::size_t max_depth = 5000;
/// For one level.
inline constexpr std::size_t max_segs = 8'000'000;
/// Around one convex area. Each is compared with all the others.
inline constexpr std::size_t max_convex_sides = 10'000;

/// These throw InputError past the limits. `where` names the level.
void check_depth(std::size_t depth, std::string_view where);
void check_seg_count(std::size_t count, std::string_view where);
void check_convex_sides(std::size_t count, std::string_view where);

}  // namespace sectorkit::nodes
