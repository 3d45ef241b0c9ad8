#pragma once

#include <filesystem>

#include "sectorkit/blob.hpp"

namespace sectorkit {

/// Saves `contents`, which are those of `path`, as PATH.bak, or else as PATH.2.bak and so on.
/// Returns the name that it took. No file is overwritten.
std::filesystem::path keep_backup(const std::filesystem::path& path, const Blob& contents);

}  // namespace sectorkit
