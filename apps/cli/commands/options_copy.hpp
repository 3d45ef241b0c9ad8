#pragma once

#include <filesystem>

#include "cli/support/console.hpp"
#include "project/option_source.hpp"

namespace sectorkit::cli {

/// Puts a copy of the options that `output` was built with beside it, where `verify` and `check`
/// find them; or, if there were none, removes an earlier copy. A file there that is not such a
/// copy, or was edited since, is left alone.
void copy_options_beside(const std::filesystem::path& output, const project::OptionSource& source,
                         const Console& console);

}  // namespace sectorkit::cli
