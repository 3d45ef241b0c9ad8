#include "archive/zip.hpp"

#include <zip.h>
#include <zlib.h>

#include <cstdlib>
#include <cstring>
#include <deque>
#include <mutex>

#include "archive/deflate.hpp"
#include "archive/lzma.hpp"
#include "archive/wad/member.hpp"
#include "base/text.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::archive {
namespace {

/// For all the archives in a ZIP together, since they are unpacked at once.
constexpr std::uint64_t max_size_of_archives = std::uint64_t{2} << 30;

[[noreturn]] void fail_to_unpack(const std::string& where) {
  throw InputError(where, "is damaged: it does not unpack to its stated size and checksum");
}

/// An entry's new contents, which libzip copies as they are. Its own packing is many times slower.
class PackedSource {
 public:
  explicit PackedSource(std::span<const Blob> pieces) : data_(deflate(pieces)) {}

  /// This must outlive `archive`.
  [[nodiscard]] zip_source_t* open_in(zip_t* archive) {
    return zip_source_function(
        archive,
        [](void* self, void* buffer, zip_uint64_t size, zip_source_cmd_t command) {
          return static_cast<PackedSource*>(self)->answer(command, buffer, size);
        },
        this);
  }

 private:
  zip_int64_t answer(zip_source_cmd_t command, void* buffer, std::size_t size) {
    if (command == ZIP_SOURCE_SUPPORTS) return ZIP_SOURCE_SUPPORTS_READABLE;
    if (command == ZIP_SOURCE_OPEN) rest_ = data_.stream.text();
    if (command == ZIP_SOURCE_READ) {
      size = rest_.copy(static_cast<char*>(buffer), size);
      rest_.remove_prefix(size);
      return static_cast<zip_int64_t>(size);
    }
    if (command == ZIP_SOURCE_STAT) {
      zip_stat_t& status = *static_cast<zip_stat_t*>(buffer);
      status.valid |= ZIP_STAT_SIZE | ZIP_STAT_COMP_SIZE | ZIP_STAT_CRC | ZIP_STAT_COMP_METHOD;
      status.size = data_.size;
      status.comp_size = data_.stream.size();
      status.crc = data_.crc;
      status.comp_method = ZIP_CM_DEFLATE;
    }
    return 0;
  }

  Deflated data_;
  std::string_view rest_;
};

zip_source_t* plain_source(zip_t* archive, std::span<const Blob> pieces) {
  std::vector<zip_buffer_fragment_t> fragments;
  for (const Blob& piece : pieces) {
    // libzip only reads the fragments of a source that it copies from.
    auto* const bytes = const_cast<std::uint8_t*>(piece.bytes().data());
    if (!piece.empty()) fragments.push_back({bytes, piece.size()});
  }
  return zip_source_buffer_fragment(archive, fragments.data(), fragments.size(), 0);
}

/// For an archive that is to be written. When libzip keeps the unchanged start of a buffer, it
/// later frees that buffer, even one that it was only lent.
zip_source_t* source_of_copy(const Blob& file) {
  void* const copy = std::malloc(file.size());
  if (copy == nullptr) return nullptr;
  std::memcpy(copy, file.bytes().data(), file.size());
  zip_source_t* const source = zip_source_buffer_create(copy, file.size(), 1, nullptr);
  if (source == nullptr) std::free(copy);
  return source;
}

}  // namespace

struct Zip::Handle {
  Handle(zip_source_t* file, const std::string& where) : source(file, zip_source_free) {
    if (!source) throw std::bad_alloc();
    zip_error_t error;
    zip_error_init(&error);
    archive.reset(zip_open_from_source(source.get(), 0, &error));
    const std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    if (!archive) throw InputError(where, "is a damaged or cut-short ZIP archive: " + cause);
    zip_source_keep(source.get());
  }

  void check(bool succeeded, const std::string& where) const {
    if (!succeeded) throw InputError(where, zip_strerror(archive.get()));
  }

  [[nodiscard]] zip_stat_t status_of(std::size_t index, const std::string& where) {
    const std::lock_guard lock(mutex);
    zip_stat_t status;
    check(zip_stat_index(archive.get(), index, 0, &status) == 0, where);
    return status;
  }

  /// An entry's bytes, of which there must be `size`.
  [[nodiscard]] Blob read(std::size_t index, zip_flags_t flags, std::uint64_t size,
                          const std::string& where) {
    const std::lock_guard lock(mutex);
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> entry(
        zip_fopen_index(archive.get(), index, flags), zip_fclose);
    check(entry != nullptr, where);

    // One byte more reaches the checksum, and shows up an entry that lies about its size.
    const std::shared_ptr<std::uint8_t[]> bytes =
        std::make_unique_for_overwrite<std::uint8_t[]>(size + 1);
    if (zip_fread(entry.get(), bytes.get(), size + 1) != static_cast<zip_int64_t>(size) ||
        zip_fread(entry.get(), bytes.get() + size, 1) != 0) {
      fail_to_unpack(where);
    }
    return {bytes, {bytes.get(), size}};
  }

  std::unique_ptr<zip_source_t, decltype(&zip_source_free)> source;
  std::unique_ptr<zip_t, decltype(&zip_discard)> archive{nullptr, zip_discard};
  std::mutex mutex;
};

bool Zip::has_signature(const Blob& file) {
  return file.text().starts_with("PK\3\4") || file.text().starts_with("PK\5\6");
}

Zip::Zip(Blob file, std::string where)
    : file_(std::move(file)),
      where_(std::move(where)),
      handle_(std::make_shared<Handle>(
          zip_source_buffer_create(file_.bytes().data(), file_.size(), 0, nullptr), where_)) {
  names_.resize(zip_get_num_entries(handle_->archive.get(), 0));
  std::uint64_t size_of_archives = 0;
  for (std::size_t i = 0; i < names_.size(); ++i) {
    const char* name = zip_get_name(handle_->archive.get(), i, 0);
    handle_->check(name != nullptr, where_);
    names_[i] = name;
    // An entry that is past the limit by itself is refused unread.
    if ((matches_mask(name, "*.wad") || names_plain_archive(name)) &&
        stated_size(i) <= max_inflated_size) {
      size_of_archives += stated_size(i);
    }
  }
  check_inflated_size(size_of_archives, where_, max_size_of_archives);
}

std::uint64_t Zip::stated_size(std::size_t index) const {
  return handle_->status_of(index, where_).size;
}

Blob Zip::read(std::size_t index, std::uint64_t limit) const {
  const std::string where = where_ + ", " + names_[index];
  const zip_stat_t status = handle_->status_of(index, where_);
  check_inflated_size(status.size, where, limit);
  // Whether libzip can unpack these two depends on its release, and on how it was built.
  const auto unpack = status.comp_method == ZIP_CM_LZMA ? unpack_lzma
                      : status.comp_method == ZIP_CM_XZ ? unpack_xz
                                                        : nullptr;
  if (unpack == nullptr) return handle_->read(index, 0, status.size, where);

  if (status.comp_size > file_.size()) fail_to_unpack(where);
  const Blob packed = handle_->read(index, ZIP_FL_COMPRESSED, status.comp_size, where);
  const std::shared_ptr<std::uint8_t[]> bytes =
      std::make_unique_for_overwrite<std::uint8_t[]>(status.size);
  if (!unpack(packed.bytes(), {bytes.get(), status.size}) ||
      crc32_z(0, bytes.get(), status.size) != status.crc) {
    fail_to_unpack(where);
  }
  return {bytes, {bytes.get(), status.size}};
}

Blob Zip::edited(const std::map<std::size_t, std::vector<Blob>>& contents) const {
  std::deque<PackedSource> packed;
  Handle copy(source_of_copy(file_), where_);
  zip_t* const archive = copy.archive.get();
  for (const auto& [index, pieces] : contents) {
    zip_stat_t old;
    copy.check(zip_stat_index(archive, index, 0, &old) == 0, where_);
    const bool is_stored = old.comp_method == ZIP_CM_STORE;
    zip_source_t* const source =
        is_stored ? plain_source(archive, pieces) : packed.emplace_back(pieces).open_in(archive);
    copy.check(source != nullptr && zip_file_replace(archive, index, source, 0) == 0, where_);
    const int method = is_stored ? ZIP_CM_STORE : ZIP_CM_DEFLATE;
    copy.check(zip_set_file_compression(archive, index, method, 0) == 0, where_);
    copy.check(zip_file_set_mtime(archive, index, old.mtime, 0) == 0, where_);
  }
  copy.check(zip_close(archive) == 0, where_);
  std::ignore = copy.archive.release();

  zip_stat_t status;
  zip_source_t* const result = copy.source.get();
  if (zip_source_stat(result, &status) != 0 || zip_source_open(result) != 0) throw std::bad_alloc();
  std::string bytes(status.size, '\0');
  bytes.resize(zip_source_read(result, bytes.data(), bytes.size()));
  zip_source_close(result);
  return Blob::own(std::move(bytes));
}

}  // namespace sectorkit::archive
