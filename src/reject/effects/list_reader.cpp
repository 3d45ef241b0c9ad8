#include "reject/effects/list_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doom/map/ids.hpp"

namespace sectorkit::reject {
namespace {

std::string hint_at_tag(const std::multimap<int, std::uint32_t>& by_tag, int wanted) {
  if (by_tag.empty()) return {};
  const auto nearest = std::ranges::min_element(
      by_tag, {}, [&](const auto& entry) { return std::abs(std::int64_t{entry.first} - wanted); });
  return fmt::format("; the nearest is tag:{}", nearest->first);
}

}  // namespace

template <class Record>
Numbers ListReader::expand(const std::vector<Record>& records, std::string_view noun, ByTag& by_tag,
                           const List& list, const Origin& origin) {
  const std::string& name = level_.source.name;
  if (by_tag.empty() && std::ranges::any_of(list, &ListItem::is_tag)) {
    for (std::uint32_t i = 0; i < records.size(); ++i) {
      for (const int id : doom::ids_of(level_, records[i])) {
        if (id != 0) by_tag.emplace(id, i);
      }
    }
  }
  Numbers numbers;
  for (const ListItem& item : list) {
    const std::size_t before = numbers.size();
    if (item.is_tag) {
      const auto end = by_tag.upper_bound(item.last);
      for (auto at = by_tag.lower_bound(item.first); at != end; ++at) numbers.push_back(at->second);
      if (numbers.size() == before) {
        throw OptionsError(origin, fmt::format("{} has no {} with tag {}{}", name, noun, item.first,
                                               hint_at_tag(by_tag, item.first)));
      }
    } else if (std::cmp_less(item.last, records.size())) {
      for (int number = item.first; number <= item.last; ++number) numbers.push_back(number);
    } else {
      throw OptionsError(origin, fmt::format("{} {} is out of range; the last in {} is {}", noun,
                                             item.last, name, std::ssize(records) - 1));
    }
    count(numbers.size() - before, origin);
  }
  std::ranges::sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  return numbers;
}

void ListReader::count(std::size_t numbers, const Origin& origin) {
  total_ += numbers;
  if (total_ <= max_total) return;
  throw OptionsError(origin, fmt::format("the lists pass the limit of {} numbers", max_total));
}

Numbers ListReader::sectors(const Option& option, std::size_t list) {
  return expand(level_.sectors, "sector", sectors_by_tag_, option.lists[list], option.origin);
}

Numbers ListReader::borders(const Option& option, std::size_t list) {
  Numbers lines =
      expand(level_.linedefs, "linedef", lines_by_tag_, option.lists[list], option.origin);
  for (const std::uint32_t line : lines) {
    if (is_border(line)) continue;
    const doom::Linedef& linedef = level_.linedefs[line];
    std::string cause = fmt::format(
        "linedef {} of {} is no border between sectors: it {}", line, level_.source.name,
        linedef.front == no_index || linedef.back == no_index
            ? "is one-sided"
            : fmt::format("lies within sector {}", level_.sector_of(linedef.front)));
    for (std::size_t step = 1; step < level_.linedefs.size(); ++step) {
      if (!is_border(line - step) && !is_border(line + step)) continue;
      cause += fmt::format("; the nearest number that is one is {}",
                           is_border(line - step) ? line - step : line + step);
      break;
    }
    throw OptionsError(option.origin, cause);
  }
  return lines;
}

bool ListReader::is_border(std::size_t line) const {
  if (line >= level_.linedefs.size()) return false;
  const std::uint32_t front = level_.sector_of(level_.linedefs[line].front);
  const std::uint32_t back = level_.sector_of(level_.linedefs[line].back);
  return front != no_index && back != no_index && front != back;
}

}  // namespace sectorkit::reject
