#include "support/files.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/text.hpp"
#include "io/file.hpp"

namespace sectorkit::test {

namespace fs = std::filesystem;

std::string ScratchFolder::write(const std::string& name, const Blob& data) const {
  fs::create_directories((folder_.root() / name).parent_path());
  replace_file(folder_.root() / name, data);
  return path(name);
}

fs::path project_file(const std::string& name) { return fs::path(SECTORKIT_SOURCE_DIR) / name; }

fs::path freedoom(int phase) {
  return "/usr/share/games/doom/freedoom" + std::to_string(phase) + ".wad";
}

std::vector<fs::path> corpus_files(const std::string& folder, const std::string& extension) {
  const char* const root = std::getenv("SECTORKIT_CORPUS");
  std::vector<fs::path> files;
  if (root == nullptr || *root == '\0') return files;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(fs::path(root) / folder)) {
    if (same_name(entry.path().extension().string(), extension)) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace sectorkit::test
