#include "convert/brushes/number_text.hpp"

#include <charconv>

namespace sectorkit::convert {
namespace {

constexpr int usual_decimals = 6;

/// Formats two whole numbers, which is several times as fast as formatting a double.
char* write_number(char* out, double value, int decimals) {
  constexpr double largest = 1e10;
  const double size = std::abs(value) < largest ? std::abs(value) : largest;
  auto whole = static_cast<std::int64_t>(size);
  std::int64_t one = 1;
  std::int64_t fraction = 0;
  if (const double rest = size - static_cast<double>(whole); rest != 0) {
    for (int i = 0; i < decimals; ++i) one *= 10;
    fraction = std::llround(rest * static_cast<double>(one));
    whole += fraction / one;
    fraction %= one;
  }
  if (value < 0 && whole + fraction != 0) *out++ = '-';
  constexpr int most_digits = 11;
  out = std::to_chars(out, out + most_digits, whole).ptr;
  if (fraction == 0) return out;
  // The leading 1 keeps the zeros behind the point, and then becomes the point.
  char* end = std::to_chars(out, out + most_digits, one + fraction).ptr;
  *out = '.';
  while (end[-1] == '0') --end;
  return end;
}

}  // namespace

std::string number_text(double value) {
  std::array<char, NumberWriter::max_size> text{};
  return {text.data(), write_number(text.data(), value, usual_decimals)};
}

std::string place_text(geometry::Vec3 place) {
  return number_text(place.x) + ' ' + number_text(place.y) + ' ' + number_text(place.z);
}

void NumberWriter::learn(Known& known, double value) const {
  char* const text = known.text.data();
  known.bits = std::bit_cast<std::uint64_t>(value);
  known.size = write_number(text + 1, value, decimals_) - text;
}

}  // namespace sectorkit::convert
