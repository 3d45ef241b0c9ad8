#include "base/any_case.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace sectorkit {

namespace fs = std::filesystem;

fs::path in_any_case(const fs::path& path) {
  std::error_code reported_by_reading;
  if (!path.has_relative_path() || fs::exists(path, reported_by_reading)) return path;
  const fs::path folder = in_any_case(path.parent_path());
  fs::path found;
  for (const auto& entry :
       fs::directory_iterator(folder.empty() ? "." : folder, reported_by_reading)) {
    const fs::path name = entry.path().filename();
    if (!same_name(name.string(), path.filename().string())) continue;
    if (!found.empty()) {
      throw InputError((folder / found).string(),
                       "differs from " + name.string() + " only in letter case; remove one");
    }
    found = name;
  }
  return found.empty() ? path : folder / found;
}

}  // namespace sectorkit
