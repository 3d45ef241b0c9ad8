#include "convert/output.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/parallel.hpp"

namespace sectorkit::convert {
namespace {

namespace fs = std::filesystem;

bool is_taken(const fs::path& path) {
  std::error_code reported_by_writing;
  return fs::exists(fs::symlink_status(path, reported_by_writing));
}

bool is_input(const fs::path& path, const archive::Stack& inputs) {
  const archive::Resource* const loose = inputs.find(path.filename().string());
  return (loose != nullptr && is_same_file(path, fs::path(loose->origin) / loose->path)) ||
         std::ranges::any_of(inputs.files(), [&](const archive::Stack::File& file) {
           return is_same_file(path, file.where);
         });
}

/// Notes each folder that it makes, outermost first.
void make_folder(const fs::path& folder, std::vector<fs::path>& made) {
  if (folder.empty() || is_taken(folder) || folder == folder.parent_path()) return;
  make_folder(folder.parent_path(), made);
  std::error_code error;
  if (fs::create_directory(folder, error)) made.push_back(folder);
  if (error) throw InputError(folder.string(), "cannot be made: " + error.message());
}

}  // namespace

void check_output(const fs::path& path, bool replace, const archive::Stack& inputs) {
  if (!is_taken(path)) return;
  if (is_input(path, inputs)) {
    throw InputError(path.string(), "is one of the inputs; choose another place for the output");
  }
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) throw InputError(path.string(), "is a folder");
  if (!replace) throw InputError(path.string(), "exists; pass --replace to replace it");
}

void write_outputs(std::span<const OutputFile> files, bool replace, const archive::Stack& inputs) {
  std::set<fs::path> paths;
  for (const OutputFile& file : files) {
    check_output(file.path, replace, inputs);
    if (!paths.insert(file.path.lexically_normal()).second) {
      throw InputError(file.path.string(), "is named for two outputs");
    }
  }
  std::vector<fs::path> made;
  try {
    for (const OutputFile& file : files) {
      make_folder(file.path.parent_path(), made);
      if (!is_taken(file.path)) made.push_back(file.path);
    }
    parallel_for(files.size(),
                 [&](std::size_t i) { replace_file(files[i].path, files[i].pieces); });
  } catch (const InputError&) {
    std::error_code ignored;
    for (auto path = made.rbegin(); path != made.rend(); ++path) fs::remove(*path, ignored);
    throw;
  }
}

}  // namespace sectorkit::convert
