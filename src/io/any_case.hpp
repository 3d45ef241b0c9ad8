#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>

namespace sectorkit {

/// Finds files in any letter case, as DOS and Windows do. It lists each folder at most once, and
/// threads may share it.
class FolderIndex {
 public:
  /// The file or folder at `path` or, failing that, at a path that differs only in letter case.
  /// Throws InputError if there are several of those.
  [[nodiscard]] std::optional<std::filesystem::path> find(const std::filesystem::path& path) const;

 private:
  using Listing = std::multimap<std::string, std::filesystem::path>;  ///< By name in lower case.
  [[nodiscard]] const Listing& listing_of(const std::filesystem::path& folder) const;

  mutable std::mutex mutex_;
  mutable std::map<std::filesystem::path, Listing> listings_;
};

/// What `FolderIndex` finds, or else `path` itself.
[[nodiscard]] inline std::filesystem::path in_any_case(const std::filesystem::path& path) {
  return FolderIndex().find(path).value_or(path);
}

}  // namespace sectorkit
