#include "convert/brushes/brush.hpp"

#include <algorithm>

#include "world/shapes.hpp"

namespace sectorkit::convert {
namespace {

std::int64_t in_steps(double value, double steps_per_unit) {
  return static_cast<std::int64_t>(std::floor(value * steps_per_unit + 0.5));
}

std::int64_t within_repeat(double offset, int size) {
  constexpr int steps = 16;
  const std::int64_t period = std::int64_t{size} * steps;
  return (in_steps(offset, steps) % period + period) % period;
}

Contents contents_of(world::SolidKind kind) {
  constexpr std::array contents{Contents::solid,  Contents::passable, Contents::clip,
                                Contents::ladder, Contents::liquid,   Contents::barrier};
  return contents[static_cast<std::size_t>(kind)];
}

std::vector<std::vector<Vec3>> corners_by_face(const Brush& brush) {
  std::vector<world::Face> faces(brush.faces.size());
  for (std::size_t i = 0; i < faces.size(); ++i) faces[i].points = brush.faces[i].points;
  return world::corners_of(faces);
}

}  // namespace

std::size_t TexInfos::Hash::operator()(const Key& key) const {
  std::uint64_t hash = 0;
  for (const std::int64_t part : key) hash = (hash + part) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 32;
}

TexInfos::TexInfos(const world::World& world, bool keeps_light)
    : textures_(world.textures), keeps_light_(keeps_light) {
  std::size_t walls = 0;
  for (const world::Sector& sector : world.sectors) walls += sector.walls.size();
  surfaces_.reserve(walls);
  numbers_.reserve(walls);
}

std::uint32_t TexInfos::add(const world::Surface& surface) {
  if (surface.look == world::Look::none || surface.texture >= textures_.size()) return no_index;
  const world::Texture& texture = textures_[surface.texture];
  const world::Mapping mapping =
      surface.look == world::Look::sky ? world::Mapping{} : surface.mapping;
  constexpr double fine = 1e6;
  const std::int64_t light = keeps_light_ ? in_steps(surface.light - surface.dimming, 256) : 0;
  const Key key{surface.texture * std::int64_t{4} + static_cast<int>(surface.look),
                in_steps(surface.opacity, 100) + 128 * light,
                in_steps(mapping.u_axis.x, fine),
                in_steps(mapping.u_axis.y, fine),
                in_steps(mapping.u_axis.z, fine),
                within_repeat(mapping.u_offset, texture.width),
                in_steps(mapping.v_axis.x, fine),
                in_steps(mapping.v_axis.y, fine),
                in_steps(mapping.v_axis.z, fine),
                within_repeat(mapping.v_offset, texture.height)};
  const auto [entry, is_new] = numbers_.try_emplace(key, size32(surfaces_));
  if (is_new) surfaces_.emplace_back(surface).mapping = mapping;
  return entry->second;
}

std::vector<Vec3> corners_of(const Brush& brush) {
  std::vector<Vec3> all;
  for (const std::vector<Vec3>& corners : corners_by_face(brush))
    all.insert(all.end(), corners.begin(), corners.end());
  return all;
}

bool trim(Brush& brush) {
  const std::vector<std::vector<Vec3>> corners = corners_by_face(brush);
  brush.bottom = world::unbounded;
  brush.top = -world::unbounded;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (!corners[i].empty()) brush.faces[kept++] = brush.faces[i];
    for (const Vec3 corner : corners[i]) {
      brush.bottom = std::min(brush.bottom, corner.z);
      brush.top = std::max(brush.top, corner.z);
    }
  }
  brush.faces.resize(kept);
  return kept > 0;
}

void add_solid(std::vector<Brush>& brushes, const world::Solid& solid, TexInfos& texinfos) {
  Brush brush{.contents = contents_of(solid.kind), .mover = solid.mover};
  brush.faces.reserve(solid.faces.size());
  for (const world::Face& face : solid.faces) {
    brush.faces.push_back({face.points, texinfos.add(face.surface)});
  }
  if (trim(brush)) brushes.push_back(std::move(brush));
}

}  // namespace sectorkit::convert
