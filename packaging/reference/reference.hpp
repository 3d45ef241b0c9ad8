#pragma once

#include <string>

#include "cli/support/outline.hpp"

// Each function gives the whole text of one file.
namespace sectorkit::reference {

using cli::CommandOutline;
using cli::ParameterOutline;

[[nodiscard]] std::string options_page(const CommandOutline& program);
[[nodiscard]] std::string manual_page(const CommandOutline& program);

[[nodiscard]] std::string bash_completion(const CommandOutline& program);
[[nodiscard]] std::string zsh_completion(const CommandOutline& program);
[[nodiscard]] std::string fish_completion(const CommandOutline& program);

}  // namespace sectorkit::reference
