#include "buildengine/art.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "archive/wad/member.hpp"
#include "base/byte_reader.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::buildengine {
namespace {

constexpr std::string_view extended_signature = "BUILDART";
constexpr int max_tile = 32767;
constexpr std::uint8_t hole = 255;

std::vector<Tile> read_tile_heads(ByteReader& in, std::size_t count) {
  std::vector<Tile> tiles(in.expect(count, 8));
  for (Tile& tile : tiles) tile.width = in.i16le();
  for (Tile& tile : tiles) tile.height = in.i16le();
  for (Tile& tile : tiles) {
    in.skip(1);  // Frames of animation.
    tile.x_offset = int{in.i8()};
    tile.y_offset = int{in.i8()};
    in.skip(1);  // Their speed.
  }
  return tiles;
}

}  // namespace

image::Picture draw_tile(const Tile& tile, const image::Palette& palette) {
  image::Picture picture(tile.width, tile.height);
  std::size_t next = 0;
  for (int x = 0; x < tile.width; ++x) {
    for (int y = 0; y < tile.height && next < tile.pixels.size(); ++y) {
      const std::uint8_t index = tile.pixels.bytes()[next++];
      if (index != hole) picture.at(x, y) = palette[index];
    }
  }
  picture.is_cut_short = tile.pixels.size() < picture.pixels.size();
  return picture;
}

Art::Art(const archive::Stack& stack) {
  std::vector<const archive::Resource*> files = stack.matching("*.ART");
  std::ranges::sort(files);  // Into the stack's order.
  for (const archive::Resource* file : files) {
    try {
      add_tiles(file->read(), file->where());
    } catch (const InputError& error) {
      notices_.push_back(std::string(error.what()) + "; its further tiles count as missing");
    }
  }
  try {
    if (const archive::Resource* blood = stack.find("BLOOD.PAL")) {
      palette_ = image::read_palette(blood->read(), blood->where());
    } else if (const archive::Resource* build = stack.find("PALETTE.DAT")) {
      // Its two forms differ only in the tables that follow the colours.
      palette_ = image::read_palette(build->read(), build->where(), 63);
    }
  } catch (const InputError& error) {
    notices_.emplace_back(error.what());
  }
}

void Art::add_tiles(const Blob& file, const std::string& where) {
  ByteReader in(file, where);
  if (file.text().starts_with(extended_signature)) in.skip(extended_signature.size());
  if (in.u32le() != 1) throw InputError(where, "is not an ART file of version 1");
  in.skip(4);  // A count that editors do not keep up.
  const std::int64_t first = in.i32le();
  const std::int64_t last = in.i32le();
  if (first < 0 || last < first - 1 || last > max_tile) {
    throw InputError(where, fmt::format("announces tiles {} to {}; it is damaged", first, last));
  }
  int number = static_cast<int>(first);
  for (Tile& tile : read_tile_heads(in, last - first + 1)) {
    if (tile.width != 0 && tile.height != 0) {
      const std::string place = fmt::format("{}, tile {}", where, number);
      image::check_picture_size(tile.width, tile.height, place);
      const std::size_t size = static_cast<std::size_t>(tile.width) * tile.height;
      if (in.remaining() == 0)
        throw InputError(where, archive::past_the_end(fmt::format("tile {}", number)));
      tile.pixels = in.blob(std::min(size, in.remaining()));
      tiles_[number] = std::move(tile);
    }
    ++number;
  }
}

Tile Art::tile(int number) const {
  const auto found = tiles_.find(number);
  return found == tiles_.end() ? Tile() : found->second;
}

}  // namespace sectorkit::buildengine
