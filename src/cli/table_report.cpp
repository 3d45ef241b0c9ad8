#include "cli/table_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "reject/effects/options.hpp"
#include "reject/wording.hpp"

namespace sectorkit::cli {

void SightArguments::declare_tight(Command& command) {
  command.flag("--tight", tight, "Also hide what steps always hide, if no other file moves them");
}

reject::SightOptions SightArguments::options_for(const doom::LevelFile& input) const {
  return {.game = game.setup(input),
          .heights = tight ? reject::Heights::tight : reject::Heights::closed_lines};
}

void declare_options_file(Command& command, std::optional<std::string>& target) {
  command.option("--options", target, "RMB options; default: IN's name with .rej, or lump RMBOPTS")
      .value_name("FILE");
}

std::uint32_t parse_sector(const std::string& word, std::string_view alternative) {
  std::uint32_t sector = 0;
  const auto result = std::from_chars(word.data(), word.data() + word.size(), sector);
  if (result.ec == std::errc() && result.ptr == word.data() + word.size()) return sector;
  throw InputError(word, fmt::format("is not the number of a sector{}{}",
                                     alternative.empty() ? "" : ", nor ", alternative));
}

std::string describe_efficiency(double percent) {
  const bool is_partial = percent > 0 && percent < 100;
  return fmt::format("Efficiency: {:.0f}%", is_partial ? std::clamp(percent, 1.0, 99.0) : percent);
}

std::string describe_size(const reject::RejectTable& table) {
  return fmt::format("the table has {}, but needs {} for {}", counted(table.lump().size(), "byte"),
                     reject::RejectTable::lump_size(table.sectors()),
                     counted(table.sectors(), "sector"));
}

std::string describe(const reject::Sighting& sighting) {
  return fmt::format("sector {} sees sector {}: {}", sighting.looker, sighting.target,
                     sighting.line ? reject::describe(*sighting.line) : "no sight line to show");
}

Json to_json(const std::optional<reject::SightLine>& line) {
  if (!line) return {};
  return {{"from", line->from},
          {"to", line->to},
          {"heights", line->heights ? Json(*line->heights) : Json()}};
}

Json to_json(const std::vector<reject::Sighting>& sightings) {
  Json list = Json::array();
  for (const reject::Sighting& sighting : sightings) {
    list.push_back({{"looker", sighting.looker},
                    {"target", sighting.target},
                    {"line", to_json(sighting.line)}});
  }
  return list;
}

std::vector<std::string> for_each_level(
    const doom::LevelFile& file, std::span<const std::size_t> levels,
    const std::function<void(std::size_t, const doom::Level&)>& work) {
  std::vector<std::string> failures(levels.size());
  parallel_for(levels.size(), [&](std::size_t i) {
    try {
      work(i, doom::read_level(file.levels()[levels[i]]));
    } catch (const reject::OptionsError&) {
      throw;
    } catch (const InputError& error) {
      failures[i] = error.what();
    }
  });
  return failures;
}

bool print_failures(const Console& console, const doom::LevelFile& file,
                    std::span<const std::string> failures) {
  bool any = false;
  for (const std::span<const std::string> messages : {failures, std::span(file.damaged())}) {
    for (const std::string& message : messages) {
      if (message.empty()) continue;
      console.error(message);
      any = true;
    }
  }
  return any;
}

}  // namespace sectorkit::cli
