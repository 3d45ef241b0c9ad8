#include "image/picture.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sectorkit/error.hpp"

namespace sectorkit::image {
namespace {

Colour mean(const Picture& picture, int left, int top, int right, int bottom) {
  std::array<std::uint64_t, 3> sum{};
  std::uint64_t weight = 0;
  for (int y = top; y < bottom; ++y) {
    for (int x = left; x < right; ++x) {
      const Colour pixel = picture.at(x, y);
      sum[0] += pixel.red * pixel.alpha;
      sum[1] += pixel.green * pixel.alpha;
      sum[2] += pixel.blue * pixel.alpha;
      weight += pixel.alpha;
    }
  }
  if (weight == 0) return {};
  const auto share = [](std::uint64_t total, std::uint64_t parts) {
    return static_cast<std::uint8_t>((total + parts / 2) / parts);
  };
  return {share(sum[0], weight), share(sum[1], weight), share(sum[2], weight),
          share(weight, (right - left) * (bottom - top))};
}

}  // namespace

Palette read_palette(const Blob& data, std::string_view where, int brightest) {
  if (data.size() < 768) throw InputError(where, "is too short for a palette, which has 768 bytes");
  const auto channel = [&](std::size_t offset) {
    return static_cast<std::uint8_t>(std::min(data.bytes()[offset] * 255 / brightest, 255));
  };
  Palette palette;
  for (std::size_t i = 0; i < palette.size(); ++i) {
    palette[i] = {channel(3 * i), channel(3 * i + 1), channel(3 * i + 2), 255};
  }
  return palette;
}

void check_picture_size(std::int64_t width, std::int64_t height, std::string_view where) {
  if (std::min(width, height) < 1 || std::max(width, height) > max_picture_side) {
    throw InputError(where, fmt::format("is {} by {} pixels; each side must be from 1 to {}", width,
                                        height, max_picture_side));
  }
}

Picture resized(const Picture& picture, int width, int height) {
  if (width == picture.width && height == picture.height) return picture;
  Picture result(width, height);
  for (int y = 0; y < height; ++y) {
    const int top = y * picture.height / height;
    const int bottom = std::max(top + 1, (y + 1) * picture.height / height);
    for (int x = 0; x < width; ++x) {
      const int left = x * picture.width / width;
      const int right = std::max(left + 1, (x + 1) * picture.width / width);
      result.at(x, y) = mean(picture, left, top, right, bottom);
    }
  }
  return result;
}

Picture placeholder(int width, int height) {
  Picture picture(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      picture.at(x, y) = (x / 8 + y / 8) % 2 == 0 ? Colour{255, 0, 255, 255} : Colour{0, 0, 0, 255};
    }
  }
  return picture;
}

}  // namespace sectorkit::image
