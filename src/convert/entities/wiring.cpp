#include "convert/entities/wiring.hpp"

#include "convert/brushes/number_text.hpp"
#include "world/shapes.hpp"

namespace sectorkit::convert {
namespace {

std::string seconds_text(double seconds) {
  return number_text(std::ceil(seconds * 10 - 1e-6) / 10);
}

world::Properties with_delay(world::Properties keys, double delay) {
  if (delay > 0) keys.emplace_back("delay", seconds_text(delay));
  return keys;
}

}  // namespace

Wiring::Wiring(EntityList& list, Shell& shell, std::optional<Vec3> spot)
    : list_(list), shell_(shell), spot_(spot) {}

void Wiring::relay(const std::string& name, const std::string& target, double delay) {
  const bool is_arena = shell_.options.format == Format::quake3;
  add_point(with_delay({{"classname", is_arena ? "target_relay" : "trigger_relay"},
                        {"targetname", name},
                        {"target", target}},
                       delay));
}

// Quake fires no target of an entity that also has something to remove.
void Wiring::remover(const std::string& name, const std::string& victim, double delay) {
  add_point(with_delay(
      {{"classname", "trigger_relay"}, {"targetname", name}, {"killtarget", victim}}, delay));
}

void Wiring::counter(const std::string& name, int count, const std::string& target, double delay,
                     unsigned skills) {
  constexpr int no_message = 1;
  add_point(with_delay({{"classname", "trigger_counter"},
                        {"targetname", name},
                        {"target", target},
                        {"count", std::to_string(count)},
                        {"spawnflags", std::to_string(no_message | flags_for_skills(skills))}},
                       delay));
}

void Wiring::gate(const std::string& name, const std::string& target, double rest) {
  // It must have a brush, which goes where nobody can touch it.
  const Vec3 place = spot_.value_or(Vec3{});
  const double top = std::floor(shell_.heights().least) - 16;
  add_volume(
      {{"classname", "trigger_multiple"},
       {"targetname", name},
       {"target", target},
       {"wait", seconds_text(rest)}},
      {geometry::Box2::around({std::round(place.x), std::round(place.y)}, 4), {top - 8, top}});
}

// Compilers take an entity without an origin for one that is nowhere, and so cannot leak.
void Wiring::add_point(world::Properties keys) {
  if (spot_) return add_point(std::move(keys), *spot_);
  list_.entities.push_back({std::move(keys)});
}

void Wiring::add_point(world::Properties keys, Vec3 place) {
  keys.emplace_back("origin", place_text(shell_.placement(place)));
  list_.entities.push_back({std::move(keys)});
}

void Wiring::add_volume(world::Properties keys, const Volume& volume) {
  const auto [west, south, east, north] = volume.box;
  const auto [bottom, top] = volume.heights;
  if (east <= west || north <= south || top <= bottom) return;
  const std::array<Vec3, 4> corners{{{west, south}, {west, north}, {east, north}, {east, south}}};
  std::vector<Brush> brushes{{.contents = Contents::trigger, .bottom = bottom, .top = top}};
  for (const world::Face& face : world::prism(corners, {bottom}, {top}).faces)
    brushes[0].faces.push_back({face.points});
  add_body(std::move(keys), std::move(brushes));
}

void Wiring::add_body(world::Properties keys, std::vector<Brush> brushes) {
  if (!brushes.empty()) list_.entities.push_back({std::move(keys), std::move(brushes)});
}

std::string Wiring::lip_for(double size, double travel) const {
  // The later games take a body to be a unit larger on each side, and Quake II reads a whole
  // number. All take 0 for a default.
  const Format format = shell_.options.format;
  const double lip = size + (is_quake(format) ? 0 : 2) - travel;
  if (format == Format::quake2) return number_text(std::abs(lip) < 0.5 ? -1 : std::round(lip));
  return number_text(std::abs(lip) < 0.01 ? 0.01 : lip);
}

}  // namespace sectorkit::convert
