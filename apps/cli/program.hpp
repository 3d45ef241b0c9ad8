#pragma once

#include <string>
#include <vector>

#include "cli/support/console.hpp"

namespace sectorkit::cli {

/// The whole program. `arguments` starts with the name that it was run under.
[[nodiscard]] ExitStatus run_program(std::vector<std::string> arguments, const Console& console);

}  // namespace sectorkit::cli
