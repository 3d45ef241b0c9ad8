#pragma once

#include <charconv>
#include <cmath>
#include <cstdint>
#include <string>

#include "geometry/vector.hpp"

namespace sectorkit::convert {

inline constexpr std::size_t max_number_size = 32;

/// Writes a number with at most six decimals, and no needless ones; returns its end. A map is
/// millions of these, and this is several times as fast as formatting a double.
inline char* write_number(char* out, double value) {
  if (value == 0) {
    *out = '0';
    return out + 1;
  }
  constexpr double largest = 1e12;
  const double size = std::abs(value) < largest ? std::abs(value) : largest;
  if (const auto whole = static_cast<std::int64_t>(size);
      static_cast<double>(whole) == size && whole < 1'000'000) {
    if (value < 0) *out++ = '-';
    return std::to_chars(out, out + 6, static_cast<std::uint32_t>(whole)).ptr;
  }
  const std::uint64_t millionths = std::llround(size * 1e6);
  if (value < 0 && millionths != 0) *out++ = '-';
  out = std::to_chars(out, out + 20, millionths / 1'000'000).ptr;
  const auto fraction = static_cast<std::uint32_t>(millionths % 1'000'000);
  if (fraction == 0) return out;
  char* end = std::to_chars(out, out + 7, 1'000'000 + fraction).ptr;
  *out = '.';
  while (end[-1] == '0') --end;
  return end;
}

[[nodiscard]] inline std::string number_text(double value) {
  char text[max_number_size];
  return {text, write_number(text, value)};
}

[[nodiscard]] inline std::string place_text(geometry::Vec3 place) {
  return number_text(place.x) + ' ' + number_text(place.y) + ' ' + number_text(place.z);
}

}  // namespace sectorkit::convert
