#pragma once

#include "check/doom/game_data.hpp"
#include "project/project.hpp"

namespace sectorkit::project {

/// What `check` needs of the files around a project's levels. `project` must outlive it.
[[nodiscard]] check::GameData game_data_of(const Project& project);

}  // namespace sectorkit::project
