#pragma once

#include <map>
#include <vector>

#include "doom/map/level.hpp"
#include "reject/effects/options.hpp"

namespace sectorkit::reject {

/// Numbers of sectors or linedefs, rising, each once.
using Numbers = std::vector<std::uint32_t>;

/// Holds the lists of options against a level. Throws OptionsError for what the level lacks.
class ListReader {
 public:
  /// How many numbers the lists of one level may stand for, all told.
  static constexpr std::size_t max_total = 4'000'000;

  explicit ListReader(const doom::Level& level) : level_(level) {}

  [[nodiscard]] Numbers sectors(const Option& option, std::size_t list = 0);
  /// Linedefs, each of which must lie between two different sectors.
  [[nodiscard]] Numbers borders(const Option& option, std::size_t list = 0);
  /// Counts this many more numbers against `max_total`.
  void count(std::size_t numbers, const Origin& origin);

 private:
  using ByTag = std::multimap<int, std::uint32_t>;

  template <class Record>
  Numbers expand(const std::vector<Record>& records, std::string_view noun, ByTag& by_tag,
                 const List& list, const Origin& origin);
  [[nodiscard]] bool is_border(std::size_t line) const;

  const doom::Level& level_;
  ByTag sectors_by_tag_;
  ByTag lines_by_tag_;
  std::size_t total_ = 0;
};

}  // namespace sectorkit::reject
