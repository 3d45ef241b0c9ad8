#include "io/backup.hpp"

#include <fmt/core.h>

#include "io/file.hpp"

namespace sectorkit {

namespace fs = std::filesystem;

fs::path keep_backup(const fs::path& path, const Blob& contents) {
  fs::path backup = path.string() + ".bak";
  for (int number = 2; fs::exists(fs::symlink_status(backup)); ++number) {
    backup = fmt::format("{}.{}.bak", path.string(), number);
  }
  replace_file(backup, {&contents, 1}, Durability::survives_power_loss);
  std::error_code has_no_permissions;
  fs::permissions(backup, fs::status(path).permissions(), has_no_permissions);
  return backup;
}

}  // namespace sectorkit
