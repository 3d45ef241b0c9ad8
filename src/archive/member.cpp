#include "archive/member.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace sectorkit::archive {

Lump cut_member(const Blob& file, const DirectoryEntry& entry, const std::string& where) {
  // Some packers pad names with spaces.
  std::string name = to_upper(entry.name.substr(0, entry.name.find_last_not_of(' ') + 1));
  if (entry.size == 0) return {std::move(name), {}};
  if (entry.offset > file.size() || entry.size > file.size() - entry.offset) {
    throw InputError(where, fmt::format("entry {} ({}) lies past the end of the file, which is "
                                        "damaged or cut short",
                                        entry.index, name));
  }
  return {std::move(name), file.slice(entry.offset, entry.size)};
}

bool is_companion(std::string_view path) {
  return path.starts_with("__MACOSX/") || path.substr(path.rfind('/') + 1).starts_with("._");
}

}  // namespace sectorkit::archive
