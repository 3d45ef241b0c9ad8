#pragma once

#include <functional>

#include "cli/support/console.hpp"

namespace sectorkit::cli {

/// Runs `work`. If its input or the machine makes it fail, says why and returns `exit_bad_input`.
[[nodiscard]] ExitStatus reporting_failures(const Console& console,
                                            const std::function<ExitStatus()>& work);

}  // namespace sectorkit::cli
