#include "io/file.hpp"

#include <cerrno>
#include <system_error>

#include "io/file_system.hpp"
#include "io/pending_file.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit {

namespace fs = std::filesystem;

Blob read_file(const fs::path& path) try {
  const std::uintmax_t size = fs::file_size(path);
  if (size > max_file_size) throw InputError(path.string(), "is larger than the limit of 2 GiB");
  const std::shared_ptr<std::uint8_t[]> bytes =
      std::make_unique_for_overwrite<std::uint8_t[]>(size);
  prepare_to_fill(bytes.get(), size);
  const File file = open_file(path, OpenMode::read);
  if (!file) throw std::system_error(errno, std::generic_category());
  const std::size_t count = std::fread(bytes.get(), 1, size, file.get());
  if (std::ferror(file.get()) != 0) throw std::system_error(errno, std::generic_category());
  return {bytes, {bytes.get(), count}};
} catch (const std::system_error& error) {
  throw InputError(path.string(), "cannot be read: " + error.code().message());
}

void replace_file(const fs::path& path, std::span<const Blob> pieces, Durability durability) {
  PendingFile file(path);
  for (const Blob& piece : pieces) file.write(piece.text());
  file.close(durability);
  file.commit();
}

bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code either_is_missing;
  return fs::equivalent(a, b, either_is_missing);
}

}  // namespace sectorkit
