#include "cli/support/sector_word.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/number.hpp"
#include "base/text.hpp"
#include "reject/table.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::cli {

bool SectorWord::looks_like_one(std::string_view word) {
  return matches_mask(word, "tag:*") || word.find_first_not_of("-0123456789") == std::string::npos;
}

SectorWord::SectorWord(const std::string& word, std::string_view alternative) {
  if (matches_mask(word, "tag:*")) tag_ = parse_number<int>(word.substr(word.find(':') + 1));
  const std::optional<std::uint32_t> sector = parse_number<std::uint32_t>(word);
  if (!tag_ && !sector) {
    throw InputError(word, fmt::format("is not the number of a sector{}{}, nor tag:N",
                                       alternative.empty() ? "" : ", nor ", alternative));
  }
  sector_ = sector.value_or(0);
}

std::vector<std::uint32_t> SectorWord::all_in(const project::OpenLevel& level) const {
  if (!tag_) {
    reject::check_sector(level.stored(), sector_);
    return {sector_};
  }
  const std::span<const std::uint32_t> sectors = level.machinery().tagged(*tag_);
  if (sectors.empty())
    throw InputError(level.entry().where, fmt::format("has no sector with tag {}", *tag_));
  return {sectors.begin(), sectors.end()};
}

std::uint32_t SectorWord::one_in(const project::OpenLevel& level) const {
  constexpr std::size_t most_named = 12;
  const std::vector<std::uint32_t> sectors = all_in(level);
  if (sectors.size() == 1) return sectors[0];
  std::string list;
  for (const std::uint32_t sector : std::span(sectors).first(std::min(sectors.size(), most_named)))
    list += fmt::format(" {},", sector);
  list.pop_back();
  throw InputError(level.entry().where,
                   fmt::format("has {} sectors with tag {}; name one of{}{}", sectors.size(),
                               tag_.value_or(0), list, sectors.size() > most_named ? " ..." : ""));
}

}  // namespace sectorkit::cli
