#include "io/output_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>

#include "io/folder_lock.hpp"
#include "io/pending_file.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit {
namespace {

namespace fs = std::filesystem;

File open_old(const fs::path& path) {
  File file = open_file(path, OpenMode::read);
  if (file) return file;
  throw InputError(path.string(), "cannot be read, so it is not replaced: " +
                                      std::generic_category().message(errno));
}

std::string read_next(const File& file, std::size_t most) {
  std::string bytes(most, '\0');
  bytes.resize(std::fread(bytes.data(), 1, most, file.get()));
  return bytes;
}

bool holds(const fs::path& path, std::string_view rest) {
  constexpr std::size_t chunk_size = std::size_t{1} << 16;
  const File file = open_old(path);
  for (std::string chunk; !(chunk = read_next(file, chunk_size)).empty();) {
    if (!rest.starts_with(chunk)) return false;
    rest.remove_prefix(chunk.size());
  }
  return rest.empty();
}

}  // namespace

void check_replaceable(const fs::path& path, FileKind kind, Paths inputs) {
  if (std::error_code reported_by_writing; !fs::is_regular_file(path, reported_by_writing)) return;
  if (std::ranges::any_of(inputs, [&](const auto& input) { return is_same_file(path, input); })) {
    throw InputError(path.string(), "is one of the inputs; choose another place for the output");
  }
  check_writable(path);
  const Blob head = Blob::own(read_next(open_old(path), telling_bytes));
  const FileKind old = kind_of({&head, 1});
  if (head.empty() || old == kind || (kind == FileKind::text && old > kind)) return;
  throw InputError(path.string(),
                   fmt::format("is {}, and the output is {}; remove it, or choose another place",
                               describe(old), describe(kind)));
}

void write_output(const fs::path& path, std::span<const Blob> pieces, Paths inputs,
                  Durability durability) {
  check_replaceable(path, kind_of(pieces), inputs);
  replace_file(path, pieces, durability);
}

void check_updatable(const fs::path& path, const Blob& as_read) {
  check_writable(path);
  // The time alone is too coarse on some disks. It catches a save during the comparison.
  std::error_code is_gone;
  const fs::file_time_type written = fs::last_write_time(path, is_gone);
  if (!is_gone && holds(path, as_read.text()) && fs::last_write_time(path, is_gone) == written) {
    return;
  }
  throw InputError(path.string(),
                   "was changed by another program meanwhile, and is left so; run this again");
}

void update_file(const fs::path& path, const Blob& as_read, std::span<const Blob> pieces) {
  PendingFile file(path);
  for (const Blob& piece : pieces) file.write(piece.text());
  file.close(Durability::survives_power_loss);
  const FolderLock lock(follow_links(path).parent_path());
  check_updatable(path, as_read);
  file.commit();
}

}  // namespace sectorkit
