#include "archive/wad/member.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace sectorkit::archive {

Lump cut_member(const Blob& file, const DirectoryEntry& entry) {
  // Some packers pad names with spaces.
  std::string name = to_upper(entry.name.substr(0, entry.name.find_last_not_of(' ') + 1));
  const std::size_t offset = std::min(entry.offset, file.size());
  const std::size_t size = std::min(entry.size, file.size() - offset);
  return {std::move(name), file.slice(offset, size), size < entry.size};
}

std::string past_the_end(std::string_view name) {
  return printable(name) + " lies past the end of the file, which is damaged or cut short";
}

bool names_plain_archive(std::string_view path) {
  constexpr std::array masks{"*.pak", "*.grp", "*.rff", "*.gob", "stuff.dat"};
  const std::string_view name = path.substr(path.find_last_of("/\\") + 1);
  return std::ranges::any_of(masks, [&](const char* mask) { return matches_mask(name, mask); });
}

bool is_companion(std::string_view path) {
  return path.starts_with("__MACOSX/") || path.substr(path.rfind('/') + 1).starts_with("._");
}

}  // namespace sectorkit::archive
