#pragma once

#include <span>
#include <string>
#include <vector>

#include "project/project.hpp"
#include "regions/file.hpp"
#include "sectorkit/finding.hpp"

namespace sectorkit::project {

struct LevelFindings {
  std::size_t level = 0;
  std::string rules;  ///< What the level was taken for.
  std::vector<check::Finding> findings;
  std::string failure;  ///< Why it could not be checked.
};

struct ProjectFindings {
  std::vector<LevelFindings> levels;
  std::vector<check::Finding> in_files;  ///< What belongs to no level.
  std::size_t waived = 0;                ///< How many were left out.
  /// The waivers for one finding in one of these levels that matched nothing, by their index.
  std::vector<std::size_t> idle_waivers;
  bool lacks_iwad = false;  ///< So that the names of textures and flats were not checked.
};

/// Whether they accept every visplane and drawseg overflow, so that no view need be counted.
[[nodiscard]] bool waives_all_views(std::span<const check::Waiver> waivers);

/// Checks these levels side by side, and the inputs around them. A damaged level fails alone.
/// Throws InputError for a mistake in the options, or a regions file that is for none of them.
[[nodiscard]] ProjectFindings check_project(const Project& project,
                                            std::span<const std::size_t> levels,
                                            std::span<const check::Waiver> waivers = {},
                                            std::span<const regions::RegionsFile> regions = {});

}  // namespace sectorkit::project
