#include "io/file_system.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace sectorkit {

namespace fs = std::filesystem;

#ifdef _WIN32

File open_file(const fs::path& path, OpenMode mode) {
  if (mode != OpenMode::create) {
    return File(_wfopen(path.c_str(), mode == OpenMode::read ? L"rb" : L"wb"));
  }
  // msvcrt.dll's fopen has no "x".
  const int descriptor =
      _wopen(path.c_str(), _O_WRONLY | _O_BINARY | _O_CREAT | _O_EXCL, _S_IREAD | _S_IWRITE);
  return File(descriptor < 0 ? nullptr : _fdopen(descriptor, "wb"));
}

bool wait_for_disk(const File& file) { return _commit(_fileno(file.get())) == 0; }

bool is_device_name(const fs::path& path) {
  // Windows takes AUX.map for one too, but whoever names that expects a file, or a failure.
  return !path.has_extension() && fs::absolute(path).native().starts_with(LR"(\\.\)");
}

bool is_read_only(const fs::path& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY) != 0;
}

// MinGW's fs::canonical knows neither links nor \\server\share.
fs::path follow_links(const fs::path& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) {
    return path;
  }
  const File file = open_file(path, OpenMode::read);
  if (!file) return path;
  constexpr DWORD longest_path = 32768;
  std::wstring name(longest_path, L'\0');
  const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file.get())));
  name.resize(GetFinalPathNameByHandleW(handle, name.data(), longest_path, 0));
  return name.empty() ? path : fs::path(name);
}

void give_permissions(const File& /*file*/, fs::perms /*permissions*/) {}

#else

File open_file(const fs::path& path, OpenMode mode) {
  const char* const letters = mode == OpenMode::read ? "r" : mode == OpenMode::write ? "w" : "wx";
  return File(std::fopen(path.c_str(), letters));
}

bool wait_for_disk(const File& file) { return fsync(fileno(file.get())) == 0; }

bool is_device_name(const fs::path& /*path*/) { return false; }

bool is_read_only(const fs::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return false;
  // The superuser has access to everything.
  return (status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0 || access(path.c_str(), W_OK) != 0;
}

fs::path follow_links(const fs::path& path) { return fs::weakly_canonical(fs::absolute(path)); }

void give_permissions(const File& file, fs::perms permissions) {
  fchmod(fileno(file.get()), static_cast<mode_t>(permissions));
}

#endif

#ifdef __linux__

File open_unnamed_file(const fs::path& folder) {
  if (access("/proc/self/fd", F_OK) != 0) return nullptr;
  const int descriptor = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  return File(descriptor < 0 ? nullptr : fdopen(descriptor, "w"));
}

bool give_name(const File& unnamed, const fs::path& path) {
  const std::string link = "/proc/self/fd/" + std::to_string(fileno(unnamed.get()));
  return linkat(AT_FDCWD, link.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

void prepare_to_fill(void* buffer, std::size_t size) {
  constexpr std::size_t large_page = std::size_t{2} << 20;
  if (std::align(large_page, large_page, buffer, size) == nullptr) return;
  madvise(buffer, size - size % large_page, MADV_HUGEPAGE);
}

#else

File open_unnamed_file(const fs::path& /*folder*/) { return nullptr; }

bool give_name(const File& /*unnamed*/, const fs::path& /*path*/) { return false; }

void prepare_to_fill(void* /*buffer*/, std::size_t /*size*/) {}

#endif

}  // namespace sectorkit
