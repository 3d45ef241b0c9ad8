#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace sectorkit {

/// Takes a number off the front of `text`, as std::from_chars reads it. `format` is that function's
/// base or format. Leaves `text` alone if there is none, or if T cannot hold it.
template <class T, class... Format>
std::optional<T> take_number(std::string_view& text, Format... format) {
  T value{};
  const auto [end, error] =
      std::from_chars(text.data(), text.data() + text.size(), value, format...);
  if (error != std::errc()) return std::nullopt;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return value;
}

/// The number that `text` starts with, if any.
template <class T>
[[nodiscard]] std::optional<T> leading_number(std::string_view text) {
  return take_number<T>(text);
}

/// The number that is all of `text`, if it is one.
template <class T, class... Format>
[[nodiscard]] std::optional<T> parse_number(std::string_view text, Format... format) {
  const std::optional<T> value = take_number<T>(text, format...);
  return text.empty() ? value : std::nullopt;
}

}  // namespace sectorkit
