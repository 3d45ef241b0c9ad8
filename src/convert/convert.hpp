#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "archive/stack.hpp"
#include "base/progress.hpp"
#include "convert/options.hpp"
#include "levels/catalog.hpp"

namespace sectorkit::convert {

struct Job {
  levels::Entry level;
  std::filesystem::path output;  ///< Its folder is made if need be.
};

struct LevelReport {
  std::string name;
  std::filesystem::path output;
  std::size_t brushes = 0;
  std::size_t triangles = 0;
  std::size_t entities = 0;
  std::map<std::string, std::size_t> repairs;  ///< As in `world::World`.
  /// Pairs of sectors that share space, which is open if either has it open.
  std::vector<std::array<std::uint32_t, 2>> overlaps;
  std::vector<std::string> notices;  ///< Without the level's name. One tells of the overlaps.
};

struct Report {
  std::vector<LevelReport> levels;
  std::size_t textures = 0;  ///< How many were extracted or embedded.
  std::filesystem::path texture_output;
  std::vector<std::string> notices;
};

/// A job for each level, writing to `folder` under a file name made safely from the level's.
[[nodiscard]] std::vector<Job> jobs_in_folder(std::span<const levels::Entry> levels,
                                              const std::filesystem::path& folder, Format format);

/// Converts the levels, and extracts the textures that they use. Throws InputError, having
/// written nothing, if any level is damaged, or a file exists and may not be replaced.
[[nodiscard]] Report convert_levels(const archive::Stack& stack, std::span<const Job> jobs,
                                    const Options& options, const Progress& progress = {});

}  // namespace sectorkit::convert
