#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

// What reading and replacing files need of the system, and the standard library lacks on Linux or
// on Windows.
namespace sectorkit {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

enum class OpenMode {
  read,
  write,
  create,  ///< Fails if the file exists.
};

/// Opens a file for bytes. Returns null, with the cause in `errno`, if it cannot.
[[nodiscard]] File open_file(const std::filesystem::path& path, OpenMode mode);

/// A new file in `folder` that vanishes with this process unless it is given a name. Null where
/// the system or the disk has no such files.
[[nodiscard]] File open_unnamed_file(const std::filesystem::path& folder);
/// Returns false, with the cause in `errno`, if it cannot.
[[nodiscard]] bool give_name(const File& unnamed, const std::filesystem::path& path);

/// Returns once what was flushed is on the disk, or false with the cause in `errno`.
[[nodiscard]] bool wait_for_disk(const File& file);

/// Whether `path` is one of Windows' names for a device, such as NUL, which has no file status.
[[nodiscard]] bool is_device_name(const std::filesystem::path& path);

/// Whether an existing file is closed to this user's writing, or to everyone's.
[[nodiscard]] bool is_read_only(const std::filesystem::path& path);

/// A name of the same file that is not a link. The file need not exist.
[[nodiscard]] std::filesystem::path follow_links(const std::filesystem::path& path);

/// Does nothing on Windows, where a new file takes its folder's permissions, and on a disk
/// that keeps none.
void give_permissions(const File& file, std::filesystem::perms permissions);

/// Says that all of a new buffer is about to be filled. Linux then gives it large pages, without
/// which most of the time of reading a big file goes to page faults.
void prepare_to_fill(void* buffer, std::size_t size);

}  // namespace sectorkit
