#include "convert/output.hpp"

#include <algorithm>

#include "io/file.hpp"
#include "project/stack_files.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::convert {
namespace {

namespace fs = std::filesystem;

bool is_taken(const fs::path& path) {
  std::error_code reported_by_writing;
  return fs::exists(fs::symlink_status(path, reported_by_writing));
}

bool is_file(const fs::path& path) {
  std::error_code reported_by_writing;
  return fs::is_regular_file(path, reported_by_writing);
}

bool is_input(const fs::path& path, const archive::Stack& inputs) {
  const archive::Resource* const loose = inputs.find(path.filename().string());
  return (loose != nullptr && is_same_file(path, fs::path(loose->origin) / loose->path)) ||
         std::ranges::any_of(project::files_of(inputs), std::bind_front(is_same_file, path));
}

}  // namespace

void check_output(const fs::path& path, bool replace, const archive::Stack& inputs) {
  if (!is_taken(path)) return;
  if (is_input(path, inputs)) {
    throw InputError(path.string(), "is one of the inputs; choose another place for the output");
  }
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) throw InputError(path.string(), "is a folder");
  if (!replace) throw InputError(path.string(), "exists", Remedy::replace_output);
}

Outputs::~Outputs() {
  files_.clear();
  std::error_code ignored;
  for (auto path = made_.rbegin(); path != made_.rend(); ++path) fs::remove(*path, ignored);
}

PendingFile& Outputs::open(const fs::path& path, FileKind kind) {
  return start(path, kind, replace_);
}

PendingFile& Outputs::start(const fs::path& path, FileKind kind, bool replace) {
  check_output(path, replace, inputs_);
  check_replaceable(path, kind, side_inputs_);
  const std::scoped_lock lock(mutex_);
  if (!paths_.insert(path.lexically_normal()).second) {
    throw InputError(path.string(), "is named for two outputs");
  }
  make_folder(path.parent_path());
  return files_.emplace_back(path);
}

void Outputs::add(const fs::path& path, std::span<const Blob> pieces) {
  PendingFile& file = open(path, kind_of(pieces));
  for (const Blob& piece : pieces) file.write(piece.text());
  file.close();
}

void Outputs::add_shared(const fs::path& path, const Blob& data) {
  if (is_file(path) && !is_input(path, inputs_)) {
    if (read_file(path).text() == data.text()) return;
    if (!replace_) {
      throw InputError(path.string(),
                       "exists with other pictures, which other maps may need. Choose another "
                       "texture folder, or replace it",
                       Remedy::replace_output);
    }
  }
  add(path, std::span(&data, 1));
}

void Outputs::add_to_text(const fs::path& path, const std::function<void(std::string&)>& extend) {
  std::string text(is_file(path) ? read_file(path).text() : "");
  const std::string old = text;
  extend(text);
  if (text == old) return;
  PendingFile& file = start(path, FileKind::text, true);
  file.write(text);
  file.close();
}

void Outputs::commit() {
  for (const fs::path& path : paths_) {
    if (!is_taken(path)) made_.push_back(path);
  }
  for (PendingFile& file : files_) file.commit();
  made_.clear();
}

void Outputs::make_folder(const fs::path& folder) {
  if (folder.empty() || is_taken(folder) || folder == folder.parent_path()) return;
  make_folder(folder.parent_path());
  std::error_code error;
  if (fs::create_directory(folder, error)) made_.push_back(folder);
  if (error) throw InputError(folder.string(), "cannot be made: " + error.message());
}

}  // namespace sectorkit::convert
