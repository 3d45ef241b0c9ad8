#pragma once

#include <filesystem>

#include "project/open_level.hpp"
#include "project/saving.hpp"

namespace sectorkit::test {

/// A project of one file in memory, or on disk.
[[nodiscard]] project::Project project_of(const Blob& file, const std::string& where = "test.wad");
[[nodiscard]] project::Project project_at(const std::filesystem::path& path);

/// The lumps of a file's first WAD.
[[nodiscard]] const std::vector<archive::Lump>& wad_lumps(const project::Project& project);

/// The first level of a stack, after these linedefs have fired.
[[nodiscard]] world::World first_world(const archive::Stack& stack,
                                       const std::vector<int>& fire = {});

}  // namespace sectorkit::test
