#include "movers/height_ranges.hpp"

#include <fmt/core.h>

#include <bitset>

#include "base/text.hpp"
#include "movers/reach.hpp"
#include "movers/risen3d_wiring.hpp"
#include "movers/thing_sizes.hpp"

namespace sectorkit::movers {
namespace {

using Ranges = std::vector<SectorRange>;

/// Why no height in the level can be relied on, if so.
std::string find_wild_card(const Machinery& machinery, std::span<const Trigger> triggers) {
  const doom::Level& level = machinery.level();
  // A script can compute tag 0, which stands for every untagged sector.
  if (has_scripts(level)) return "the level has scripts";
  for (const Trigger& trigger : triggers) {
    if (trigger.action.kind == Kind::unknown) {
      return fmt::format("special {} is not known", trigger.action.special);
    }
  }
  for (const doom::Thing& thing : level.things) {
    const int type = thing.type;
    if (type == 1500 || type == 1501 || type == 1504 || type == 1505 ||
        (type >= 9500 && type <= 9503) || type == 9510 || type == 9511) {
      return fmt::format("thing type {} makes slopes", type);
    }
  }
  return {};
}

/// Slopes and 3D floors make the stored heights wrong.
void free_reshaped(const Machinery& machinery, Ranges& ranges) {
  const doom::Level& level = machinery.level();
  const auto set_free = [&](std::uint32_t sector) {
    if (sector != no_index) ranges[sector] = {};
  };
  // By a tag's low byte, as outside UDMF the fifth argument may be its high one.
  std::bitset<256> has_3d_floor;
  for (const Trigger& trigger : machinery.triggers()) {
    if (trigger.action.kind == Kind::slope) {
      set_free(trigger.front);
      set_free(trigger.back);
    } else if (trigger.action.kind == Kind::extra_floor) {
      has_3d_floor.set(trigger.action.tag & 0xff);
      for (const std::uint32_t sector : machinery.tagged(trigger.action.tag)) set_free(sector);
    } else if (machinery.rules().is_risen3d && carries_3d_lines(trigger.action)) {
      // Risen3D may move the sectors that are linked to a lift along with it.
      for (const std::uint32_t sector : machinery.sectors_of(trigger)) {
        for (const Border& border : machinery.borders(sector)) {
          if (border.is_front && border.other != sector &&
              level.sidedefs[level.linedefs[border.line].front].upper.starts_with('$'))
            set_free(border.other);
        }
      }
    }
  }
  for (std::uint32_t i = 0; i < ranges.size(); ++i) {
    if (level.sectors[i].tag != 0 && has_3d_floor[level.sectors[i].tag & 0xff]) set_free(i);
  }
  if (level.format != doom::Format::udmf) return;
  const auto has_field = [&](doom::FieldRange more, std::string_view mask) {
    return std::ranges::any_of(level.fields_of(more).all(), [&](const doom::Field& field) {
      return matches_mask(field.key, mask);
    });
  };
  for (std::uint32_t i = 0; i < ranges.size(); ++i) {
    const doom::FieldRange more = level.sectors[i].more;
    // Eternity's sectors can be attached to others, and have portals in their planes.
    if (has_field(more, "*plane_?") || has_field(more, "attach*") || has_field(more, "portal*"))
      set_free(i);
  }
  for (const doom::Linedef& line : level.linedefs) {
    if (has_field(level.vertices[line.from].more, "z*") ||
        has_field(level.vertices[line.to].more, "z*")) {
      set_free(level.sector_of(line.front));
      set_free(level.sector_of(line.back));
    }
  }
}

/// Sets free what the level's own jobs touch, and what any action on any tag could.
void free_all_in_reach(const Machinery& machinery, std::span<const Job> jobs, Ranges& ranges) {
  const doom::Level& level = machinery.level();
  std::vector<bool> is_start(ranges.size(), true);
  for (const std::uint32_t sector : machinery.tagged(0)) is_start[sector] = false;
  if (!level.linedefs.empty() && level.linedefs[0].back != no_index) {
    is_start[level.sector_of(level.linedefs[0].back)] = true;
  }

  for (const Job& job : jobs) {
    const Action& action = job.trigger->action;
    ranges[job.sector] = {};
    if (action.kind == Kind::stairs || action.kind == Kind::donut) is_start[job.sector] = true;
  }
  // A script can give such a line any special, and with tag 0 that acts on the back sector.
  for (std::size_t i = 0; i < level.linedefs.size() && level.has_hexen_specials(); ++i) {
    const doom::Linedef& line = level.linedefs[i];
    if ((line.special != 0 || line.tag != 0) && line.back != no_index)
      is_start[level.sector_of(line.back)] = true;
  }

  std::vector<bool> changes_flat = changing_flats(machinery, jobs);
  std::vector<std::uint32_t> starts;
  for (std::uint32_t sector = 0; sector < ranges.size(); ++sector) {
    if (!is_start[sector]) continue;
    starts.push_back(sector);
    ranges[sector] = {};
    if (const std::uint32_t ring = donut_ring(machinery, sector); ring != no_index)
      ranges[ring].floor = {};
  }
  const StairPaths paths(machinery, std::move(changes_flat));
  const auto free_floors = [&](const std::vector<std::uint32_t>& steps) {
    for (const std::uint32_t sector : steps) ranges[sector].floor = {};
  };
  free_floors(paths.flood(jobs));
  free_floors(paths.flood(starts, Chain::same_flat));
  if (level.has_hexen_specials()) free_floors(paths.flood(starts, Chain::by_special));
}

std::vector<bool> find_crushers(const Machinery& machinery, std::span<const Job> jobs,
                                const Ranges& ranges) {
  std::vector<bool> crushes(ranges.size());
  for (std::size_t i = 0; i < ranges.size(); ++i) crushes[i] = ranges[i] == SectorRange{};

  for (const Job& job : jobs) {
    const Action& action = job.trigger->action;
    const auto is_lower = [&](const Border& border) {
      return border.other != no_index &&
             ranges[border.other].ceiling.least - 4 < ranges[job.sector].ceiling.most;
    };
    const bool drops =
        action.ceiling && (action.kind != Kind::door || action.ceiling.speed > 16 ||
                           std::ranges::any_of(machinery.borders(job.sector), is_lower));
    if (action.crushes || drops || machinery.level().has_hexen_specials())
      crushes[job.sector] = true;
  }
  // The original engine never sets whether its stairs crush, and most often they do.
  const StairPaths paths(machinery, changing_flats(machinery, jobs));
  for (const std::uint32_t step : paths.flood(jobs)) {
    if (!ranges[step].floor.is_fixed()) crushes[step] = true;
  }
  return crushes;
}

}  // namespace

HeightRanges reachable_heights(const doom::Level& level, const Rules& rules, Trust trust) {
  const Machinery machinery(level, rules);
  HeightRanges result{.sectors = Ranges(level.sectors.size())};
  result.things.assign(level.things.size(), result.largest_thing);
  result.crushes.assign(level.sectors.size(), true);
  result.caveat = find_wild_card(machinery, machinery.triggers());
  if (!result.caveat.empty()) return result;

  for (std::size_t i = 0; i < level.sectors.size(); ++i) {
    const doom::Sector& sector = level.sectors[i];
    result.sectors[i] = {{sector.floor, sector.floor}, {sector.ceiling, sector.ceiling}};
  }
  free_reshaped(machinery, result.sectors);

  std::vector<Job> jobs = find_jobs(machinery, machinery.triggers());
  std::vector<Trigger> rival_triggers;
  if (rules.rival) {
    Rules rival = rules;
    rival.game = *rules.rival;
    rival_triggers = find_triggers(level, rival);
    // What both games do alike must not count twice.
    std::erase_if(rival_triggers, [&](const Trigger& trigger) {
      const Trigger* own = trigger.source == Trigger::Source::line
                               ? machinery.trigger_of_line(trigger.index)
                               : nullptr;
      return own != nullptr && own->action == trigger.action;
    });
    const std::vector<Job> more = find_jobs(machinery, rival_triggers);
    jobs.insert(jobs.end(), more.begin(), more.end());
  }

  const std::string& scripts = rules.definitions->scripts;
  if (trust == Trust::given_files && scripts.empty()) {
    bound_by_actions(machinery, jobs, result.sectors);
    result.crushes = find_crushers(machinery, jobs, result.sectors);
    // On 3D lines and ladders things can be at any height, also above the ceiling.
    if (!rules.is_risen3d) measure_things(level, rules, result);
  } else {
    free_all_in_reach(machinery, jobs, result.sectors);
    if (trust == Trust::given_files) result.caveat = scripts + " can run any action";
  }
  return result;
}

}  // namespace sectorkit::movers
