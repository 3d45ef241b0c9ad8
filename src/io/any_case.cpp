#include "io/any_case.hpp"

#include "base/text.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit {

namespace fs = std::filesystem;

std::optional<fs::path> FolderIndex::find(const fs::path& path) const {
  std::error_code reported_by_reading;
  if (!path.has_relative_path() || fs::exists(path, reported_by_reading)) return path;
  const std::optional<fs::path> folder = find(path.parent_path());
  if (!folder) return std::nullopt;
  const auto [first, end] = listing_of(*folder).equal_range(to_lower(path.filename().string()));
  if (first == end) return std::nullopt;
  if (const auto second = std::next(first); second != end) {
    throw InputError((*folder / first->second).string(), "differs from " + second->second.string() +
                                                             " only in letter case; remove one");
  }
  return *folder / first->second;
}

const FolderIndex::Listing& FolderIndex::listing_of(const fs::path& folder) const {
  const std::scoped_lock lock(mutex_);
  const auto [listing, is_new] = listings_.try_emplace(folder);
  if (is_new) {
    std::error_code same_as_empty;
    for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, same_as_empty)) {
      const fs::path name = entry.path().filename();
      listing->second.emplace(to_lower(name.string()), name);
    }
  }
  return listing->second;
}

}  // namespace sectorkit
