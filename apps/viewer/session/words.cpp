#include "viewer/session/words.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "sectorkit/error.hpp"

namespace sectorkit::viewer {

bool Words::accept(std::string_view word) {
  if (next() != word) return false;
  rest_.remove_prefix(std::min(rest_.size(), word.size() + 1));
  return true;
}

double Words::number() {
  constexpr double largest = 1e9;
  const std::string_view word = next();
  double value = 0;
  const auto result = std::from_chars(word.data(), word.data() + word.size(), value);
  const bool is_whole_word = result.ec == std::errc() && result.ptr == word.data() + word.size();
  if (!is_whole_word || !(std::abs(value) <= largest)) refuse();
  accept(word);
  return value;
}

std::uint32_t Words::below(std::size_t count) {
  const Words before = *this;
  const double value = number();
  if (value < 0 || value >= static_cast<double>(count) || value != std::floor(value)) {
    before.refuse();
  }
  return static_cast<std::uint32_t>(value);
}

void Words::refuse() const {
  throw InputError(
      "request", at_end() ? "ends too soon" : "cannot have \"" + std::string(next()) + "\" there");
}

}  // namespace sectorkit::viewer
