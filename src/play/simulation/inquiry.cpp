#include "play/simulation/inquiry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>

#include "base/text.hpp"
#include "doom/map/ids.hpp"
#include "play/simulation/listing.hpp"
#include "play/simulation/wording.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::play {
namespace {

bool aims_at_tag(const Action& action, int tag) {
  return action.tag == tag && action.names_tag() && !action.manual;
}

/// Linedefs and events that have a tag, and do not act on it.
void remark_on_tag(const Machinery& machinery, int tag, std::vector<std::string>& remarks) {
  const doom::Level& level = machinery.level();
  for (std::uint32_t i = 0; i < level.linedefs.size() && !level.has_hexen_specials(); ++i) {
    const doom::Linedef& line = level.linedefs[i];
    if (line.tag != tag) continue;
    const Trigger* const trigger = machinery.trigger_of_line(i);
    if (trigger == nullptr) {
      remarks.push_back(fmt::format("linedef {} has tag {}, but no action", i, tag));
    } else if (trigger->action.manual) {
      remarks.push_back(fmt::format(
          "linedef {} has tag {}, but special {} is manual, and acts only on the sector behind it",
          i, tag, line.special));
    } else if (trigger->action.kind == Kind::effect) {
      remarks.push_back(fmt::format(
          "linedef {} has tag {}, but special {} moves no floor or ceiling", i, tag, line.special));
    }
  }
  std::string events;
  for (const Trigger& trigger : machinery.triggers()) {
    if (trigger.source != Trigger::Source::event || !aims_at_tag(trigger.action, tag)) continue;
    // The event that does happen is the one that was meant.
    if (!trigger.is_dormant) return;
    events += (events.empty() ? "" : " or ") + describe_source(trigger);
  }
  if (events.empty()) return;
  remarks.push_back(fmt::format(
      "tag {} can act {}, but that takes another level number, boss, engine or set of files", tag,
      events));
}

/// Why stairs that pass a sector do not go on into it; empty if they do not pass it.
std::string why_no_step(const Machinery& machinery, const Action& action, const Firing& firing,
                        std::uint32_t sector) {
  const std::vector<doom::Sector>& sectors = machinery.level().sectors;
  std::set<std::uint32_t> neighbours;
  for (const Border& border : machinery.borders(sector)) neighbours.insert(border.other);
  const auto step =
      std::find_if(firing.motions.rbegin(), firing.motions.rend(),
                   [&](const Motion& each) { return neighbours.contains(each.sector); });
  if (step == firing.motions.rend() || action.chain == Chain::by_special) return {};
  const std::string_view flat = sectors[step->sector].floor_flat;
  const bool is_faced =
      std::ranges::any_of(machinery.borders(step->sector), [&](const Border& border) {
        return border.other == sector && border.is_front &&
               (border.is_flagged || action.generalized);
      });
  return fmt::format(
      "reach sector {} beside it, but {}", step->sector,
      action.chain == Chain::same_flat && !same_name(flat, sectors[sector].floor_flat)
          ? fmt::format("its flat is not {}", flat)
      : is_faced ? "go on from there by a linedef with a lower number"
                 : "no two-sided linedef between the two has that step in front");
}

/// A shut sector that nothing moves may be a door whose lines were drawn the wrong way round.
void remark_on_turned_doors(const Machinery& machinery, std::uint32_t sector,
                            std::vector<std::string>& remarks) {
  const doom::Sector& stored = machinery.level().sectors[sector];
  if (stored.floor < stored.ceiling) return;
  for (const Border& border : machinery.borders(sector)) {
    const Trigger* const trigger = machinery.trigger_of_line(border.line);
    if (trigger == nullptr || !trigger->action.manual || !border.is_front) continue;
    remarks.push_back(
        fmt::format("linedef {} acts on the sector behind it, and has this one in front; flip it",
                    border.line));
  }
}

}  // namespace

Inquiry ask_about_sector(const Machinery& machinery, int sector,
                         std::span<const std::uint32_t> carriers) {
  const doom::Level& level = machinery.level();
  const auto index = static_cast<std::uint32_t>(sector);
  if (index >= level.sectors.size()) {
    throw InputError(level.source.where, fmt::format("there is no sector {}; the level has {}",
                                                     sector, level.sectors.size()));
  }
  std::vector<int> tags = doom::ids_of(level, level.sectors[index]);
  std::erase(tags, 0);
  const Teleports teleports(machinery);
  Simulation simulation(machinery);
  Inquiry inquiry;
  bool is_moved = false;
  for (std::vector<const Trigger*>& group : listed_triggers(machinery)) {
    const Trigger& trigger = *group[0];
    const Action& action = trigger.action;
    const Firing firing = simulation.preview(trigger);
    const Firing own = narrowed(firing, index, carriers);
    const bool is_target = std::ranges::binary_search(machinery.sectors_of(trigger), index);
    is_moved |= !own.motions.empty() || !own.skips.empty();
    if (action.kind == Kind::stairs && own.motions.empty() && own.skips.empty()) {
      const std::string why =
          is_target ? "pass it over: the original engine skips tagged sectors that are numbered "
                      "below the last step of the flight before"
                    : why_no_step(machinery, action, firing, index);
      if (!why.empty())
        inquiry.remarks.push_back(fmt::format("the stairs of {} {}", describe_sources(group), why));
      if (is_target) continue;
    }
    const bool is_meant =
        action.manual ? trigger.back == index
                      : std::ranges::any_of(tags, std::bind_front(aims_at_tag, std::cref(action)));
    if (is_target || is_meant || !own.motions.empty() ||
        std::ranges::count(teleports.destinations_of(trigger), index, &Destination::sector) != 0)
      inquiry.groups.push_back(std::move(group));
  }
  for (const int tag : tags) remark_on_tag(machinery, tag, inquiry.remarks);
  if (is_moved) return inquiry;
  remark_on_turned_doors(machinery, index, inquiry.remarks);
  inquiry.remarks.emplace(
      inquiry.remarks.begin(),
      !inquiry.groups.empty() ? "no trigger moves it"
      : tags.empty()
          ? "no trigger moves it: it has no tag, and lies behind no manual linedef"
          : "no trigger moves it: none acts on its tag, and it lies behind no manual linedef");
  return inquiry;
}

Inquiry ask_about_tag(const Machinery& machinery, int tag) {
  const Teleports teleports(machinery);
  const auto is_tagged = [&](const Destination& destination) {
    return std::ranges::binary_search(machinery.tagged(tag), destination.sector);
  };
  Inquiry inquiry{listed_triggers(machinery)};
  std::erase_if(inquiry.groups, [&](const std::vector<const Trigger*>& group) {
    return !aims_at_tag(group[0]->action, tag) &&
           std::ranges::none_of(teleports.destinations_of(*group[0]), is_tagged);
  });
  if (inquiry.groups.empty())
    inquiry.remarks.push_back(fmt::format("no trigger acts on tag {}", tag));
  remark_on_tag(machinery, tag, inquiry.remarks);
  return inquiry;
}

Firing narrowed(Firing firing, std::uint32_t sector, std::span<const std::uint32_t> carriers) {
  const auto is_elsewhere = [&](const auto& part) { return part.sector != sector; };
  std::erase_if(firing.motions, [&](const Motion& motion) {
    return is_elsewhere(motion) &&
           (motion.plane != Plane::floor || std::ranges::count(carriers, motion.sector) == 0);
  });
  std::erase_if(firing.flat_changes, is_elsewhere);
  std::erase_if(firing.relights, is_elsewhere);
  std::erase_if(firing.skips, is_elsewhere);
  return firing;
}

}  // namespace sectorkit::play
