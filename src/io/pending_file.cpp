#include "io/pending_file.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <random>

#include "sectorkit/error.hpp"

namespace sectorkit {
namespace {

namespace fs = std::filesystem;

fs::path new_name_beside(const fs::path& target) {
  std::random_device random;
  return target.parent_path() / fmt::format(".sectorkit-{:08x}{:08x}.tmp", random(), random());
}

}  // namespace

void check_writable(const fs::path& path) {
  if (is_read_only(path)) throw InputError(path.string(), "cannot be written: it is read-only");
}

PendingFile::PendingFile(fs::path path) : path_(std::move(path)) {
  try {
    const fs::file_status old = fs::status(path_);
    if (is_device_name(path_) || (fs::exists(old) && !fs::is_regular_file(old))) {
      // A device or a pipe must not be renamed away.
      file_ = open_file(path_, OpenMode::write);
      check(file_ != nullptr);
      return;
    }
    check_writable(path_);
    target_ = follow_links(path_);
    file_ = open_unnamed_file(target_.parent_path());
    if (!file_) {
      draft_ = new_name_beside(target_);
      file_ = open_file(draft_, OpenMode::create);
      check(file_ != nullptr);
    }
    if (fs::exists(old)) give_permissions(file_, old.permissions());
  } catch (const fs::filesystem_error& error) {
    fail(error.code());
  }
}

PendingFile::PendingFile(PendingFile&& other) noexcept
    : path_(std::move(other.path_)),
      target_(std::move(other.target_)),
      draft_(std::exchange(other.draft_, {})),
      file_(std::move(other.file_)) {}

PendingFile::~PendingFile() {
  // Windows removes no file that is open.
  file_.reset();
  std::error_code ignored;
  if (!draft_.empty()) fs::remove(draft_, ignored);
}

void PendingFile::write(std::string_view bytes) {
  check(bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file_.get()) == 1);
}

void PendingFile::close(Durability durability) {
  check(std::fflush(file_.get()) == 0);
  if (!target_.empty()) {
    if (durability == Durability::survives_power_loss) check(wait_for_disk(file_));
    if (draft_.empty()) {
      draft_ = new_name_beside(target_);
      check(give_name(file_, draft_));
    }
  }
  check(std::fclose(file_.release()) == 0);
}

void PendingFile::commit() {
  if (file_) close();
  if (draft_.empty()) return;
  std::error_code error;
  fs::rename(draft_, target_, error);
  if (error) fail(error);
  draft_.clear();
}

void PendingFile::check(bool succeeded) const {
  if (!succeeded) fail({errno, std::generic_category()});
}

void PendingFile::fail(std::error_code cause) const {
  throw InputError(path_.string(), "cannot be written: " + cause.message());
}

}  // namespace sectorkit
