#include "archive/pak.hpp"

#include "archive/wad/member.hpp"
#include "base/byte_reader.hpp"

namespace sectorkit::archive {

bool is_pak(const Blob& file) { return file.text().starts_with("PACK"); }

std::vector<Lump> read_pak(const Blob& file, const std::string& where) {
  constexpr std::size_t entry_size = 64;
  ByteReader directory(file, where + ", directory");
  directory.skip(4);
  const std::uint32_t start = directory.u32le();
  const std::uint32_t size = directory.u32le();
  directory.seek(start);
  std::vector<Lump> files(directory.expect(size / entry_size, entry_size));
  for (Lump& member : files) {
    member = cut_member(file, {directory.name(56), directory.u32le(), directory.u32le()});
  }
  return files;
}

}  // namespace sectorkit::archive
