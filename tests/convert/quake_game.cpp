#include "convert/quake_game.hpp"

#include <algorithm>
#include <stdexcept>

namespace sectorkit::test {

std::string QuakeGame::Entity::text(const std::string& key) const {
  const auto found = source->keys.find(key);
  return found == source->keys.end() ? "" : found->second;
}

double QuakeGame::Entity::number(const std::string& key, double otherwise) const {
  const double value = std::strtod(text(key).c_str(), nullptr);
  return value == 0 ? otherwise : value;
}

QuakeGame::QuakeGame(const BrushMap& map) {
  for (const BrushMap::Entity& source : map.entities()) {
    Entity entity{&source, source.keys.at("classname")};
    if (entity.has_flag(512)) continue;
    if (!source.brushes.empty()) {
      entity.low = source.brushes[0].low;
      entity.high = source.brushes[0].high;
    } else if (source.keys.contains("origin")) {
      entity.low = entity.high = source.origin();
    }
    for (const BrushMap::Brush& brush : source.brushes) {
      for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        entity.low.*axis = std::min(entity.low.*axis, brush.low.*axis);
        entity.high.*axis = std::max(entity.high.*axis, brush.high.*axis);
      }
    }
    entity.count = static_cast<int>(entity.number("count", 2));
    if (entity.kind == "func_door") {
      const double way = entity.text("angle") == "-1" ? 1 : -1;
      entity.ends[entity.has_flag(1) ? 0 : 1] =
          way * (entity.high.z - entity.low.z - entity.number("lip", 8));
    }
    if (entity.kind == "func_plat") {
      entity.ends[0] = -entity.number("height");
      entity.swings = true;
    }
    if (source.keys.contains("targetname"))
      named_.emplace(entity.text("targetname"), entities_.size());
    entities_.push_back(std::move(entity));
  }
}

const QuakeGame::Entity& QuakeGame::destination_of(const Entity& teleporter) const {
  const auto found = named_.find(teleporter.text("target"));
  if (found == named_.end()) throw std::runtime_error("a teleporter has no destination");
  return entities_[found->second];
}

QuakeGame::Outcome QuakeGame::set_off(std::size_t index) {
  constexpr double patience = 300;
  const double start = time_;
  if (entities_[index].source->brushes.empty()) {
    if (!std::exchange(entities_[index].is_gone, true)) fire(index);
  } else {
    use(index);
  }
  run_until(start + patience);
  const bool is_endless = !events_.empty();
  events_.clear();
  time_ += patience;
  for (const auto& [door, was_used] : std::exchange(moved_, {})) {
    Entity& entity = entities_[door];
    const bool has_moved = entity.is_used != was_used;
    if (!has_moved && (!travelled_.contains(door) || entity.swings)) continue;
    entity.swings = !has_moved || is_endless;
    outcome_.doors.insert(door);
  }
  travelled_.clear();
  return std::exchange(outcome_, {});
}

void QuakeGame::touch(std::size_t index, double seconds) {
  const double end = time_ + seconds;
  use(index);
  run_until(end);
  time_ = end;
}

void QuakeGame::run_until(double end) {
  while (!events_.empty() && events_.begin()->first < end) {
    const auto next = events_.extract(events_.begin());
    if (next.key() > time_) {
      for (const auto& [door, was_used] : moved_) {
        if (entities_[door].is_used != was_used) travelled_.insert(door);
      }
    }
    time_ = next.key();
    if (next.mapped().is_return) {
      entities_[next.mapped().entity].is_used = false;
    } else {
      fire(next.mapped().entity);
    }
  }
}

void QuakeGame::use(std::size_t index) {
  Entity& entity = entities_[index];
  if (entity.is_gone) return;
  if (entity.kind == "func_door") return use_door(index);
  if (entity.kind == "trigger_teleport") return outcome_.teleporters.push_back(index);
  if (entity.kind == "trigger_relay") return fire_later(index);
  if (entity.kind == "trigger_counter" && --entity.count != 0) return;
  const bool repeats = entity.kind == "trigger_multiple" || entity.kind == "func_button";
  if (time_ < entity.busy_until) return;
  entity.busy_until =
      repeats && entity.number("wait", 1) > 0 ? time_ + entity.number("wait", 1) : 1e18;
  fire_later(index);
}

void QuakeGame::use_door(std::size_t index) {
  Entity& door = entities_[index];
  moved_.try_emplace(index, door.is_used);
  if (door.has_flag(32)) {
    door.is_used = !door.is_used;
    return;
  }
  if (std::exchange(door.is_used, true) || door.number("wait", 3) < 0) return;
  const double time = std::abs(door.ends[1] - door.ends[0]) / door.number("speed", 100);
  events_.emplace(time_ + time + door.number("wait", 3), Event{index, true});
}

void QuakeGame::fire_later(std::size_t index) {
  const double delay = entities_[index].number("delay");
  if (delay == 0) return fire(index);
  events_.emplace(time_ + delay, Event{index});
}

void QuakeGame::fire(std::size_t index) {
  const Entity& entity = entities_[index];
  if (!entity.text("message").empty()) outcome_.messages.push_back(entity.text("message"));
  const bool removes = !entity.text("killtarget").empty();
  const auto [first, last] = named_.equal_range(entity.text(removes ? "killtarget" : "target"));
  for (auto each = first; each != last; ++each) {
    if (!removes) {
      use(each->second);
    } else if (!std::exchange(entities_[each->second].is_gone, true) &&
               !entities_[each->second].source->brushes.empty()) {
      outcome_.doors.insert(each->second);
    }
  }
}

}  // namespace sectorkit::test
