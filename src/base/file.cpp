#include "base/file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>

#include "base/error.hpp"

namespace sectorkit {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

void check(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category());
}

File open(const fs::path& path, const char* mode) {
  File file(std::fopen(path.string().c_str(), mode));
  check(file != nullptr);
  return file;
}

void write(File file, std::span<const Blob> pieces, Durability durability) {
  for (const Blob& piece : pieces) {
    check(piece.empty() || std::fwrite(piece.bytes().data(), piece.size(), 1, file.get()) == 1);
  }
  check(std::fflush(file.get()) == 0);
  if (durability == Durability::survives_power_loss) check(fsync(fileno(file.get())) == 0);
  check(std::fclose(file.release()) == 0);
}

}  // namespace

Blob read_file(const fs::path& path) try {
  const std::uintmax_t size = fs::file_size(path);
  if (size > max_file_size) throw InputError(path.string(), "is larger than the limit of 2 GiB");
  const std::shared_ptr<std::uint8_t[]> bytes =
      std::make_unique_for_overwrite<std::uint8_t[]>(size);
  const File file = open(path, "rb");
  const std::size_t count = std::fread(bytes.get(), 1, size, file.get());
  check(std::ferror(file.get()) == 0);
  return {bytes, {bytes.get(), count}};
} catch (const std::system_error& error) {
  throw InputError(path.string(), "cannot be read: " + error.code().message());
}

void replace_file(const fs::path& path, std::span<const Blob> pieces, Durability durability) {
  fs::path temporary;
  try {
    const fs::file_status old = fs::status(path);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
      // A device or a pipe must not be renamed away.
      return write(open(path, "wb"), pieces, Durability::survives_kill);
    }
    const fs::path target = fs::weakly_canonical(fs::absolute(path));
    temporary = target.parent_path() / fmt::format(".sectorkit-{:08x}.tmp", std::random_device()());
    File file = open(temporary, "wbx");
    if (fs::exists(old)) fs::permissions(temporary, old.permissions());
    write(std::move(file), pieces, durability);
    fs::rename(temporary, target);
  } catch (const std::system_error& error) {
    std::error_code ignored;
    fs::remove(temporary, ignored);
    throw InputError(path.string(), "cannot be written: " + error.code().message());
  }
}

bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code either_is_missing;
  return fs::equivalent(a, b, either_is_missing);
}

}  // namespace sectorkit
