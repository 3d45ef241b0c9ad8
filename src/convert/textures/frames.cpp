#include "convert/textures/frames.hpp"

#include <algorithm>

namespace sectorkit::convert {
namespace {

constexpr double quake_frame_time = 0.2;
/// With fewer, a scrolling texture seems to shake.
constexpr int least_scrolling_frames = 4;

/// Each place shows what lay `share` of the picture further right and down.
image::Picture shifted(const image::Picture& source, world::Vec2 share) {
  const auto steps = [](double part, int size) {
    return static_cast<int>(std::lround(part * size)) + size;
  };
  const int right = steps(share.x, source.width);
  const int down = steps(share.y, source.height);
  image::Picture picture = source;
  for (int y = 0; y < source.height; ++y) {
    for (int x = 0; x < source.width; ++x)
      picture.at(x, y) = source.at((x + right) % source.width, (y + down) % source.height);
  }
  return picture;
}

}  // namespace

std::vector<world::Texture> frames_of(const world::Texture& texture, Format format) {
  if (!texture.picture) return {};
  const int most = format == Format::quake3 ? 8 : 10;
  const int pictures = static_cast<int>(texture.later_frames.size()) + 1;
  int count = std::min(pictures, most);
  // A cycle shifts the picture by its whole size, along each axis that has a fair part in the move.
  world::Vec2 cycle;
  if (is_quake(format) && texture.scroll != world::Vec2()) {
    const world::Vec2 repeats{texture.scroll.x / texture.width, texture.scroll.y / texture.height};
    const double rate = std::max(std::abs(repeats.x), std::abs(repeats.y));
    cycle = {std::round(repeats.x / rate), std::round(repeats.y / rate)};
    count = static_cast<int>(
        std::clamp<double>(std::round(1 / rate / quake_frame_time), least_scrolling_frames, most));
  }
  std::vector<world::Texture> frames;
  for (int i = 0; count > 1 && i < count; ++i) {
    const int number = i * pictures / count;
    auto picture = number == 0 ? texture.picture : texture.later_frames[number - 1];
    if (!picture) picture = texture.picture;
    if (cycle != world::Vec2()) {
      picture = [picture, share = cycle * (1.0 * i / count)] { return shifted(picture(), share); };
    }
    frames.push_back({texture.name,
                      texture.width,
                      texture.height,
                      std::move(picture),
                      {},
                      texture.frame_time * pictures / count,
                      texture.scroll});
  }
  return frames;
}

}  // namespace sectorkit::convert
