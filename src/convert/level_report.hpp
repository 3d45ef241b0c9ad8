#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "convert/placement.hpp"

namespace sectorkit::convert {

struct LevelReport {
  std::string name;
  std::filesystem::path output;
  std::size_t brushes = 0;
  std::size_t triangles = 0;
  std::size_t entities = 0;
  std::map<std::string, std::size_t> repairs;  ///< As in `world::World`.
  /// Pairs of sectors that share space, which is open if either has it open.
  std::vector<std::array<std::uint32_t, 2>> overlaps;
  std::vector<std::string> notices;  ///< Without the level's name. The last tells of any overlaps.
  std::optional<RangeExcess> excess;
};

}  // namespace sectorkit::convert
