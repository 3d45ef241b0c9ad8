#include "io/folder_lock.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#endif

namespace sectorkit {
namespace {

constexpr int patience_ms = 5000;

}  // namespace

#ifdef _WIN32

// Windows cannot lock a folder, so one mutex stands for all.
FolderLock::FolderLock(const std::filesystem::path& /*folder*/)
    : handle_(reinterpret_cast<std::intptr_t>(CreateMutexW(nullptr, FALSE, L"sectorkit-folders"))) {
  if (handle_ != 0) WaitForSingleObject(reinterpret_cast<HANDLE>(handle_), patience_ms);
}

FolderLock::~FolderLock() {
  if (handle_ == 0) return;
  ReleaseMutex(reinterpret_cast<HANDLE>(handle_));
  CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

#else

FolderLock::FolderLock(const std::filesystem::path& folder)
    : handle_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
  for (int waited_ms = 0; waited_ms < patience_ms; ++waited_ms) {
    if (flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) break;
    usleep(1000);
  }
}

FolderLock::~FolderLock() {
  if (handle_ >= 0) close(static_cast<int>(handle_));
}

#endif

}  // namespace sectorkit
