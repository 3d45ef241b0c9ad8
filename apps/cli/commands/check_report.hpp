#pragma once

#include <string>

#include "cli/support/console.hpp"
#include "sectorkit/finding.hpp"

// The forms in which `check` gives its findings.
namespace sectorkit::cli {

/// As in "warning tag-no-sector at (-252, -192): linedef 1343 ...".
[[nodiscard]] std::string describe(const check::Finding& finding);

[[nodiscard]] Json to_json(const std::string& level, const check::Finding& finding);

/// A workflow command, which GitHub shows as a note on `file`. `label` names the level.
[[nodiscard]] std::string github_annotation(const std::string& file, const std::string& label,
                                            const check::Finding& finding);

}  // namespace sectorkit::cli
