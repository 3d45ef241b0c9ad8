#include "viewer/session/words.hpp"

#include <algorithm>
#include <cmath>

#include "base/number.hpp"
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
  const std::optional<double> value = parse_number<double>(word);
  if (!value || !(std::abs(*value) <= largest)) refuse();
  accept(word);
  return *value;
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
