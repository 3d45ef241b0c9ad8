#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "archive/stack.hpp"
#include "base/blob.hpp"

namespace sectorkit::convert {

struct OutputFile {
  std::filesystem::path path;
  std::vector<Blob> pieces;
};

/// Throws InputError if something is at `path` that is one of the inputs, or may not be replaced.
void check_output(const std::filesystem::path& path, bool replace, const archive::Stack& inputs);

/// Checks all, and then writes them, making their folders. If one cannot be written, the files
/// and folders that were new are taken away again.
void write_outputs(std::span<const OutputFile> files, bool replace, const archive::Stack& inputs);

}  // namespace sectorkit::convert
