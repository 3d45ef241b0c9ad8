#include "archive/grp.hpp"

#include "archive/wad/member.hpp"
#include "base/byte_reader.hpp"

namespace sectorkit::archive {
namespace {

constexpr std::string_view signature = "KenSilverman";
constexpr std::size_t grp_entry_size = 16;

}  // namespace

bool is_grp(const Blob& file) { return file.text().starts_with(signature); }

std::vector<Lump> read_grp(const Blob& file, const std::string& where) {
  ByteReader directory(file, where + ", directory");
  directory.skip(signature.size());
  const std::size_t count = directory.expect(directory.u32le(), grp_entry_size);
  std::size_t offset = directory.position() + count * grp_entry_size;
  std::vector<Lump> members;
  for (std::size_t i = 0; i < count; ++i) {
    const DirectoryEntry entry{directory.name(12), offset, directory.u32le()};
    members.push_back(cut_member(file, entry));
    offset += entry.size;
  }
  return members;
}

}  // namespace sectorkit::archive
