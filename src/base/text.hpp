#pragma once

#include <string>
#include <string_view>

namespace sectorkit {

/// Letter case here is ASCII's, as in the engines.
[[nodiscard]] constexpr char to_upper(char c) {
  return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}
[[nodiscard]] std::string to_upper(std::string_view text);
[[nodiscard]] std::string to_lower(std::string_view text);

/// Equal but for letter case.
[[nodiscard]] constexpr bool same_name(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (to_upper(a[i]) != to_upper(b[i])) return false;
  }
  return true;
}

/// Editors on Windows put one before UTF-8 text.
[[nodiscard]] constexpr std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

/// Matches `*` and `?`, in any letter case.
[[nodiscard]] bool matches_mask(std::string_view name, std::string_view mask);

/// Replaces control characters, so that a name from a file cannot steer a terminal.
[[nodiscard]] std::string printable(std::string_view text);

/// `text` with each `from`, which is not empty, changed to `to`.
[[nodiscard]] std::string replace_all(std::string_view text, std::string_view from,
                                      std::string_view to);

/// "1 sector", "2 sectors".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

}  // namespace sectorkit
