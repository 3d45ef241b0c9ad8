#include "project/findings.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "check/codes.hpp"
#include "check/file_check.hpp"
#include "project/game_data.hpp"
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
  const double leeway = check::leeway_of(finding.code);
  const auto is_there = [&](const check::Position& place) {
    return std::abs(place[0] - (*waiver.position)[0]) <= leeway &&
           std::abs(place[1] - (*waiver.position)[1]) <= leeway;
  };
  if (waiver.position && !(finding.position && is_there(*finding.position)) &&
      std::ranges::none_of(finding.places, is_there))
    return false;
  return waiver.code == finding.code && agrees(waiver.line, finding.line) &&
         agrees(waiver.sector, finding.sector) && agrees(waiver.thing, finding.thing) &&
         (waiver.level.empty() || (level != nullptr && level->matches(waiver.level)));
}

std::vector<check::Finding> findings_of(const OpenLevel& level, const check::GameData& game_data,
                                        std::span<const regions::RegionsFile> regions) {
  std::vector<check::Finding> findings = level.findings(game_data);
  for (const regions::RegionsFile& file : regions) {
    if (file.is_for(level.entry().name))
      std::ranges::move(check_regions(file, level), std::back_inserter(findings));
  }
  std::ranges::stable_sort(findings, {}, &check::Finding::severity);
  return findings;
}

/// Detection goes by a level's specials, and knows nothing of its size.
std::string describe_needs(const OpenLevel& level, const check::GameData& game_data,
                           std::span<const check::Finding> findings) {
  const auto passed = std::ranges::find_if(findings, [](const check::Finding& finding) {
    return finding.code == "vanilla-limit" || finding.code == "visplane-overflow";
  });
  if (passed == findings.end() || game_data.is_engine_told) return level.describe_rules();
  play::Rules rules = level.machinery().rules();
  rules.engine_evidence =
      "limit-removing, for its " + (passed->subject.empty() ? "visplanes" : passed->subject);
  return rules.describe();
}

bool names_a_part(const check::Waiver& waiver) {
  return waiver.line || waiver.sector || waiver.thing || waiver.position;
}

bool is_for_one_finding(const check::Waiver& waiver) {
  return !waiver.level.empty() && waiver.level.find_first_of("*?") == std::string::npos &&
         names_a_part(waiver);
}

}  // namespace

bool waives_all_views(std::span<const check::Waiver> waivers) {
  const auto is_ignored = [&](std::string_view code) {
    return std::ranges::any_of(waivers, [&](const check::Waiver& waiver) {
      return waiver.code == code && waiver.level.empty() && !names_a_part(waiver);
    });
  };
  return is_ignored("visplane-overflow") && is_ignored("drawseg-overflow");
}

ProjectFindings check_project(const Project& project, std::span<const std::size_t> levels,
                              std::span<const check::Waiver> waivers,
                              std::span<const regions::RegionsFile> regions) {
  std::ignore = project.options();
  for (const regions::RegionsFile& file : regions) std::ignore = levels_for(file, project, levels);
  ProjectFindings found{.levels = std::vector<LevelFindings>(levels.size())};
  const bool has_doom = std::ranges::any_of(
      levels, [&](std::size_t i) { return project.levels()[i].family == Family::doom; });
  check::GameData game_data = has_doom ? game_data_of(project) : check::GameData();
  game_data.searches_views = !waives_all_views(waivers);
  found.lacks_iwad = has_doom && !game_data.pictures;
  const std::vector<std::string> failures =
      for_each_level(project, levels, [&](std::size_t i, const OpenLevel& level) {
        found.levels[i].findings = findings_of(level, game_data, regions);
        found.levels[i].rules = describe_needs(level, game_data, found.levels[i].findings);
      });
  std::vector<bool> was_used(waivers.size());
  const auto waive = [&](std::vector<check::Finding>& findings, const LevelEntry* level) {
    found.waived += std::erase_if(findings, [&](const check::Finding& finding) {
      bool is_waived = false;
      for (std::size_t i = 0; i < waivers.size(); ++i) {
        if (waives(waivers[i], finding, level)) was_used[i] = is_waived = true;
      }
      return is_waived;
    });
  };
  for (std::size_t i = 0; i < levels.size(); ++i) {
    found.levels[i].level = levels[i];
    found.levels[i].failure = failures[i];
    waive(found.levels[i].findings, &project.levels()[levels[i]]);
  }
  found.in_files = check::check_files(
      project.stack(),
      [&](const archive::Resource& file) { return project.is_input(file.container); },
      game_data.pictures.get());
  waive(found.in_files, nullptr);
  for (std::size_t i = 0; i < waivers.size(); ++i) {
    const auto is_its_level = [&](const LevelFindings& each) {
      return each.failure.empty() && project.levels()[each.level].matches(waivers[i].level);
    };
    if (!was_used[i] && is_for_one_finding(waivers[i]) &&
        std::ranges::any_of(found.levels, is_its_level))
      found.idle_waivers.push_back(i);
  }
  return found;
}

}  // namespace sectorkit::project
