#pragma once

#include <string>

#include "project/project.hpp"

namespace sectorkit::project {

/// The project after another program, `builder`, has made `built` of its one WAD. The levels have
/// their own tables again, since those may hold effects. Throws InputError if a level is gone, or
/// was renumbered although its options or effects go by the old numbers.
[[nodiscard]] Project with_outside_nodes(const Project& input, const Blob& built,
                                         const std::string& builder, bool discard_effects);

}  // namespace sectorkit::project
