#pragma once

#include <span>
#include <string>
#include <vector>

#include "sectorkit/convert_options.hpp"

namespace sectorkit::cli {

/// What SectorCut's command line asks for.
struct SectorCutRequest {
  std::vector<std::string> resources;
  std::string level;   ///< A name or a mask. Empty to convert nothing.
  std::string target;  ///< A file or, for a mask, a folder. May be empty.
  convert::Options options{.format = convert::Format::quake2};
  int verbosity = 0;  ///< From -1, which is silent, to 4.
  bool log = false;
  bool help = false;
};

/// Throws InputError, naming the parameter at fault.
[[nodiscard]] SectorCutRequest parse_sectorcut(std::span<const std::string> words);

/// The parameters, a line for each.
[[nodiscard]] std::vector<std::string> sectorcut_help();

}  // namespace sectorkit::cli
