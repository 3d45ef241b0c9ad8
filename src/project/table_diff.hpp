#pragma once

#include "project/project.hpp"
#include "reject/query/diff.hpp"

namespace sectorkit::project {

/// Compares the tables of the levels that have the same name and match any of `masks`. Throws
/// InputError if a project has no level, or a mask matches none in either.
[[nodiscard]] std::vector<reject::LevelDiff> diff_tables(const Project& first,
                                                         const Project& second,
                                                         std::span<const std::string> masks,
                                                         std::size_t max_examples);

}  // namespace sectorkit::project
