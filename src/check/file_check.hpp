#pragma once

#include <vector>

#include "archive/stack.hpp"
#include "check/finding.hpp"

namespace sectorkit::check {

/// The damage in a stack's files that belongs to no level: lost members, and patches and flats
/// that are cut short.
[[nodiscard]] std::vector<Finding> check_files(const archive::Stack& stack);

}  // namespace sectorkit::check
