#pragma once

#include <vector>

#include "archive/stack.hpp"
#include "check/doom/game_data.hpp"
#include "sectorkit/finding.hpp"

namespace sectorkit::check {

/// The damage in a stack's files that belongs to no level: lost members, and patches and flats
/// that are cut short, among the resources that `is_checked` picks. With `pictures`, also the
/// patches that textures lack.
[[nodiscard]] std::vector<Finding> check_files(
    const archive::Stack& stack, const std::function<bool(const archive::Resource&)>& is_checked,
    const Pictures* pictures);

}  // namespace sectorkit::check
