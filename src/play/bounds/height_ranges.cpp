// Starts each plane at its stored height, and lists every action that some engine can run on it. If
// the given files are trusted, `bound_by_actions` widens the ranges by just those. Otherwise every
// plane that any action could reach is set free.

#include "play/bounds/height_ranges.hpp"

#include <bitset>
#include <cmath>

#include "play/bounds/reach.hpp"
#include "play/bounds/thing_sizes.hpp"
#include "play/bounds/unknowns.hpp"
#include "play/specials/risen3d_wiring.hpp"

namespace sectorkit::play {
namespace {

using Ranges = std::vector<SectorRange>;

/// A UDMF height with a fraction is whole in some engines and exact in others.
Interval<int> stored_range(int whole, const doom::Fields& fields, std::string_view key) {
  const double exact = fields.number(key).value_or(whole);
  return hull(Interval{whole, whole},
              {static_cast<int>(std::floor(exact)), static_cast<int>(std::ceil(exact))});
}

/// Where engines differ in which action or which tag a line with Doom's numbers has.
void add_other_line_readings(const doom::Level& level, const Rules& rules,
                             std::vector<Trigger>& triggers) {
  for (std::uint32_t i = 0; i < level.linedefs.size(); ++i) {
    const doom::Linedef& line = level.linedefs[i];
    if (line.special == 0) continue;
    const auto add = [&](Game game, int special, int tag) {
      triggers.push_back({doom_action(game, special, tag), Trigger::Source::line, i,
                          level.sector_of(line.front), level.sector_of(line.back)});
    };
    // In UDMF the tag is the line's id in some engines, and its first argument in others.
    const bool has_two_tags = level.format == doom::Format::udmf && line.tag != line.args[0];
    if (line.special >= 0x8000) {
      // Woof's generalized floors have no last number.
      const int floor = 0x6000 | (line.special & 0x1fff);
      add(rules.game, floor, line.tag);
      if (has_two_tags) add(rules.game, floor, line.args[0]);
    } else if (has_two_tags) {
      const int other_tag = line.args[0] == 0 ? 0 : line.tag;
      add(rules.game, line.special, other_tag);
      if (rules.rival) add(*rules.rival, line.special, other_tag);
    }
  }
}

/// What the level's lines, things and sectors do in the games and engines that it was not taken
/// for, but that may load it.
std::vector<Trigger> find_other_triggers(const Machinery& machinery) {
  const doom::Level& level = machinery.level();
  const Rules& rules = machinery.rules();
  std::vector<Trigger> triggers;
  const auto add = [&](const Rules& other) {
    for (Trigger& trigger : find_triggers(level, other)) {
      const Trigger* own = trigger.source == Trigger::Source::line
                               ? machinery.trigger_of_line(trigger.index)
                               : nullptr;
      // What both do alike must not count twice.
      if (own == nullptr || own->action != trigger.action) triggers.push_back(std::move(trigger));
    }
  };
  if (rules.rival) {
    Rules rival = rules;
    rival.game = *rules.rival;
    add(rival);
  }
  if (rules.is_risen3d || (level.has_hexen_specials() && rules.engine != Engine::zdoom)) {
    Rules port = rules;
    port.engine = Engine::zdoom;
    port.is_risen3d = false;
    add(port);
  }
  if (!level.has_hexen_specials()) add_other_line_readings(level, rules, triggers);
  return triggers;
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
  for (std::uint32_t i = 0; i < ranges.size(); ++i) {
    if (!keeps_planes(level.fields_of(level.sectors[i].more))) set_free(i);
  }
  for (const doom::Linedef& line : level.linedefs) {
    if (!keeps_planes(level.fields_of(level.vertices[line.from].more)) ||
        !keeps_planes(level.fields_of(level.vertices[line.to].more))) {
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
      ranges[ring].floor = any_height;
  }
  const StairPaths paths(machinery, std::move(changes_flat));
  const auto free_floors = [&](const std::vector<std::uint32_t>& steps) {
    for (const std::uint32_t sector : steps) ranges[sector].floor = any_height;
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
  result.caveat = doubt_about_heights(machinery, trust);
  if (!result.caveat.empty()) return result;

  for (std::size_t i = 0; i < level.sectors.size(); ++i) {
    const doom::Sector& sector = level.sectors[i];
    const doom::Fields fields = level.fields_of(sector.more);
    result.sectors[i] = {stored_range(sector.floor, fields, "heightfloor"),
                         stored_range(sector.ceiling, fields, "heightceiling")};
  }
  free_reshaped(machinery, result.sectors);

  std::vector<Job> jobs = find_jobs(machinery, machinery.triggers());
  const std::vector<Trigger> other_triggers = find_other_triggers(machinery);
  const std::vector<Job> other_jobs = find_jobs(machinery, other_triggers);
  jobs.insert(jobs.end(), other_jobs.begin(), other_jobs.end());

  if (trust == Trust::given_files) {
    bound_by_actions(machinery, jobs, result.sectors);
    result.crushes = find_crushers(machinery, jobs, result.sectors);
    // On 3D lines and ladders things can be at any height, also above the ceiling.
    if (!rules.is_risen3d) measure_things(level, rules, result);
  } else {
    free_all_in_reach(machinery, jobs, result.sectors);
  }
  return result;
}

}  // namespace sectorkit::play
