#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <vector>

#include "project/project.hpp"

namespace sectorkit::viewer {

/// What tells one state of a file from another without reading it. All missing files are alike.
struct FileStamp {
  std::uintmax_t size = 0;
  std::filesystem::file_time_type written;

  [[nodiscard]] static FileStamp of(const std::filesystem::path& path);
  bool operator==(const FileStamp&) const = default;
};

/// Notices that a project's files have changed. It asks the disk rather than the system for news,
/// which works alike everywhere, on network drives, and for editors that replace a file.
class FileWatch {
 public:
  /// `read_at` is a time before the project was read.
  FileWatch(const project::Project& project, std::filesystem::file_time_type read_at);

  /// True once for each change, when the files have come to rest. Call it often: it looks ten times
  /// a second at most, and less often into large folders.
  [[nodiscard]] bool has_news();
  /// Whether the files are still as they were at the last news.
  [[nodiscard]] bool is_still() const { return stamps() == told_; }

 private:
  using Stamps = std::map<std::filesystem::path, FileStamp>;

  [[nodiscard]] Stamps stamps() const;

  std::vector<std::filesystem::path> paths_;
  Stamps told_;
  Stamps seen_;
  std::chrono::steady_clock::time_point next_look_;
};

}  // namespace sectorkit::viewer
