#include "buildengine/records.hpp"

#include <algorithm>
#include <array>

namespace sectorkit::buildengine {
namespace {

/// Each record ends in its tags and, from version 5, a link to game data.
template <class Record>
void read_tags(ByteReader& in, int version, Record& record) {
  record.lotag = in.i16le();
  record.hitag = in.i16le();
  if (version >= 5) in.skip(2);
}

/// Version 3 has one byte for both pans. How it divides is unknown, so it is left out.
template <class Record>
void read_pans(ByteReader& in, int version, Record& record) {
  if (version == 3) return in.skip(1);
  record.x_pan = in.u8();
  record.y_pan = in.u8();
}

void read_planes_v3(ByteReader& in, int version, const std::array<Plane*, 2>& planes) {
  for (Plane* plane : planes) {
    plane->flags = in.u8();
    read_pans(in, version, *plane);
    plane->shade = in.i8();
    plane->z = in.i32le();
    plane->tile = in.i16le();
    plane->slope = in.i16le();
  }
}

void read_planes_v5(ByteReader& in, const std::array<Plane*, 2>& planes) {
  for (Plane* plane : planes) plane->tile = in.i16le();
  for (Plane* plane : planes) plane->slope = in.i16le();
  for (Plane* plane : planes) plane->z = in.i32le();
  for (Plane* plane : planes) plane->shade = in.i8();
  for (Plane* plane : planes) plane->x_pan = in.u8();
  for (Plane* plane : planes) plane->y_pan = in.u8();
  for (Plane* plane : planes) plane->flags = in.u8();
  for (Plane* plane : planes) plane->palette = in.u8();
  in.skip(1);  // Visibility.
}

void read_planes_v7(ByteReader& in, const std::array<Plane*, 2>& planes) {
  for (Plane* plane : planes) plane->z = in.i32le();
  for (Plane* plane : planes) plane->flags = in.u16le();
  for (Plane* plane : planes) {
    plane->tile = in.i16le();
    plane->slope = in.i16le();
    plane->shade = in.i8();
    plane->palette = in.u8();
    read_pans(in, 7, *plane);
  }
  in.skip(2);  // Visibility and a filler.
}

}  // namespace

RecordSizes record_sizes(int version) {
  constexpr std::array<RecordSizes, 5> sizes{
      {{30, 31, 40}, {32, 32, 40}, {37, 35, 38}, {37, 32, 43}, {40, 32, 44}}};
  return sizes.at(std::min(version, 7) - 3);
}

Start read_start(ByteReader& in) {
  return {in.i32le(), in.i32le(), in.i32le(), in.i16le(), in.i16le()};
}

Sector read_sector(ByteReader& in, int version) {
  Sector sector{.first_wall = in.u16le(), .wall_count = in.u16le()};
  const std::array planes{&sector.ceiling, &sector.floor};
  if (version >= 7) {
    read_planes_v7(in, planes);
  } else {
    version >= 5 ? read_planes_v5(in, planes) : read_planes_v3(in, version, planes);
    for (Plane* plane : planes) {
      const int slope = plane->has(Plane::sloped) ? plane->slope * 32 : 0;
      plane->slope = static_cast<std::int16_t>(std::clamp(slope, -32768, 32767));
    }
  }
  read_tags(in, version, sector);
  return sector;
}

Wall read_wall(ByteReader& in, int version) {
  Wall wall{.x = in.i32le(), .y = in.i32le(), .next = in.i16le()};
  const auto tiles = [&] {
    wall.tile = in.i16le();
    wall.mask_tile = in.i16le();
  };
  const auto shade = [&] {
    wall.shade = in.i8();
    if (version >= 6) wall.palette = in.u8();
  };
  const auto alignment = [&] {
    wall.x_repeat = in.u8();
    wall.y_repeat = in.u8();
    read_pans(in, version, wall);
  };
  const auto links = [&] {
    wall.neighbour = in.i16le();
    wall.opposite = in.i16le();
    if (version >= 7) std::swap(wall.neighbour, wall.opposite);
    if (version <= 5) in.skip(4);  // A second pair, which later engines drop.
  };

  if (version >= 7) {
    links();
    wall.flags = in.u16le();
    tiles();
    shade();
    alignment();
  } else if (version >= 5) {
    if (version == 6) links();
    tiles();
    shade();
    wall.flags = in.u16le();
    alignment();
    if (version == 5) links();
  } else {
    wall.flags = in.u8();
    shade();
    alignment();
    tiles();
    links();
  }
  read_tags(in, version, wall);
  return wall;
}

Sprite read_sprite(ByteReader& in, int version) {
  Sprite sprite{.x = in.i32le(), .y = in.i32le(), .z = in.i32le()};
  sprite.flags = version >= 6 ? in.u16le() : in.u8();
  if (version >= 7) sprite.tile = in.i16le();
  sprite.shade = in.i8();
  if (version >= 6) {
    sprite.palette = in.u8();
    in.skip(version == 6 ? 1 : 2);  // Clipping distance and a filler.
  }
  sprite.x_repeat = in.u8();
  sprite.y_repeat = in.u8();
  if (version >= 6) {
    sprite.x_offset = in.i8();
    sprite.y_offset = in.i8();
  }
  if (version >= 7) {
    sprite.sector = in.i16le();
    in.skip(2);  // Status.
    sprite.angle = in.i16le();
    in.skip(8);  // Owner and velocity.
  } else {
    sprite.tile = in.i16le();
    sprite.angle = in.i16le();
    in.skip(8);  // Velocity and owner.
    sprite.sector = in.i16le();
    in.skip(2);  // Status.
  }
  read_tags(in, version, sprite);
  if (version <= 4) in.skip(4);
  return sprite;
}

}  // namespace sectorkit::buildengine
