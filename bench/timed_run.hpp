#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "doom/map/level.hpp"

namespace sectorkit::test {

using Words = std::vector<std::string>;

struct Run {
  double seconds = 0;
  double megabytes = 0;
  std::vector<doom::Level> levels;  ///< Those that it wrote.
};

/// The median of some runs of `PROGRAM FLAGS WAD -o OUT`. Nothing if one failed, or was stopped
/// after `limit` seconds.
[[nodiscard]] std::optional<Run> time_builder(const Words& command, const std::string& wad,
                                              int repeats = 1, double limit = 600);

/// A benchmark's arguments: `SECTORKIT [--PEER PATH]... WAD...`.
struct Contest {
  std::string sectorkit;
  std::vector<std::pair<std::string, Words>> peers;  ///< Each name, with its command.
  Words wads;
};

/// All of a benchmark's `main`. `peer_flags` has the flags for each peer's name.
[[nodiscard]] int run_contest(const Words& arguments,
                              const std::map<std::string, Words>& peer_flags,
                              const std::function<void(const Contest&)>& compare);

}  // namespace sectorkit::test
