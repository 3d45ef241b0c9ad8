#pragma once

#include <deque>
#include <filesystem>
#include <mutex>
#include <set>
#include <span>
#include <vector>

#include "archive/stack.hpp"
#include "io/output_file.hpp"
#include "io/pending_file.hpp"

namespace sectorkit::convert {

/// Throws InputError if something is at `path` that is one of the inputs, or may not be replaced.
void check_output(const std::filesystem::path& path, bool replace, const archive::Stack& inputs);

/// The files of one conversion. None takes its place until all are written, and without `commit`
/// they and their new folders are taken away again. Threads may share it.
class Outputs {
 public:
  /// `side_inputs` are the files that are read besides the stack.
  Outputs(const archive::Stack& inputs, bool replace,
          std::vector<std::filesystem::path> side_inputs = {})
      : inputs_(inputs), side_inputs_(std::move(side_inputs)), replace_(replace) {}
  Outputs(const Outputs&) = delete;
  Outputs& operator=(const Outputs&) = delete;
  ~Outputs();

  /// Checks a path, and makes its folders. The caller writes the file and closes it.
  [[nodiscard]] PendingFile& open(const std::filesystem::path& path,
                                  FileKind kind = FileKind::text);
  void add(const std::filesystem::path& path, std::span<const Blob> pieces);
  /// For a file that many maps share. It may be there already, with the same bytes.
  void add_shared(const std::filesystem::path& path, const Blob& data);
  /// For a text that many maps share. `extend` gets what is there, and answers for keeping it.
  void add_to_text(const std::filesystem::path& path,
                   const std::function<void(std::string&)>& extend);

  /// Only once no thread is writing.
  void commit();

 private:
  [[nodiscard]] PendingFile& start(const std::filesystem::path& path, FileKind kind, bool replace);
  void make_folder(const std::filesystem::path& folder);

  const archive::Stack& inputs_;
  std::vector<std::filesystem::path> side_inputs_;
  bool replace_;
  std::mutex mutex_;
  std::set<std::filesystem::path> paths_;
  std::vector<std::filesystem::path> made_;  ///< What was not there before, outermost first.
  std::deque<PendingFile> files_;
};

}  // namespace sectorkit::convert
