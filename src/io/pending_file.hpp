#pragma once

#include <filesystem>
#include <string_view>

#include "io/file.hpp"
#include "io/file_system.hpp"

namespace sectorkit {

/// Throws InputError if `path` is a read-only file, which a rename would replace all the same.
void check_writable(const std::filesystem::path& path);

/// The next contents of a file, kept beside it until `commit` puts them in its place in one step.
/// Follows a link, and keeps the old file's permissions. A device or a pipe is written directly.
/// A read-only file is refused. Every failure is an InputError that names the file.
class PendingFile {
 public:
  explicit PendingFile(std::filesystem::path path);
  PendingFile(PendingFile&& other) noexcept;
  /// Removes what was not committed.
  ~PendingFile();

  void write(std::string_view bytes);
  /// Ends the writing, and frees the descriptor. On Linux, a kill before this leaves no trace.
  void close(Durability durability = Durability::survives_kill);
  /// Closes the file first, if it is open.
  void commit();

 private:
  void check(bool succeeded) const;
  [[noreturn]] void fail(std::error_code cause) const;

  std::filesystem::path path_;
  std::filesystem::path target_;  ///< Empty for a device.
  std::filesystem::path draft_;   ///< Empty while nothing lies beside the target.
  File file_;
};

}  // namespace sectorkit
