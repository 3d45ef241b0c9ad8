#pragma once

#include <string>
#include <vector>

#include "convert/convert.hpp"
#include "reject/build/build.hpp"
#include "sectorkit/error.hpp"

// What the library gives as codes and fields, in the command line's words.
namespace sectorkit::cli {

[[nodiscard]] std::string describe(const InputError& error);

/// Without the level's name.
[[nodiscard]] std::vector<std::string> notices_of(const reject::BuiltLevel& level,
                                                  bool discards_effects);
[[nodiscard]] std::vector<std::string> notices_of(const convert::LevelReport& level);

}  // namespace sectorkit::cli
