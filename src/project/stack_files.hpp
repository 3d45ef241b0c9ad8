#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "archive/stack.hpp"

// A stack's way to the disk.
namespace sectorkit::project {

/// Adds a file, or all that a folder holds. Throws InputError if that cannot be read.
void add_path(archive::Stack& stack, const std::filesystem::path& path);
/// Adds what an unpacked PK3 has besides its levels and other archives.
void add_loose_files(archive::Stack& stack, const std::filesystem::path& folder);
[[nodiscard]] archive::Stack open_stack(std::span<const std::string> paths);

/// The files that were added by themselves, and the archives in the folders.
[[nodiscard]] std::vector<std::filesystem::path> files_of(const archive::Stack& stack);

/// Hidden files belong to other programs, such as git, and macOS packs copies into __MACOSX.
[[nodiscard]] bool is_hidden(const std::filesystem::path& path);

}  // namespace sectorkit::project
