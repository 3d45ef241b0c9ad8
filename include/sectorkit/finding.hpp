#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sectorkit::check {

enum class Severity : std::uint8_t {
  error,    ///< The level crashes an engine, or plays wrongly.
  warning,  ///< Most likely not what the mapper meant.
  info,     ///< Often meant, and worth knowing when it is not.
};

[[nodiscard]] constexpr std::string_view name_of(Severity severity) {
  constexpr std::string_view names[] = {"error", "warning", "info"};
  return names[static_cast<int>(severity)];
}

struct Finding {
  Severity severity = Severity::warning;
  std::string code;  ///< Stable, as in "tag-no-sector". docs/mapping/check.md lists them all.
  std::string message;
  std::optional<std::uint32_t> line;
  std::optional<std::uint32_t> sector;
  std::optional<std::uint32_t> thing;
  /// Where to look, in map units. None for what concerns the whole level.
  std::optional<std::array<double, 2>> position;
};

/// Accepts the findings that have its code, and agree with whatever else it names.
struct Waiver {
  std::string code;
  std::string level;  ///< A mask, with * and ?.
  std::optional<std::uint32_t> line;
  std::optional<std::uint32_t> sector;
  std::optional<std::uint32_t> thing;
};

}  // namespace sectorkit::check
