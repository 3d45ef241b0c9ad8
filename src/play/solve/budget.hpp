#pragma once

#include <cstddef>
#include <cstdint>

namespace sectorkit::solve {

/// Ends a search that has passed one of its limits.
struct TooLarge {};

/// Counts the work of a search, so that its end does not depend on the machine.
class Budget {
 public:
  /// A unit is about one move of one exploration.
  static constexpr std::int64_t of_a_search = 10'000'000;

  explicit Budget(std::int64_t units) : left_(units) {}

  /// Throws TooLarge once it is used up.
  void spend(std::size_t units) {
    left_ -= static_cast<std::int64_t>(units);
    if (left_ < 0) throw TooLarge{};
  }

 private:
  std::int64_t left_;
};

}  // namespace sectorkit::solve
