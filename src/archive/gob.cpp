#include "archive/gob.hpp"

#include "archive/wad/member.hpp"
#include "base/byte_reader.hpp"

namespace sectorkit::archive {

bool is_gob(const Blob& file) { return file.text().starts_with("GOB\n"); }

std::vector<Lump> read_gob(const Blob& file, const std::string& where) {
  constexpr std::size_t entry_size = 21;
  ByteReader directory(file, where + ", directory");
  directory.skip(4);
  directory.seek(directory.u32le());
  const std::size_t count = directory.expect(directory.u32le(), entry_size);
  std::vector<Lump> members;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t offset = directory.u32le();
    const std::size_t size = directory.u32le();
    members.push_back(cut_member(file, {directory.name(13), offset, size}));
  }
  return members;
}

}  // namespace sectorkit::archive
