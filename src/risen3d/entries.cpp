#include "risen3d/entries.hpp"

#include <algorithm>

#include "base/number.hpp"
#include "base/text.hpp"

namespace sectorkit::risen3d {
namespace {

/// In a form, `n` is a digit and `X` a letter from A to E.
bool has_form(std::string_view name, std::string_view form) {
  return std::ranges::equal(name, form, [](char given, char wanted) {
    given = to_upper(given);
    if (wanted == 'n') return given >= '0' && given <= '9';
    return wanted == 'X' ? given >= 'A' && given <= 'E' : given == wanted;
  });
}

int number_in(std::string_view digits) { return leading_number<int>(digits).value_or(0); }

}  // namespace

std::optional<FrontEntry> read_front_entry(std::string_view name) {
  if (!has_form(name, "$Xnnnnn")) return std::nullopt;
  return FrontEntry{static_cast<LineType>(to_upper(name[1])), number_in(name.substr(2))};
}

std::optional<BackEntry> read_back_entry(std::string_view name) {
  if (!has_form(name, "$nnnXnnn")) return std::nullopt;
  const char letter = to_upper(name[4]);
  return BackEntry{number_in(name.substr(1)), number_in(name.substr(5)),
                   letter == 'B' || letter == 'D', letter == 'C' || letter == 'D', letter == 'E'};
}

std::optional<LightEntry> read_light_entry(std::string_view name) {
  if (!has_form(name, "$nnnAnnn") && !has_form(name, "$AnnnAnnn")) return std::nullopt;
  return LightEntry{number_in(name.substr(name.size() - 7)),
                    number_in(name.substr(name.size() - 3))};
}

bool has_entries(const doom::Level& level, const doom::Linedef& line) {
  return line.front != no_index && line.back != no_index &&
         read_front_entry(level.sidedefs[line.front].upper) &&
         read_back_entry(level.sidedefs[line.back].upper);
}

bool has_light_entry(const doom::Level& level, const doom::Linedef& line) {
  return line.front != no_index && line.back != no_index &&
         read_light_entry(level.sidedefs[line.front].middle) && !has_entries(level, line);
}

}  // namespace sectorkit::risen3d
