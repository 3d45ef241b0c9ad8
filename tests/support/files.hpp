#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/temporary_folder.hpp"
#include "sectorkit/blob.hpp"

namespace sectorkit::test {

/// A folder for a test's files.
class ScratchFolder {
 public:
  [[nodiscard]] std::string path(const std::string& name = "") const {
    return (folder_.root() / name).string();
  }
  /// Writes a file, and returns its path.
  std::string write(const std::string& name, const Blob& data) const;
  std::string write(const std::string& name, const std::string& text) const {
    return write(name, Blob::own(text));
  }

 private:
  TemporaryFolder folder_;
};

/// A file of the project, such as "samples/README.md".
[[nodiscard]] std::filesystem::path project_file(const std::string& name);

/// Debian's freedoom1.wad or freedoom2.wad, which scripts/test installs.
[[nodiscard]] std::filesystem::path freedoom(int phase);

/// The files with an extension, such as ".wad", under one folder of the map collection that
/// SECTORKIT_CORPUS names. None without that variable.
[[nodiscard]] std::vector<std::filesystem::path> corpus_files(const std::string& folder,
                                                              const std::string& extension);

}  // namespace sectorkit::test
