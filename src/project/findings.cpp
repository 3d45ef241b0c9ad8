#include "project/findings.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "check/file_check.hpp"
#include "project/open_level.hpp"
#include "project/option_source.hpp"
#include "project/regions_files.hpp"

namespace sectorkit::project {
namespace {

/// `level` is null for a finding outside the levels.
bool waives(const check::Waiver& waiver, const check::Finding& finding, const LevelEntry* level) {
  const auto agrees = [](const auto& wanted, const auto& found) {
    return !wanted || wanted == found;
  };
  return waiver.code == finding.code && agrees(waiver.line, finding.line) &&
         agrees(waiver.sector, finding.sector) && agrees(waiver.thing, finding.thing) &&
         (waiver.level.empty() || (level != nullptr && level->matches(waiver.level)));
}

std::vector<check::Finding> findings_of(const OpenLevel& level,
                                        std::span<const regions::RegionsFile> regions) {
  std::vector<check::Finding> findings = level.findings();
  for (const regions::RegionsFile& file : regions) {
    if (file.is_for(level.entry().name))
      std::ranges::move(check_regions(file, level), std::back_inserter(findings));
  }
  std::ranges::stable_sort(findings, {}, &check::Finding::severity);
  return findings;
}

}  // namespace

ProjectFindings check_project(const Project& project, std::span<const std::size_t> levels,
                              std::span<const check::Waiver> waivers,
                              std::span<const regions::RegionsFile> regions) {
  std::ignore = project.options();
  for (const regions::RegionsFile& file : regions) std::ignore = levels_for(file, project, levels);
  ProjectFindings found{.levels = std::vector<LevelFindings>(levels.size())};
  const std::vector<std::string> failures =
      for_each_level(project, levels, [&](std::size_t i, const OpenLevel& level) {
        found.levels[i].findings = findings_of(level, regions);
        found.levels[i].rules = level.describe_rules();
      });
  const auto waive = [&](std::vector<check::Finding>& findings, const LevelEntry* level) {
    found.waived += std::erase_if(findings, [&](const check::Finding& finding) {
      return std::ranges::any_of(
          waivers, [&](const check::Waiver& waiver) { return waives(waiver, finding, level); });
    });
  };
  for (std::size_t i = 0; i < levels.size(); ++i) {
    found.levels[i].level = levels[i];
    found.levels[i].failure = failures[i];
    waive(found.levels[i].findings, &project.levels()[levels[i]]);
  }
  found.in_files = check::check_files(project.stack(), [&](const archive::Resource& file) {
    return project.is_input(file.container);
  });
  waive(found.in_files, nullptr);
  return found;
}

}  // namespace sectorkit::project
