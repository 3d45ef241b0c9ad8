#pragma once

#include "play/rules/rules.hpp"
#include "project/project.hpp"

namespace sectorkit::project {

/// How a project's levels play: by its settings, by what its files define, and by the patches that
/// lie beside its WADs and PK3s with their names, as m.deh does for m.wad. Throws InputError if a
/// file that was given for its definitions has none, or a setting is not known.
[[nodiscard]] play::GameSetup game_setup(const Project& project);

}  // namespace sectorkit::project
