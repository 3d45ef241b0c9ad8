#pragma once

#include <cstdint>
#include <filesystem>

namespace sectorkit {

/// Makes runs of this program take turns in a folder. It goes on without its turn on a disk that
/// has no locks, and after some seconds, since the holder may be a script that waits for this run.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  std::intptr_t handle_;
};

}  // namespace sectorkit
