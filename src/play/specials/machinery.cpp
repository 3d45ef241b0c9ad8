#include "play/specials/machinery.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "base/text.hpp"
#include "doom/map/ids.hpp"
#include "play/specials/risen3d_wiring.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::play {
namespace {

Lists<Border> find_borders(const doom::Level& level) {
  std::vector<std::pair<std::uint32_t, Border>> entries;
  entries.reserve(2 * level.linedefs.size());
  for (std::uint32_t i = 0; i < level.linedefs.size(); ++i) {
    const doom::Linedef& line = level.linedefs[i];
    const std::uint32_t front = level.sector_of(line.front);
    const std::uint32_t back = level.sector_of(line.back);
    const bool is_flagged = (line.flags & doom::Linedef::two_sided) != 0;
    if (front != no_index) entries.emplace_back(front, Border{i, back, true, is_flagged});
    if (back != no_index && back != front)
      entries.emplace_back(back, Border{i, front, false, is_flagged});
  }
  return {level.sectors.size(), entries};
}

}  // namespace

Machinery::Machinery(const doom::Level& level, Rules rules)
    : level_(&level),
      rules_(std::move(rules)),
      triggers_(find_triggers(level, rules_)),
      borders_(find_borders(level)) {
  std::vector<std::pair<int, std::uint32_t>> tags;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> entries;
  for (std::uint32_t i = 0; i < level.sectors.size(); ++i) {
    const doom::Sector& sector = level.sectors[i];
    const std::size_t before = tags.size();
    if (sector.tag != 0 || sector.more.count != 0) {
      for (const int tag : doom::ids_of(level, sector)) {
        if (tag != 0) tags.emplace_back(tag, i);
      }
    }
    if (tags.size() == before) entries.emplace_back(0, i);
  }
  if (rules_.is_risen3d) {
    // A sector that spends its tag on flats answers to the tag of their control sector.
    const std::vector<std::uint32_t> controls = find_flat_controls(level);
    for (std::uint32_t i = 0; i < controls.size(); ++i) {
      if (controls[i] == no_index) continue;
      const int tag = level.sectors[level.sector_of(level.linedefs[controls[i]].front)].tag;
      if (tag != 0 && tag != level.sectors[i].tag) tags.emplace_back(tag, i);
    }
  }
  std::ranges::sort(tags);
  for (const auto& [tag, sector] : tags) {
    if (tags_.empty() || tags_.back() != tag) tags_.push_back(tag);
    entries.emplace_back(size32(tags_), sector);
  }
  tagged_ = {tags_.size() + 1, entries};
}

int special_of_goal(const Action& action) {
  constexpr int manner = 0x1f;
  const bool is_plain = action.kind == Kind::floor || action.kind == Kind::ceiling;
  return action.generalized && is_plain && !action.manual ? action.special & ~manner
                                                          : action.special;
}

std::vector<std::vector<const Trigger*>> Machinery::distinct_triggers(Likeness likeness) const {
  std::vector<std::vector<const Trigger*>> groups;
  std::map<std::tuple<int, int, std::uint32_t, std::uint32_t>, std::size_t> latest;
  std::map<std::tuple<std::string_view, std::string_view, int>, std::uint32_t> models;
  const auto model_like = [&](std::uint32_t index) {
    const doom::Sector& model = level_->sectors[index];
    return models.try_emplace({model.floor_flat, model.ceiling_flat, model.special}, index)
        .first->second;
  };
  for (const Trigger& trigger : triggers_) {
    const Action& action = trigger.action;
    const bool reads_front =
        action.floor.to.height == Height::front_floor ||
        (action.change != Change::none && action.model == ChangeModel::trigger);
    const bool reads_back = action.manual || (action.tag == 0 && rules_.engine == Engine::zdoom);
    const int special = likeness == Likeness::exact ? action.special : special_of_goal(action);
    std::uint32_t front = reads_front ? trigger.front : 0;
    if (likeness == Likeness::same_goal && action.generalized && reads_front && front != no_index)
      front = model_like(front);
    const auto [group, is_new] =
        latest.try_emplace({special, action.tag, front, reads_back ? trigger.back : 0}, 0);
    if (is_new || trigger.source != Trigger::Source::line ||
        (groups[group->second][0]->action.special == action.special &&
         groups[group->second][0]->action != action)) {
      group->second = groups.size();
      groups.emplace_back();
    }
    groups[group->second].push_back(&trigger);
  }
  return groups;
}

const Trigger* Machinery::trigger_of_line(std::uint32_t line) const {
  const auto found = std::ranges::partition_point(triggers_, [&](const Trigger& trigger) {
    return trigger.source == Trigger::Source::line && trigger.index < line;
  });
  const bool exists =
      found != triggers_.end() && found->source == Trigger::Source::line && found->index == line;
  return exists ? &*found : nullptr;
}

const Trigger& Machinery::expect_trigger(int line) const {
  if (const Trigger* trigger = trigger_of_line(line)) return *trigger;
  const std::size_t count = level_->linedefs.size();
  throw InputError(level_->source.where,
                   static_cast<std::size_t>(line) < count
                       ? fmt::format("linedef {} has no action", line)
                       : fmt::format("there is no linedef {}; the level has {}", line, count));
}

std::span<const std::uint32_t> Machinery::tagged(int tag) const {
  if (tag == 0) return tagged_[0];
  const auto found = std::ranges::lower_bound(tags_, tag);
  if (found == tags_.end() || *found != tag) return {};
  return tagged_[found - tags_.begin() + 1];
}

std::span<const std::uint32_t> Machinery::sectors_of(const Trigger& trigger) const {
  const Action& action = trigger.action;
  if (!action.acts_on_sectors() || action.needs > rules_.engine) return {};
  const std::span back(&trigger.back, trigger.back == no_index ? 0 : 1);
  if (action.manual) return back;
  const bool matches_zero = rules_.engine == Engine::vanilla || rules_.definitions->zero_tags ||
                            action.kind == Kind::light;
  if (action.tag != 0 || matches_zero) return tagged(action.tag);
  return back.first(rules_.engine == Engine::zdoom ? back.size() : 0);
}

Machinery::ShortestTexture Machinery::shortest_texture(std::uint32_t sector, Plane plane,
                                                       Engine engine) const {
  const auto& heights = rules_.definitions->texture_heights;
  ShortestTexture shortest;
  for (const Border& border : borders(sector)) {
    if (border.other == no_index || (engine == Engine::vanilla && !border.is_flagged)) continue;
    const doom::Linedef& line = level_->linedefs[border.line];
    for (const std::uint32_t index : {line.front, line.back}) {
      const doom::Sidedef& side = level_->sidedefs[index];
      const std::string_view name = plane == Plane::floor ? side.lower : side.upper;
      if (name.empty() || name[0] == '-') {
        shortest.has_blank = true;
      } else if (const auto found = heights.find(to_upper(name)); found != heights.end()) {
        shortest.height = std::min(shortest.height.value_or(found->second), found->second);
      } else {
        shortest.has_unknown = true;
      }
    }
  }
  return shortest;
}

}  // namespace sectorkit::play
