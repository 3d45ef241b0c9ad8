#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "sectorkit/blob.hpp"

namespace sectorkit::image {

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 0;  ///< 0 is a hole.

  bool operator==(const Colour&) const = default;
};

using Palette = std::array<Colour, 256>;

/// The opaque colours in the first 768 bytes, whose channels run from 0 to `brightest`: 255, or 63
/// for a VGA palette. Throws InputError if there are fewer bytes.
[[nodiscard]] Palette read_palette(const Blob& data, std::string_view where, int brightest = 255);

/// The most pixels across or down a picture.
inline constexpr int max_picture_side = 8192;

/// Throws InputError unless both are from 1 to `max_picture_side`.
void check_picture_size(std::int64_t width, std::int64_t height, std::string_view where);

struct Picture {
  int width = 0;
  int height = 0;
  std::vector<Colour> pixels;  ///< Row by row from the top.
  bool is_cut_short = false;   ///< Whether its file ends before all of it is drawn.

  Picture() = default;
  /// Starts as one hole.
  Picture(int columns, int rows)
      : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows) {}

  [[nodiscard]] Colour& at(int x, int y) { return pixels[y * width + x]; }
  [[nodiscard]] Colour at(int x, int y) const { return pixels[y * width + x]; }
};

/// Each new pixel is the mean of those that it covers. Holes lend no colour to their neighbours.
[[nodiscard]] Picture resized(const Picture& picture, int width, int height);

/// A chequer that nobody takes for art.
[[nodiscard]] Picture placeholder(int width, int height);

}  // namespace sectorkit::image
