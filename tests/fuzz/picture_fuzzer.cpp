// Single pictures and palettes of all three engines, and the way into Quake's formats.

#include "base/byte_writer.hpp"
#include "buildengine/art.hpp"
#include "doom/assets/pictures.hpp"
#include "fuzz/parts.hpp"
#include "fuzz/samples.hpp"
#include "fuzz/target.hpp"
#include "image/picture_files.hpp"
#include "jedi/bitmap.hpp"
#include "support/build_writer.hpp"
#include "support/jedi_writer.hpp"

namespace sectorkit::fuzz::picture_fuzzer {
namespace {

/// Larger pictures take long, and show nothing new.
bool is_small(int width, int height) { return width * height <= 1 << 16; }

void encode(const image::Picture& picture, const image::Palette& palette) {
  if (picture.pixels.size() > 512) return;
  require(image::read_png(write_png(picture), "written").pixels == picture.pixels,
          "a PNG keeps its pixels");
  drop(write_tga(picture));
  const image::Picture square = resized(picture, 16, 16);
  drop(write_mip(square, "name", palette));
  drop(write_half_life_mip(square, "name"));
}

void read_part(const archive::Lump& file, image::Palette& palette) {
  if (file.name == "PAL") {
    palette = image::read_palette(file.data, "input", 63);
  } else if (file.name == "ART") {
    buildengine::Art art;
    art.add_tiles(file.data, "input");
    const buildengine::Tile tile = art.tile(1);
    if (!tile.pixels.empty()) encode(draw_tile(tile, palette), palette);
  } else if (file.name == "BM") {
    const jedi::Bitmap bitmap(file.data, "input");
    if (is_small(bitmap.width(), bitmap.height())) encode(bitmap.draw(palette), palette);
  } else {
    const doom::PictureLump lump{file.data, "input", file.name == "FLAT"};
    const auto [width, height] = lump.size();
    if (is_small(width, height)) encode(lump.read(&palette), palette);
  }
}

Blob overlapping_posts() {
  ByteWriter lump;
  lump.u16le(1).u16le(200).u32le(0).u32le(12);
  for (int i = 0; i < 7; ++i) lump.u8(0).u8(255).name("", 257);
  return lump.u8(255).finish();
}

Blob compressed_bm(int compression, const std::string& column) {
  ByteWriter file;
  file.text("BM \x1e").u16le(2).u16le(3).u32le(0).u8(0x3e).u8(0).u16le(compression);
  return file.u32le(column.size()).name("", 12).text(column).u32le(0).u32le(0).finish();
}

Blob animated_bm() {
  ByteWriter file;
  file.text("BM \x1e").u16le(1).u16le(70).name("", 24).u8(10).u8(2).u32le(4);
  return file.u16le(2).u16le(1).name("", 20).u8(0x3e).name("", 3).text("ab").finish();
}

}  // namespace

void consume(const Blob& input) {
  static const image::Palette usual = image::read_palette(vga_palette(), "palette", 63);
  image::Palette palette = usual;
  for (const archive::Lump& file : unbundle(input)) read_part(file, palette);
}

std::vector<Seed> seeds() {
  image::Picture many_colours(20, 15);
  int count = 0;
  for (image::Colour& pixel : many_colours.pixels) {
    pixel = {static_cast<std::uint8_t>(count), static_cast<std::uint8_t>(count / 2), 0, 255};
    ++count;
  }
  const Blob art = test::make_art(0, {{2, 2}, {3, 4}, {0, 0}});
  return {{"patch", bundle({{"PAL", vga_palette()}, {"PATCH", patch_lump(3, 8)}})},
          {"tall-patch", bundle({{"PATCH", patch_lump(1, 300)}})},
          {"endless-column", bundle({{"PATCH", overlapping_posts()}}), "never ends"},
          {"flat", bundle({{"FLAT", text(std::string(64, 'a'))}})},
          {"indexed-png", bundle({{"PNG", write_png(image::placeholder(9, 2))}})},
          {"png", bundle({{"PNG", write_png(many_colours)}})},
          {"art", bundle({{"ART", art}})},
          {"buildart", bundle({{"ART", join(std::array{text("BUILDART"), art})}})},
          {"bm", bundle({{"BM", test::make_bm(2, 3, "abcdef")}})},
          {"bm-runs", bundle({{"BM", compressed_bm(1, "\x01\x05\x82\x06")}})},
          {"bm-zeros", bundle({{"BM", compressed_bm(2, "\x02\x05\x06\x81")}})},
          {"bm-frames", bundle({{"BM", animated_bm()}})}};
}

}  // namespace sectorkit::fuzz::picture_fuzzer
