#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sectorkit::cli {

/// The lines that a terminal would be left with, less the empty ones. Node builders draw their
/// progress with carriage returns, backspaces and ANSI codes, even into a file.
[[nodiscard]] std::vector<std::string> final_lines(std::string_view printed);

}  // namespace sectorkit::cli
