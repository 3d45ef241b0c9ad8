// The old engines wrap their sky around a cylinder of 1,024 columns, which Doom counts
// anticlockwise. A player cannot look past its top or bottom, so the box fades there to the mean of
// the nearest rows.

#include "convert/textures/sky_boxes.hpp"

#include <algorithm>
#include <numbers>

#include "convert/textures/materials.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::convert {
namespace {

using image::Colour;

constexpr double columns_around = 1024;
constexpr double columns_per_radian = columns_around / 2 / std::numbers::pi;
/// The share of the picture that is above the horizon.
constexpr double horizon = 100.0 / 128;
constexpr double fading_rows = 24;

Colour mixed(Colour from, Colour to, double share) {
  const auto mix = [&](double a, double b) {
    return static_cast<std::uint8_t>(std::lround(std::lerp(a, b, std::clamp(share, 0.0, 1.0))));
  };
  return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue), 255};
}

image::Picture face_of(const image::Picture& sky, const SkyBox::Face& face) {
  const image::Picture bands = resized(sky, 1, 8);
  const double repeats = std::max(1.0, std::round(columns_around / sky.width));
  const double scale = repeats * sky.width / columns_around;
  image::Picture picture(SkyBox::side, SkyBox::side);
  const auto offset = [](int texel) { return (2 * texel + 1.0) / SkyBox::side - 1; };
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const world::Vec3 way = face.ahead + face.right * offset(x) - face.up * offset(y);
      const double column =
          (std::atan2(way.y, way.x) * columns_per_radian + columns_around) * scale;
      const double row = horizon * sky.height -
                         way.z / std::sqrt(dot(way.xy(), way.xy())) * columns_per_radian * scale;
      const Colour seen = sky.at(static_cast<int>(column) % sky.width,
                                 static_cast<int>(std::clamp(row, 0.0, sky.height - 1.0)));
      picture.at(x, y) = way.z > 0
                             ? mixed(seen, bands.pixels.front(), 1 - row / fading_rows)
                             : mixed(seen, bands.pixels.back(), (row - sky.height) / fading_rows);
    }
  }
  return picture;
}

}  // namespace

const world::Texture* main_sky(const world::World& world) {
  std::map<std::uint32_t, std::size_t> counts;
  for (const world::Sector& sector : world.sectors) {
    for (const world::Surface* surface : {&sector.floor.surface, &sector.ceiling.surface}) {
      if (surface->look == world::Look::sky) ++counts[surface->texture];
    }
  }
  if (counts.empty()) return nullptr;
  return &world.textures[std::ranges::max_element(counts, {}, &decltype(counts)::value_type::second)
                             ->first];
}

const SkyBox* SkyBoxes::add(const world::Texture& sky) {
  if (!sky.picture) return nullptr;
  const std::scoped_lock lock(mutex_);
  if (const auto found = boxes_.find(sky.name); found != boxes_.end()) return &found->second;
  image::Picture picture;
  try {
    picture = sky.picture();
  } catch (const InputError&) {
    return nullptr;  // Its own texture gets the notice.
  }
  const std::string bytes(Blob::own(picture.pixels).text());
  SkyBox& box = boxes_[sky.name];
  box.name = with_digest(safe_name(sky.name, 12), bytes, 20);
  for (std::size_t i = 0; i < SkyBox::faces.size(); ++i)
    box.pictures[i] = face_of(picture, SkyBox::faces[i]);
  return &box;
}

}  // namespace sectorkit::convert
