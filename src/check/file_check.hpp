#pragma once

#include <vector>

#include "archive/stack.hpp"
#include "sectorkit/finding.hpp"

namespace sectorkit::check {

/// The damage in a stack's files that belongs to no level: lost members, and patches and flats
/// that are cut short, among the resources that `is_checked` picks.
[[nodiscard]] std::vector<Finding> check_files(
    const archive::Stack& stack, const std::function<bool(const archive::Resource&)>& is_checked);

}  // namespace sectorkit::check
