#pragma once

#include <algorithm>

namespace sectorkit {

/// The numbers from `least` to `most`, both included. It is empty if they are the wrong way round.
template <class T>
struct Interval {
  T least;
  T most;

  constexpr Interval(T from, T to) : least(from), most(to) {}

  [[nodiscard]] constexpr bool is_fixed() const { return least == most; }
  [[nodiscard]] constexpr bool contains(double value) const {
    return least <= value && value <= most;
  }
  [[nodiscard]] constexpr bool meets(Interval other) const {
    return least <= other.most && other.least <= most;
  }
  bool operator==(const Interval&) const = default;

  [[nodiscard]] friend constexpr Interval hull(Interval a, Interval b) {
    return {std::min(a.least, b.least), std::max(a.most, b.most)};
  }
};

}  // namespace sectorkit
