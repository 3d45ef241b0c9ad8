#include "reject/effects/effects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "doom/map/builder_effects.hpp"

namespace sectorkit::reject {
namespace {

void append(Numbers& to, const Numbers& more) { to.insert(to.end(), more.begin(), more.end()); }

class Resolver {
 public:
  Resolver(const doom::Level& level, const LevelOptions& options)
      : level_(level),
        options_(options),
        lists_(level),
        alone_(level.sectors.size()),
        groups_(level.sectors.size()) {}

  Effects resolve(Purpose purpose) && {
    for (const Option& option : options_.list) read(option);
    if (door_ != nullptr) find_doors();
    merge_groups();
    if (!reaches_.empty() || effects_.length != nullptr || effects_.distance != nullptr ||
        effects_.report != nullptr) {
      effects_.rooms = Rooms(level_, alone_, groups_);
    }
    for (const Listed& reach : reaches_) assign(reach);
    let_bands_override();
    if (effects_.noprocess != nullptr && purpose == Purpose::build) load_start(*effects_.noprocess);
    if (effects_.start || (effects_.noprocess != nullptr && purpose == Purpose::require)) {
      drop_what_needs_processing();
    }
    return std::move(effects_);
  }

 private:
  void read(const Option& option) {
    switch (option.keyword) {
      case Keyword::blind:
      case Keyword::safe:
        reaches_.push_back({&option, {stand_alone(lists_.sectors(option))}});
        break;
      case Keyword::line:
      case Keyword::left:
      case Keyword::right:
        effects_.paths.push_back({&option, {lists_.borders(option)}});
        break;
      case Keyword::block:
      case Keyword::one:
        read_sequence(option);
        break;
      case Keyword::door:
        door_ = &option;
        break;
      case Keyword::nodoor:
        append(not_doors_, lists_.sectors(option));
        break;
      case Keyword::group:
        effects_.groups.push_back(
            {&option,
             {stand_alone(lists_.sectors(option)), stand_alone(lists_.sectors(option, 1))}});
        break;
      case Keyword::include:
      case Keyword::exclude:
        (option.keyword == Keyword::include ? effects_.includes : effects_.excludes)
            .push_back({&option, {lists_.sectors(option), lists_.sectors(option, 1)}});
        break;
      case Keyword::length:
        effects_.length = &option;
        break;
      case Keyword::distance:
        effects_.distance = &option;
        break;
      case Keyword::report:
        effects_.report = &option;
        break;
      case Keyword::noprocess:
        effects_.noprocess = &option;
        break;
      case Keyword::perfect:
        alone_.assign(alone_.size(), true);
        break;
      case Keyword::process:
        stand_alone(lists_.sectors(option));
        break;
      case Keyword::trace:
        append(effects_.traced, lists_.sectors(option));
        break;
      case Keyword::band:
      case Keyword::invert:
      case Keyword::nomap:
      case Keyword::preprocess:
        break;
    }
  }

  Numbers stand_alone(Numbers sectors) {
    for (const std::uint32_t sector : sectors) alone_[sector] = true;
    return sectors;
  }

  void read_sequence(const Option& option) {
    const Listed lines{&option, {lists_.borders(option), lists_.borders(option, 1)}};
    if (lines.lists[0].size() == 1 && lines.lists[0] == lines.lists[1]) {
      throw OptionsError(option.origin,
                         fmt::format("no sight line crosses a linedef twice; did you mean LINE {}?",
                                     lines.lists[0][0]));
    }
    sequences_ +=
        lines.lists[0].size() * lines.lists[1].size() * (option.keyword == Keyword::block ? 2 : 1);
    if (sequences_ > max_sequences) {
      throw OptionsError(option.origin,
                         fmt::format("BLOCK and ONE pass the limit of {} pairs", max_sequences));
    }
    effects_.paths.push_back(lines);
  }

  void find_doors() {
    std::ranges::sort(not_doors_);
    Numbers doors;
    for (std::uint32_t i = 0; i < level_.sectors.size(); ++i) {
      const doom::Sector& sector = level_.sectors[i];
      if (sector.floor == sector.ceiling && !std::ranges::binary_search(not_doors_, i)) {
        doors.push_back(i);
      }
    }
    effects_.paths.push_back({door_, {doors}});
  }

  /// Makes one of groups that share a sector, and lets a leader stand for all of its group.
  void merge_groups() {
    if (effects_.groups.empty()) return;
    std::vector<bool> leads(level_.sectors.size());
    for (const Listed& group : effects_.groups) {
      for (const std::uint32_t leader : group.lists[0]) leads[leader] = true;
      for (const Numbers& list : group.lists) {
        for (const std::uint32_t sector : list) groups_.join(group.lists[0][0], sector);
      }
    }
    std::map<std::uint32_t, Listed> merged;
    for (const Listed& group : effects_.groups) {
      merged.try_emplace(groups_.find(group.lists[0][0]), Listed{group.option});
    }
    for (std::uint32_t sector = 0; sector < leads.size(); ++sector) {
      const auto group = merged.find(groups_.find(sector));
      if (group != merged.end()) group->second.lists[0].push_back(sector);
    }
    for (const Listed& reach : reaches_) tell_of_members(reach, leads, merged);
    const auto cover_groups = [&](Numbers& sectors, const Origin& origin) {
      std::vector<bool> covered(leads.size());
      for (const std::uint32_t sector : Numbers(sectors)) {
        const std::uint32_t group = groups_.find(sector);
        if (!leads[sector] || covered[group]) continue;
        covered[group] = true;
        lists_.count(merged[group].lists[0].size(), origin);
        append(sectors, merged[group].lists[0]);
      }
    };
    for (std::vector<Listed>* options : {&effects_.includes, &effects_.excludes}) {
      for (Listed& pairs : *options) {
        for (Numbers& list : pairs.lists) cover_groups(list, pairs.option->origin);
      }
    }
    effects_.groups.clear();
    for (auto& entry : merged) effects_.groups.push_back(std::move(entry.second));
  }

  void assign(const Listed& listed) {
    const Option& option = *listed.option;
    std::vector<Reach>& reaches = option.keyword == Keyword::blind ? effects_.blind : effects_.safe;
    reaches.resize(effects_.rooms.size());
    for (const std::uint32_t sector : listed.lists[0]) {
      Reach& reach = reaches[effects_.rooms.room_of(sector)];
      for (const Option* const rival : {reach.plain, reach.inverted, reach.band}) {
        if (rival == nullptr || rival->banded == option.banded || rival->section != option.section)
          continue;
        throw OptionsError(
            option.origin,
            fmt::format("sector {0} of {1} cannot have both BAND {2} and {2}; remove "
                        "it here or on line {3}",
                        sector, level_.source.name, name_of(option.keyword), rival->origin.line));
      }
      (option.banded ? reach.band : option.inverted ? reach.inverted : reach.plain) = &option;
    }
  }

  /// BAND overrides the other forms, from whichever section each comes.
  void let_bands_override() {
    std::set<const Option*> told;
    for (std::vector<Reach>* reaches : {&effects_.blind, &effects_.safe}) {
      for (Reach& reach : *reaches) {
        if (reach.band == nullptr) continue;
        for (const Option* const loser : {reach.plain, reach.inverted}) {
          // That a level's section overrides the defaults surprises nobody.
          if (loser == nullptr || loser->section.empty() || !told.insert(loser).second) continue;
          effects_.notices.push_back(
              fmt::format("{} ({}) gives way to the BAND of line {}, on the sectors that both name",
                          loser->origin.text, loser->origin.location(), reach.band->origin.line));
        }
        reach = {.band = reach.band};
      }
    }
  }

  /// RMB applies BLIND and SAFE to a group only through its leader, so a member may be a slip.
  void tell_of_members(const Listed& reach, const std::vector<bool>& leads,
                       const std::map<std::uint32_t, Listed>& groups) {
    std::map<std::uint32_t, std::set<std::uint32_t>> named;
    for (const std::uint32_t sector : reach.lists[0]) {
      if (groups.contains(groups_.find(sector))) named[groups_.find(sector)].insert(sector);
    }
    for (const auto& [root, members] : named) {
      const Listed& group = groups.at(root);
      if (std::ranges::any_of(members, [&](std::uint32_t sector) { return leads[sector]; }))
        continue;
      const Origin& origin = reach.option->origin;
      effects_.notices.push_back(
          fmt::format("{} ({}) covers all {} of the GROUP on line {}, as sector {} is a member; to "
                      "reach that one alone, use EXCLUDE",
                      origin.text, origin.location(), counted(group.lists[0].size(), "sector"),
                      group.option->origin.line, *members.begin()));
      return;
    }
  }

  void load_start(const Option& option) {
    const auto give_up = [&](std::string_view cause) {
      effects_.notices.push_back(
          fmt::format("NOPROCESS is ignored, and the table is built anew: {}", cause));
    };
    RejectTable table = RejectTable::stored_in(level_);
    if (!option.wad.empty()) {
      if (!options_.find_start) return give_up("there is no " + option.wad.string());
      try {
        const StartTable start = options_.find_start(option, level_.source.name);
        if (!start.why_missing.empty()) return give_up(start.why_missing);
        table = {level_.sectors.size(), start.lump};
      } catch (const InputError& error) {
        throw OptionsError(option.origin, error.what());
      }
    }
    if (!table.fits()) return give_up("the table to start from has another size");
    effects_.start = table;
  }

  void drop_what_needs_processing() {
    const auto is_dropped = [](const Option& option) {
      using enum Keyword;
      constexpr std::array dropped{block, distance, door,   left,  length,
                                   line,  one,      report, right, trace};
      if (option.keyword != blind && option.keyword != safe) {
        return std::ranges::count(dropped, option.keyword) != 0;
      }
      return option.banded || option.inverted || option.numbers[0] > 1;
    };
    const auto first = std::ranges::find_if(options_.list, is_dropped);
    if (first == options_.list.end()) return;
    effects_.notices.push_back(fmt::format(
        "under NOPROCESS, {} had no effect, starting with {}",
        counted(std::ranges::count_if(options_.list, is_dropped), "option"), first->origin.text));
    for (std::vector<Reach>* reaches : {&effects_.blind, &effects_.safe}) {
      for (Reach& reach : *reaches) {
        reach = {reach.plain == nullptr || is_dropped(*reach.plain) ? nullptr : reach.plain};
      }
    }
    effects_.paths.clear();
    effects_.traced.clear();
    effects_.length = effects_.distance = effects_.report = nullptr;
  }

  const doom::Level& level_;
  const LevelOptions& options_;
  ListReader lists_;
  std::vector<bool> alone_;
  DisjointSets groups_;
  std::vector<Listed> reaches_;
  const Option* door_ = nullptr;
  Numbers not_doors_;
  std::size_t sequences_ = 0;
  Effects effects_;
};

void add_builder_effects(const doom::Level& level, Effects& effects) {
  static const Option as_line{.keyword = Keyword::line,
                              .origin = {.file = "the level", .text = "tag 997 or special 108"}};
  Numbers lines;
  for (const doom::BuilderEffect& effect : doom::builder_effects(level)) {
    if (effect.blocks_sight) lines.push_back(effect.linedef);
  }
  if (!lines.empty()) effects.paths.push_back({&as_line, {std::move(lines)}});
}

}  // namespace

Effects resolve_effects(const doom::Level& level, const LevelOptions& options, Purpose purpose) {
  Effects effects = options.list.empty() ? Effects() : Resolver(level, options).resolve(purpose);
  if (options.heeds_builder_effects && !effects.start) add_builder_effects(level, effects);
  return effects;
}

SightOptions with_rules(SightOptions sight, std::span<const Listed> paths) {
  PathRules& rules = sight.rules;
  for (const auto& [option, lists] : paths) {
    if (option->keyword == Keyword::line) append(rules.opaque_lines, lists[0]);
    if (option->keyword == Keyword::left) append(rules.seen_from_back_only, lists[0]);
    if (option->keyword == Keyword::right) append(rules.seen_from_front_only, lists[0]);
    if (option->keyword == Keyword::door) {
      rules.max_doors = option->numbers[0];
      rules.doors = lists[0];
    }
    for (const std::uint32_t second : lists[1]) {
      for (const std::uint32_t first : lists[0]) {
        if (first == second) continue;
        rules.sequences.push_back({first, second});
        if (option->keyword == Keyword::block) rules.sequences.push_back({second, first});
      }
    }
  }
  return sight;
}

SightOptions with_focus(SightOptions sight, Numbers sectors, const Effects& effects) {
  // A group sees what any of its members does.
  for (const Listed& group : effects.groups) append(sectors, group.lists[0]);
  sight.focus = std::move(sectors);
  return sight;
}

}  // namespace sectorkit::reject
