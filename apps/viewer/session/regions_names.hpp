#pragma once

#include <filesystem>
#include <optional>

#include "project/project.hpp"

namespace sectorkit::viewer {

/// The container that was given, of those around a level.
[[nodiscard]] std::uint32_t input_of(const project::Project& project, std::size_t level);

/// Where a level's regions are kept unless a file is named: in the current folder.
[[nodiscard]] std::filesystem::path own_regions_file(const project::Project& project,
                                                     std::size_t level);

/// The one of `levels` that a regions file says it is for or, if that does not exist yet, whose
/// name is part of the file's. Throws InputError if the file is damaged.
[[nodiscard]] std::optional<std::size_t> level_of_regions(const std::filesystem::path& file,
                                                          const project::Project& project,
                                                          std::span<const std::size_t> levels);

}  // namespace sectorkit::viewer
