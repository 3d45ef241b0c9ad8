// The table of things, and SectorCut's parameters with a word on each line. Nothing is converted,
// since the parameters name files.

#include <algorithm>

#include "cli/legacy/sectorcut_parameters.hpp"
#include "convert/entities/thing_catalog.hpp"
#include "fuzz/parts.hpp"
#include "fuzz/target.hpp"

namespace sectorkit::fuzz::convert_text_fuzzer {
namespace {

Seed parameters(const std::string& name, std::string words) {
  std::ranges::replace(words, ' ', '\n');
  return {name, text(words)};
}

}  // namespace

void consume(const Blob& input) {
  if (input.text().starts_with('-')) return drop(cli::parse_sectorcut(lines_of(input.text())));
  drop(convert::ThingCatalog(input.text(), "input").find("doom", 3001));
}

std::vector<Seed> seeds() {
  const std::string built_in = convert::ThingCatalog::built_in(convert::Format::quake);
  return {{"built-in", text(built_in.substr(0, built_in.find('\n', 600)))},
          {"typed", text("\xef\xbb\xbf# Mine.\r\n* 5 -\ndoom 3001 light a=1 b=\"c d\"\n")},
          parameters("level", "-RF a.wad,b\\c.grp -L map11 out.map -WT 8 -MS 1.5,2 -MC -Q1 -R"),
          parameters("textures", "-WAD2 out palette.lmp -TD old -Skip walls,mask -DV -1 -DL -H"),
          parameters("folders", "-TextureTGA a -TGA -Level E1L?.MAP")};
}

}  // namespace sectorkit::fuzz::convert_text_fuzzer
