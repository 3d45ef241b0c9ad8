#include "doom/assets/pictures.hpp"

#include <algorithm>

#include "base/byte_reader.hpp"
#include "image/picture_files.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::doom {
namespace {

constexpr std::size_t header_size = 8;
constexpr int end_of_column = 255;

/// Calls `draw` with each post's first row and its pixels. Returns false if the lump ends first:
/// engines then draw what follows it in memory, which mostly ends the column.
template <class Draw>
bool read_column(ByteReader& posts, int x, int height, Draw draw) {
  posts.seek(header_size + 4 * x);
  posts.seek(std::min<std::size_t>(posts.u32le(), posts.size()));
  int top = -1;
  // Posts may overlap. Without a bound, every column could draw the same ones over and over.
  int pixels_left = 2 * height + 1024;
  while (top < height) {
    if (posts.remaining() == 0) return false;
    const int row = posts.u8();
    if (row == end_of_column) break;
    if (posts.remaining() < 2) return false;
    // In a tall patch, a row that does not lie lower counts from the post before.
    top = row <= top ? top + std::max(row, 1) : row;
    const int count = posts.u8();
    if ((pixels_left -= count) < 0) {
      throw InputError(posts.where(), "has a column that never ends; it is damaged");
    }
    // A spare byte lies on either side of the pixels.
    posts.skip(1);
    draw(top, posts.blob(std::min<std::size_t>(count, posts.remaining())));
    if (posts.remaining() == 0) return false;
    posts.skip(1);
  }
  return true;
}

/// The same for all columns, with the column's number first.
template <class Draw>
bool read_columns(const PictureLump& patch, Draw draw) {
  const auto [width, height] = patch.size();
  ByteReader reader(patch.data, patch.where);
  reader.seek(header_size);
  if (reader.u32le() >= reader.size())
    throw InputError(patch.where, "is no picture, or is damaged");
  bool is_whole = true;
  for (int x = 0; x < width; ++x) {
    is_whole &=
        read_column(reader, x, height, [&](int top, const Blob& pixels) { draw(x, top, pixels); });
  }
  return is_whole;
}

}  // namespace

std::array<int, 2> PictureLump::size() const {
  if (image::is_png(data)) return image::png_size(data, where);
  if (is_flat) {
    // Heretic and Hexen have flats with more rows, of which the engines show 64.
    for (const int side : {2048, 1024, 512, 256, 128, 32, 16, 8}) {
      if (data.size() == static_cast<std::size_t>(side) * side) return {side, side};
    }
    if (data.empty()) throw InputError(where, "is empty");
    return {64, 64};
  }
  ByteReader header(data, where);
  const std::array<int, 2> sides{header.u16le(), header.u16le()};
  image::check_picture_size(sides[0], sides[1], where);
  return sides;
}

std::array<int, 2> PictureLump::origin() const {
  const auto [width, height] = size();
  ByteReader in(data, where);
  if (!image::is_png(data)) {
    in.skip(4);
    return {in.i16le(), in.i16le()};
  }
  const std::size_t chunk = data.text().substr(0, data.text().find("IDAT")).find("grAb");
  if (chunk == std::string_view::npos) return {width / 2, height};
  in.seek(chunk + 4);
  const auto big_endian = [&] { return static_cast<int>(__builtin_bswap32(in.u32le())); };
  return {big_endian(), big_endian()};
}

bool PictureLump::is_cut_short() const {
  if (image::is_png(data)) return false;
  if (!is_flat) return !read_columns(*this, [](int, int, const Blob&) {});
  const auto [width, height] = size();
  return data.size() < static_cast<std::size_t>(width) * height;
}

image::Picture PictureLump::read(const image::Palette* palette) const {
  if (image::is_png(data)) return image::read_png(data, where);
  if (palette == nullptr)
    throw InputError(where, "needs the palette PLAYPAL, which is in the IWAD");
  const auto [width, height] = size();
  image::Picture picture(width, height);
  if (is_flat) {
    for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
      picture.pixels[i] = (*palette)[i < data.size() ? data.bytes()[i] : 0];
    }
    picture.is_cut_short = is_cut_short();
    return picture;
  }
  picture.is_cut_short = !read_columns(*this, [&](int x, int top, const Blob& pixels) {
    const int count = std::min(static_cast<int>(pixels.size()), picture.height - top);
    for (int i = 0; i < count; ++i) picture.at(x, top + i) = (*palette)[pixels.bytes()[i]];
  });
  return picture;
}

}  // namespace sectorkit::doom
