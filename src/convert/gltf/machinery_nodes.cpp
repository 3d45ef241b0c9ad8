#include "convert/gltf/machinery_nodes.hpp"

#include <fmt/core.h>

#include "convert/entities/thing_catalog.hpp"

namespace sectorkit::convert {

std::string thing_node_name(const world::World& world, std::size_t thing) {
  return fmt::format("{}.{}", name_of(world.things[thing], world.game), thing);
}

MachineryNodes::MachineryNodes(GlbFile& file, const world::World& world, const Placement& placement)
    : file_(file), world_(world), placement_(placement) {
  std::map<std::pair<std::uint32_t, Json>, std::size_t> nodes;
  for (const world::Trigger& trigger : world.triggers) {
    const std::span<const world::MoveId> moves = world.moves_of(trigger);
    if (trigger.kind == world::Trigger::Kind::move && moves.empty()) continue;
    Json effect = effect_of(trigger);
    const auto [entry, is_new] = nodes.try_emplace({trigger.action, effect});
    if (is_new) {
      const std::string name = fmt::format("trigger_{}", trigger_nodes_.size());
      for (const world::MoveId move : moves) {
        effect["starts"].push_back(animation_name(move));
        starters_[move].push_back(name);
      }
      entry->second = file.add("nodes", {{"name", name}, {"extras", std::move(effect)}});
      trigger_nodes_.push_back(entry->second);
    }
    if (trigger.from == trigger.to) continue;
    Json line = {{"from", y_up(placement(in_space(trigger.from, trigger.bottom)))},
                 {"to", y_up(placement(in_space(trigger.to, trigger.top)))}};
    if (trigger.line != no_index) line["linedef"] = trigger.line;
    file.root()["nodes"][entry->second]["extras"]["lines"].push_back(std::move(line));
  }
}

std::string MachineryNodes::mover_name(std::uint32_t mover) const {
  return fmt::format(
      "{}_{}", world_.movers[mover].kind == world::Mover::Kind::lift ? "lift" : "door", mover);
}

std::string MachineryNodes::animation_name(world::MoveId move) const {
  return mover_name(move.mover) + (move.number == 0 ? "" : fmt::format("_{}", move.number));
}

double MachineryNodes::scaled(double height) const {
  return (placement_(world::Vec3{0, 0, height}) - placement_(world::Vec3())).z;
}

GlbFile::Json MachineryNodes::effect_of(const world::Trigger& trigger) const {
  constexpr std::array actions{"move", "teleport", "exit"};
  constexpr std::array activations{"walk", "use", "shoot", "death"};
  Json effect = {{"action", actions[static_cast<std::size_t>(trigger.kind)]},
                 {"activation", activations[static_cast<std::size_t>(trigger.activation)]},
                 {"repeats", trigger.repeats}};
  for (const std::uint32_t boss : trigger.bosses)
    effect["bosses"].push_back(thing_node_name(world_, boss));
  if (trigger.lock != no_index) {
    effect["keys"] = Json::array();
    for (const std::uint32_t key : world_.locks[trigger.lock].keys)
      effect["keys"].push_back(thing_node_name(world_, key));
  }
  if (trigger.destination != no_index)
    effect["destination"] = thing_node_name(world_, trigger.destination);
  if (trigger.kind == world::Trigger::Kind::exit) effect["next_level"] = trigger.next_level;
  return effect;
}

void MachineryNodes::animate(std::uint32_t index, std::size_t node, world::Vec3 origin) {
  const world::Mover& mover = world_.movers[index];
  Json extras = {{"toggles", mover.toggles}, {"crushes", mover.crushes}};
  if (mover.sector != no_index) {
    extras["sector"] = mover.sector;
    extras["plane"] = mover.moves_ceiling ? "ceiling" : "floor";
  }
  for (std::uint32_t number = 0; number < mover.move_count(); ++number) {
    const world::Move move = mover.move(number);
    std::vector<float> times{0};
    std::vector<std::array<float, 3>> places{y_up(origin + world::Vec3{0, 0, scaled(move.from)})};
    const auto go = [&](double height, double seconds) {
      // Times must rise, also as floats.
      times.push_back(
          std::max(static_cast<float>(times.back() + seconds), times.back() * 1.001F + 0.001F));
      places.push_back(y_up(origin + world::Vec3{0, 0, scaled(height)}));
    };
    const double duration = std::abs(move.to - move.from) / std::max(move.speed, 1.0);
    go(move.to, duration);
    if (move.wait > 0) go(move.to, move.wait);
    if (move.returns() || move.is_endless) go(move.from, duration);
    if (move.is_endless && move.wait > 0) go(move.from, move.wait);

    const std::string name = animation_name({index, number});
    const Json sampler = {{"input", file_.add_times(std::move(times))},
                          {"output", file_.add_places(std::move(places), GlbFile::no_target)}};
    const Json channel = {{"sampler", 0}, {"target", {{"node", node}, {"path", "translation"}}}};
    file_.add("animations", {{"name", name},
                             {"samplers", Json::array({sampler})},
                             {"channels", Json::array({channel})}});
    extras["moves"].push_back({{"animation", name},
                               {"loops", move.is_endless},
                               {"triggers", starters_[{index, number}]}});
  }
  file_.root()["nodes"][node]["extras"].update(extras);
}

}  // namespace sectorkit::convert
