#include "cli/support/table_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/support/harmless.hpp"
#include "project/option_source.hpp"
#include "reject/query/wording.hpp"

namespace sectorkit::cli {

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
  return {{"from", std::array{line->from.x, line->from.y}},
          {"to", std::array{line->to.x, line->to.y}},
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

void add_where(Json& json, const project::Project& project, std::size_t level) {
  if (project.label_of(level) != project.levels()[level].name)
    json["where"] = project.label_of(level);
}

void tell_options(const Console& console, const project::Project& project) {
  for (const std::string& notice : project.options().notices()) console.notice(harmless(notice));
}

bool print_failures(const Console& console, const project::Project& project,
                    const CommonOptions& common, std::vector<std::string> failures) {
  for (const std::string& lost : project.lost_archives()) {
    common.levels.empty() ? failures.push_back(lost) : console.notice(harmless(lost));
  }
  std::erase(failures, "");
  for (const std::string& failure : failures) console.error(failure);
  return !failures.empty();
}

}  // namespace sectorkit::cli
