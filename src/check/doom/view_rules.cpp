// Views that need more visplanes or drawsegs than the original engine has.

#include <fmt/core.h>

#include "check/doom/loaded_level.hpp"
#include "check/limits/overflow_search.hpp"
#include "play/simulation/wording.hpp"

namespace sectorkit::check {
namespace {

std::string describe_fired(std::span<const play::Trigger* const> fired) {
  constexpr std::size_t most_listed = 24;
  std::string linedefs;
  std::string events;
  std::size_t count = 0;
  for (const play::Trigger* const trigger : fired) {
    if (trigger->source != play::Trigger::Source::line) {
      events += ", " + describe_source(*trigger);
    } else if (++count <= most_listed) {
      linedefs += fmt::format("{}{}", count == 1 ? "" : ", ", trigger->index);
    }
  }
  if (count > most_listed) linedefs += fmt::format(" and {} more", count - most_listed);
  if (count == 0) return events;
  return fmt::format(" once {} {} {} fired{}", count == 1 ? "linedef" : "linedefs", linedefs,
                     count == 1 ? "has" : "have", events);
}

}  // namespace

void check_views(const LoadedLevel& loaded, Findings& findings) {
  const CheckContext& context = loaded.context;
  if (!loaded.data.searches_views || !loaded.is_for_original() ||
      loaded.rules.game != play::Game::doom || context.nodes.trees.empty() ||
      context.nodes.has_stale || !passed_size_limits(context).empty())
    return;
  const Overflows overflows =
      find_overflows(context.machinery, context.nodes.trees[0], context.area().standpoints());
  for (const Overflow& overflow : overflows.found) {
    const bool crashes = overflow.limit == RendererLimit::visplanes;
    Finding finding{.severity = crashes ? loaded.crash_severity() : loaded.glitch_severity(),
                    .code = crashes ? "visplane-overflow" : "drawseg-overflow",
                    .message = fmt::format(
                        "the view at angle {:.0f} needs {} {}{}; the original engine {} past {}",
                        overflow.view.angle * (360 / 0x1p32), overflow.count,
                        crashes ? "visplanes" : "drawsegs", describe_fired(overflow.fired),
                        crashes ? "stops with an error" : "leaves out walls",
                        crashes ? max_visplanes : max_drawsegs),
                    .sector = overflow.sector,
                    .position = position_of(overflow.view.at)};
    if (overflows.is_everywhere) {
      finding.severity =
          loaded.original == LoadedLevel::Original::told ? Severity::error : Severity::info;
      finding.message += ", and so it does in much of the level";
      finding.subject = "visplanes";
    }
    findings.push_back(std::move(finding));
  }
}

}  // namespace sectorkit::check
