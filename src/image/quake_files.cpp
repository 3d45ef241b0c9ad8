#include "base/byte_writer.hpp"
#include "image/picture_files.hpp"
#include "image/quantize.hpp"

namespace sectorkit::image {
namespace {

constexpr int mip_levels = 4;
constexpr int hole_index = 255;
constexpr std::size_t first_fullbright = 224;

/// The size, and where each level will start after a header of `header_size` bytes.
void put_layout(ByteWriter& file, const Picture& picture, int header_size) {
  file.u32le(picture.width).u32le(picture.height);
  int offset = header_size;
  for (int level = 0; level < mip_levels; ++level) {
    file.u32le(offset);
    offset += (picture.width >> level) * (picture.height >> level);
  }
}

void put_levels(ByteWriter& file, Picture picture, std::span<const Colour> colours) {
  ColourMatcher matcher(colours);
  for (int level = 0; level < mip_levels; ++level) {
    if (level > 0) picture = resized(picture, picture.width / 2, picture.height / 2);
    for (const Colour pixel : picture.pixels) {
      file.u8(pixel.alpha < 128 ? hole_index : matcher.nearest(pixel));
    }
  }
}

ByteWriter mip_of(const Picture& picture, std::string_view name, std::span<const Colour> colours) {
  ByteWriter file;
  file.name(name.substr(0, 15), 16);
  put_layout(file, picture, 40);
  put_levels(file, picture, colours);
  return file;
}

}  // namespace

Blob write_tga(const Picture& picture) {
  ByteWriter file;
  file.u16le(0).u8(2).name("", 9).u16le(picture.width).u16le(picture.height).u8(32).u8(8);
  for (int y = picture.height - 1; y >= 0; --y) {
    for (int x = 0; x < picture.width; ++x) {
      const Colour pixel = picture.at(x, y);
      file.u8(pixel.blue).u8(pixel.green).u8(pixel.red).u8(pixel.alpha);
    }
  }
  return file.finish();
}

Blob write_mip(const Picture& picture, std::string_view name, const Palette& palette) {
  return mip_of(picture, name, std::span(palette).first(first_fullbright)).finish();
}

Blob write_half_life_mip(const Picture& picture, std::string_view name) {
  std::vector<Colour> colours = main_colours(picture, hole_index);
  ByteWriter file = mip_of(picture, name, colours);
  colours.resize(hole_index);
  colours.push_back({.blue = 255});
  file.u16le(256);
  for (const Colour colour : colours) file.u8(colour.red).u8(colour.green).u8(colour.blue);
  return file.u16le(0).finish();
}

Blob write_wal(const Picture& picture, std::string_view name, const Palette& palette,
               std::uint32_t surface_flags, std::uint32_t contents, std::string_view next_frame) {
  ByteWriter file;
  file.name(name.substr(0, 31), 32);
  put_layout(file, picture, 100);
  file.name(next_frame.substr(0, 31), 32).u32le(surface_flags).u32le(contents).u32le(0);
  put_levels(file, picture, std::span(palette).first(hole_index));
  return file.finish();
}

Blob write_texture_wad(std::span<const Blob> mips, int version) {
  std::vector<Blob> pieces(1);
  ByteWriter directory;
  std::int64_t offset = 12;
  for (const Blob& mip : mips) {
    const auto size = static_cast<std::int64_t>(mip.size());
    directory.u32le(offset).u32le(size).u32le(size).u32le(version == 2 ? 0x44 : 0x43);
    directory.text(mip.text().substr(0, 16));
    pieces.push_back(mip);
    offset += size;
  }
  pieces[0] =
      ByteWriter().text("WAD").u8('0' + version).u32le(std::ssize(mips)).u32le(offset).finish();
  pieces.push_back(directory.finish());
  return join(pieces);
}

}  // namespace sectorkit::image
