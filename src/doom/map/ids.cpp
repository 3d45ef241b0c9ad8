#include "doom/map/ids.hpp"

#include <charconv>

namespace sectorkit::doom {
namespace {

std::vector<int> with_more_ids(int tag, const Fields& fields) {
  std::vector<int> ids{tag};
  const std::string_view text = fields.text("moreids").value_or("");
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at < end;) {
    int id = 0;
    const auto result = std::from_chars(at, end, id);
    if (result.ec == std::errc()) ids.push_back(id);
    at = result.ptr == at ? at + 1 : result.ptr;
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
