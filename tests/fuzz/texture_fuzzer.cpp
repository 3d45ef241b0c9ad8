// The lumps that make Doom's textures: TEXTURE1, PNAMES, ZDoom's TEXTURES, and their patches.

#include "base/byte_writer.hpp"
#include "doom/assets/textures.hpp"
#include "fuzz/parts.hpp"
#include "fuzz/samples.hpp"
#include "fuzz/target.hpp"
#include "image/picture_files.hpp"

namespace sectorkit::fuzz::texture_fuzzer {
namespace {

constexpr const char* zdoom_textures = R"(// A comment.
texture optional "STARTAN3", 16, 24 {
  XScale 2.0 YScale 0.5 WorldPanning Offset 1, 2
  Patch "A", 1, 2 { FlipX Rotate 90 Alpha 0.5 Style Translucent Translation "0:3=4:7" }
  Patch INNER, -3, 4
}
WallTexture INNER, 8, 8 { Graphic B, 0, 0 { FlipY UseOffsets Blend 255, 0, 0 } }
Flat FLAT1, 8, 8 { Patch STARTAN3, 0, 0 } /* Another. */
Sprite TROOA1, 8, 8 { NullTexture }
)";

Parts patches() {
  return {{"PNAMES", ByteWriter().u32le(2).name("a", 8).name("B", 8).finish()},
          {"A", patch_lump(4, 8)},
          {"B", image::write_png(image::placeholder(3, 2))}};
}

}  // namespace

void consume(const Blob& input) {
  archive::Stack stack;
  stack.add(archive::make_wad(Parts{{"PLAYPAL", vga_palette()}} + unbundle(input)), "input.wad");
  const doom::TextureSet textures(stack);
  for (const std::string_view name : {"STARTAN3", "FLAT1"}) {
    const world::Texture texture = textures.find(name, name == "FLAT1").texture;
    require(std::min(texture.width, texture.height) >= 1, "a texture has a size");
    // Larger pictures take long, and show nothing new.
    if (!texture.picture || std::max(texture.width, texture.height) > 512) continue;
    const image::Picture picture = texture.picture();
    require(picture.width == texture.width && picture.height == texture.height,
            "a picture has its texture's size");
  }
}

std::vector<Seed> seeds() {
  const Parts marked{{"F_START"},  {"FLAT1", text(std::string(64, 'a'))}, {"F_END"},
                     {"TX_START"}, {"STARTAN3", patch_lump(2, 300)},      {"TX_END"}};
  return {{"doom", bundle(patches() + Parts{{"TEXTURE1", texture_list(3)}})},
          {"strife", bundle(patches() + Parts{{"TEXTURE2", texture_list(2, true)}})},
          {"zdoom", bundle(patches() + Parts{{"TEXTURES", text(zdoom_textures)}})},
          {"marked", bundle(marked)}};
}

}  // namespace sectorkit::fuzz::texture_fuzzer
