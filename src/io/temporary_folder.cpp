#include "io/temporary_folder.hpp"

#include <random>
#include <string>

namespace sectorkit {

namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder() {
  const fs::path parent = fs::absolute(fs::temp_directory_path());
  do {
    root_ = parent / ("sectorkit-" + std::to_string(std::random_device()()));
  } while (!fs::create_directory(root_));
  std::error_code has_no_permissions;
  fs::permissions(root_, fs::perms::owner_all, has_no_permissions);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

}  // namespace sectorkit
