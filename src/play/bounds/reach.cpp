// Works out which sectors an action can touch, whatever their heights: those that it is started on,
// the ring of a donut, and the steps that stairs can spread to. Where engines differ, it takes them
// all.

#include "play/bounds/reach.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/text.hpp"

namespace sectorkit::play {
namespace {

/// Whether some engine that plays the level runs this action, with tag 0, on all untagged sectors.
bool takes_untagged(const Rules& rules, const Action& action, bool hexen_specials) {
  if (hexen_specials || rules.definitions->zero_tags) return true;
  // dsda-doom forgets to test the tag of these two.
  const bool is_untested =
      action.generalized && ((action.key != Key::none && action.activation == Activation::walk) ||
                             (action.kind == Kind::lift && action.activation == Activation::shoot));
  // The original engine has no test, and a player can switch off that of Boom's ports.
  return is_untested || (rules.oldest_engine == Engine::vanilla && !action.generalized);
}

}  // namespace

std::vector<Job> find_jobs(const Machinery& machinery, std::span<const Trigger> triggers) {
  const bool hexen_specials = machinery.level().has_hexen_specials();
  std::vector<Job> jobs;
  // Triggers that do the same are counted together, so that many lines on a tag cost no more.
  std::vector<Job> groups;
  std::map<std::tuple<int, int, Kind, std::uint32_t>, std::size_t> group_of;
  for (const Trigger& trigger : triggers) {
    const Action& action = trigger.action;
    if (!action.moves() && action.change == Change::none) continue;
    const int uses = action.repeats ? unbounded : 1;
    if ((action.manual || action.tag == 0) && trigger.back != no_index) {
      jobs.push_back({&trigger, trigger.back, uses});
    }
    if (action.manual) continue;
    if (action.tag == 0 && !takes_untagged(machinery.rules(), action, hexen_specials)) continue;
    const bool is_unique = hexen_specials || trigger.source != Trigger::Source::line;
    const std::uint32_t variant = is_unique ? 0x8000'0000 + size32(groups)
                                  : action.floor.to.height == Height::front_floor ? trigger.front
                                                                                  : 0;
    const auto [group, is_new] = group_of.try_emplace(
        {special_of_goal(action), action.tag, action.kind, variant}, groups.size());
    if (is_new) groups.push_back({&trigger, 0, 0});
    groups[group->second].uses = std::min(unbounded, groups[group->second].uses + uses);
  }
  for (const Job& group : groups) {
    for (const std::uint32_t sector : machinery.tagged(group.trigger->action.tag)) {
      jobs.push_back({group.trigger, sector, group.uses});
    }
  }
  return jobs;
}

bool StairPaths::may_cross(std::uint32_t sector, const Border& border, Chain chain) const {
  if (border.other == no_index) return false;
  const std::vector<doom::Sector>& sectors = machinery_.level().sectors;
  if (chain == Chain::by_special) {
    const int special = sectors[border.other].special & 0xff;
    return special == 26 || special == 27;
  }
  return border.is_front &&
         (chain == Chain::any_flat || changes_flat_[sector] || changes_flat_[border.other] ||
          same_name(sectors[sector].floor_flat, sectors[border.other].floor_flat));
}

bool StairPaths::must_cross(std::uint32_t sector, const Border& border, Chain chain) const {
  return chain != Chain::by_special && border.is_flagged && may_cross(sector, border, chain) &&
         (chain == Chain::any_flat || (!changes_flat_[sector] && !changes_flat_[border.other]));
}

std::vector<std::uint32_t> StairPaths::flood(std::vector<std::uint32_t> starts, Chain chain) const {
  std::vector<bool> seen(changes_flat_.size());
  for (const std::uint32_t sector : starts) seen[sector] = true;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    const std::uint32_t sector = starts[i];
    for (const Border& border : machinery_.borders(sector)) {
      if (border.other == no_index || seen[border.other] || !may_cross(sector, border, chain))
        continue;
      seen[border.other] = true;
      starts.push_back(border.other);
    }
  }
  return starts;
}

std::vector<std::uint32_t> StairPaths::flood(std::span<const Job> jobs) const {
  std::vector<std::uint32_t> steps;
  for (const Chain chain : {Chain::same_flat, Chain::any_flat, Chain::by_special}) {
    std::vector<std::uint32_t> starts;
    for (const Job& job : jobs) {
      if (job.trigger->action.kind == Kind::stairs && job.trigger->action.chain == chain)
        starts.push_back(job.sector);
    }
    const std::vector<std::uint32_t> reached = flood(std::move(starts), chain);
    steps.insert(steps.end(), reached.begin(), reached.end());
  }
  return steps;
}

std::uint32_t donut_ring(const Machinery& machinery, std::uint32_t pillar) {
  const std::span<const Border> borders = machinery.borders(pillar);
  return borders.empty() ? no_index : borders[0].other;
}

std::vector<bool> changing_flats(const Machinery& machinery, std::span<const Job> jobs) {
  std::vector<bool> changes(machinery.level().sectors.size());
  for (const Job& job : jobs) {
    const Action& action = job.trigger->action;
    if (action.change == Change::none || action.kind == Kind::ceiling) continue;
    const std::uint32_t sector =
        action.kind == Kind::donut ? donut_ring(machinery, job.sector) : job.sector;
    if (sector != no_index) changes[sector] = true;
  }
  return changes;
}

}  // namespace sectorkit::play
