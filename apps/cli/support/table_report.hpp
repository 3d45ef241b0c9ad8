#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/support/inputs.hpp"
#include "project/open_level.hpp"
#include "reject/build/sighting.hpp"

// What the commands that build and question tables have in common.

namespace sectorkit::cli {

/// As in "Efficiency: 40%". Only an empty table gets 0, and only a full one 100.
[[nodiscard]] std::string describe_efficiency(double percent);
/// As in "the table has 0 bytes, but needs 2 for 4 sectors".
[[nodiscard]] std::string describe_size(const reject::RejectTable& table);
/// As in "sector 3 sees sector 7: (64, 32) to (300.5, 96)".
[[nodiscard]] std::string describe(const reject::Sighting& sighting);
[[nodiscard]] Json to_json(const std::optional<reject::SightLine>& line);
[[nodiscard]] Json to_json(const std::vector<reject::Sighting>& sightings);

/// Adds "where" to a level's JSON if another file has a level of its name.
void add_where(Json& json, const project::Project& project, std::size_t level);

/// Reads the project's options, and says which are in use.
void tell_options(const Console& console, const project::Project& project);

/// Prints the failures that are not empty, and the inputs' lost archives. Those are only notices if
/// levels were asked for by name. Returns whether there was a failure.
bool print_failures(const Console& console, const project::Project& project,
                    const CommonOptions& common, std::vector<std::string> failures);

}  // namespace sectorkit::cli
