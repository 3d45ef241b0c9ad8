#include "doom/map/ids.hpp"

#include "base/number.hpp"

namespace sectorkit::doom {
namespace {

std::vector<int> with_more_ids(int tag, const Fields& fields) {
  std::vector<int> ids{tag};
  std::string_view text = fields.text("moreids").value_or("");
  while (!text.empty()) {
    if (const std::optional<int> id = take_number<int>(text)) {
      ids.push_back(*id);
      continue;
    }
    // A number that is too large is left out whole.
    const bool starts_number = text[0] == '-' || (text[0] >= '0' && text[0] <= '9');
    const std::size_t end = starts_number ? text.find_first_not_of("0123456789", 1) : 1;
    text.remove_prefix(std::min(end, text.size()));
  }
  return ids;
}

}  // namespace

std::vector<int> ids_of(const Level& level, const Sector& sector) {
  return with_more_ids(sector.tag, level.fields_of(sector.more));
}

std::vector<int> ids_of(const Level& level, const Linedef& line) {
  constexpr int line_set_identification = 121;
  if (level.format == Format::hexen && line.special == line_set_identification) {
    return {line.args[0] + 256 * line.args[4]};
  }
  return with_more_ids(line.tag, level.fields_of(line.more));
}

}  // namespace sectorkit::doom
