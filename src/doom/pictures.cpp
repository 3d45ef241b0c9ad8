#include "doom/pictures.hpp"

#include "base/byte_reader.hpp"
#include "base/error.hpp"
#include "image/picture_files.hpp"

namespace sectorkit::doom {
namespace {

void draw_column(image::Picture& picture, int x, ByteReader& posts, const image::Palette& palette) {
  int top = -1;
  // Posts may overlap. Without a bound, every column could draw the same ones over and over.
  int pixels_left = 2 * picture.height + 1024;
  while (top < picture.height) {
    const int row = posts.u8();
    if (row == 255) break;
    // In a tall patch, a row that does not lie lower counts from the post before.
    top = row <= top ? top + std::max(row, 1) : row;
    const int count = posts.u8();
    if ((pixels_left -= count) < 0) {
      throw InputError(posts.where(), "has a column that never ends; it is damaged");
    }
    const Blob post = posts.blob(count + 2);
    for (int i = 0; i < count && top + i < picture.height; ++i) {
      picture.at(x, top + i) = palette[post.bytes()[1 + i]];
    }
  }
}

}  // namespace

std::array<int, 2> PictureLump::size() const {
  if (image::is_png(data)) return image::png_size(data, where);
  if (is_flat) {
    // Heretic and Hexen have flats with more rows, of which the engines show 64.
    for (const int side : {2048, 1024, 512, 256, 128, 32, 16, 8}) {
      if (data.size() == static_cast<std::size_t>(side) * side) return {side, side};
    }
    if (data.size() < std::size_t{64} * 64) throw InputError(where, "is too short for a flat");
    return {64, 64};
  }
  ByteReader header(data, where);
  const std::array<int, 2> sides{header.u16le(), header.u16le()};
  image::check_picture_size(sides[0], sides[1], where);
  return sides;
}

image::Picture PictureLump::read(const image::Palette* palette) const {
  if (image::is_png(data)) return image::read_png(data, where);
  if (palette == nullptr)
    throw InputError(where, "needs the palette PLAYPAL, which is in the IWAD");
  const auto [width, height] = size();
  image::Picture picture(width, height);
  if (is_flat) {
    for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
      picture.pixels[i] = (*palette)[data.bytes()[i]];
    }
    return picture;
  }
  ByteReader reader(data, where);
  for (int x = 0; x < width; ++x) {
    reader.seek(8 + 4 * x);
    reader.seek(reader.u32le());
    draw_column(picture, x, reader, *palette);
  }
  return picture;
}

}  // namespace sectorkit::doom
