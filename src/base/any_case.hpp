#pragma once

#include <filesystem>

namespace sectorkit {

/// The file that `path` would name on DOS or Windows, where letter case does not count. An exact
/// match comes first. If there is none at all, `path` itself. Throws InputError if there are
/// several.
[[nodiscard]] std::filesystem::path in_any_case(const std::filesystem::path& path);

}  // namespace sectorkit
