#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "check/doom/doom_rules.hpp"
#include "play/simulation/wording.hpp"

namespace sectorkit::check {
namespace {

using geometry::to_units;

void locate(const play::Machinery& machinery, Finding& finding) {
  const doom::Level& level = machinery.level();
  std::optional<std::uint32_t> line = finding.line;
  if (!line && finding.sector && !machinery.borders(*finding.sector).empty()) {
    line = machinery.borders(*finding.sector)[0].line;
  }
  if (finding.thing) {
    const geometry::Point at = level.things[*finding.thing].at;
    finding.position = {to_units(at.x), to_units(at.y)};
  } else if (line) {
    const geometry::Segment ends = level.segment_of(level.linedefs[*line]);
    finding.position = {to_units(ends.from.x + ends.to.x) / 2,
                        to_units(ends.from.y + ends.to.y) / 2};
  }
}

}  // namespace

Finding at_linedef(Severity severity, std::string code, std::uint32_t linedef,
                   std::string_view message) {
  return {severity, std::move(code), fmt::format("linedef {} {}", linedef, message), linedef};
}

std::string likewise(std::span<const std::uint32_t> linedefs) {
  constexpr std::size_t most_listed = 12;
  std::string text;
  for (std::size_t i = 1; i < std::min(linedefs.size(), most_listed); ++i) {
    text += fmt::format("{}{}", i == 1 ? "; likewise " : ", ", linedefs[i]);
  }
  if (linedefs.size() <= most_listed) return text;
  return text + fmt::format(" and {} more", linedefs.size() - most_listed);
}

Finding TriggerPreview::finding(Severity severity, std::string code, std::string_view message,
                                std::uint32_t sector) const {
  using Source = play::Trigger::Source;
  const bool is_placed = trigger.source == Source::line || trigger.source == Source::thing;
  Finding result{severity, std::move(code),
                 is_placed ? fmt::format("{} (special {}) {}", describe_source(trigger),
                                         action.special, message)
                           : fmt::format("the action {} {}", describe_source(trigger), message)};
  if (trigger.source == Source::line) result.line = trigger.index;
  if (trigger.source == Source::thing) result.thing = trigger.index;
  if (sector != no_index) result.sector = sector;
  return result;
}

CheckContext::CheckContext(const play::Machinery& of)
    : machinery(of),
      level(of.level()),
      start(of),
      heights(reachable_heights(level, of.rules(), play::Trust::given_files)),
      movers(level.sectors.size()) {
  std::set<std::tuple<std::uint32_t, play::Plane, int>> seen;
  for (const std::vector<const play::Trigger*>& group : of.distinct_triggers()) {
    const play::Trigger& trigger = *group[0];
    if (trigger.is_dormant) continue;
    // With tag 0 on every untagged sector, each rule would have something to say of each.
    const bool runs_wild =
        trigger.action.tag == 0 && !trigger.action.manual && of.sectors_of(trigger).size() > 1;
    previews.push_back(
        {trigger, trigger.action, runs_wild ? play::Firing{} : start.preview(trigger)});
    for (const play::Motion& motion : previews.back().firing.motions) {
      if (seen.emplace(motion.sector, motion.plane, trigger.action.special).second) {
        ++movers[motion.sector][static_cast<int>(motion.plane)];
      }
    }
  }
}

std::vector<Finding> check_level(const play::Machinery& machinery, const BlindSpots& blind_spots) {
  const CheckContext context(machinery);
  Findings findings;
  check_table(machinery.level(), blind_spots, findings);
  check_geometry(machinery.level(), findings);
  for (const auto rules :
       {check_triggers, check_moves, check_chains, check_exposed_walls, check_risen3d})
    rules(context, findings);
  for (Finding& finding : findings) {
    if (!finding.position) locate(machinery, finding);
  }
  std::ranges::stable_sort(findings, {}, &Finding::severity);
  return findings;
}

}  // namespace sectorkit::check
