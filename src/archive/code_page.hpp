#pragma once

#include <string>
#include <string_view>

namespace sectorkit::archive {

/// A name in UTF-8. One that is not that already, or has control characters other than white space,
/// is taken for code page 437, the IBM PC's.
[[nodiscard]] std::string from_utf8_or_cp437(std::string_view name);

}  // namespace sectorkit::archive
