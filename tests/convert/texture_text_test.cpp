#include "doom/assets/texture_text.hpp"

#include <gmock/gmock.h>

#include "convert/converted.hpp"
#include "doom/assets/textures.hpp"
#include "image/picture_files.hpp"
#include "support/failure.hpp"
#include "support/map_builder.hpp"
#include "support/zip_writer.hpp"

namespace sectorkit::test::texture_text_test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// A PNG whose rows, between slashes, have a letter's code as each pixel's red.
Blob png(const std::string& rows) {
  const int width = static_cast<int>(std::min(rows.find('/'), rows.size()));
  image::Picture picture(width, static_cast<int>(rows.size() + 1) / (width + 1));
  picture.pixels.clear();
  for (const unsigned char letter : rows) {
    if (letter != '/') picture.pixels.push_back({letter, 0, 0, 255});
  }
  return write_png(picture);
}

archive::Stack project(const std::string& textures) {
  return Converted::stack_of(make_zip({{"TEXTURES.walls.txt", Blob::own(textures)},
                                       {"defs/more.txt", Blob::own(std::string(R"(
                                          #include "defs/more.txt"
                                          Texture MORE, 1, 1 { Patch SIX, -1, -1 })"))},
                                       {"patches/six.png", png("abc/def")},
                                       {"voxels/six.png", png("z")},
                                       {"flats/dot.png", png("i")},
                                       {"textures/stone/pair.png", png("xy")}}));
}

/// In the form that `png` takes, with dots for holes.
std::string drawn(const archive::Stack& stack, std::string_view name, bool for_flat = false) {
  const image::Picture picture = doom::TextureSet(stack).find(name, for_flat).texture.picture();
  std::string rows;
  for (int y = 0; y < picture.height; ++y) {
    if (y > 0) rows += '/';
    for (int x = 0; x < picture.width; ++x) {
      rows += picture.at(x, y).alpha == 0 ? '.' : static_cast<char>(picture.at(x, y).red);
    }
  }
  return rows;
}

TEST(TextureText, PatchesAreFlippedAndThenTurned) {
  const std::vector<std::array<std::string, 2>> cases{
      {"", "abc/def/..."},           {"FlipX", "cba/fed/..."},
      {"flipy", "def/abc/..."},      {"Rotate 90", "da./eb./fc."},
      {"Rotate 180", "fed/cba/..."}, {"Rotate -90", "cf./be./ad."},
      {"Rotate 270", "cf./be./ad."}, {"Rotate 90 FlipX", "fc./eb./da."}};
  for (const auto& [properties, rows] : cases) {
    EXPECT_EQ(drawn(project("Texture T, 3, 3 { Patch SIX, 0, 0 {" + properties + "} }"), "t"), rows)
        << properties;
  }
}

TEST(TextureText, PatchesMayBePathsFlatsAndOtherTextures) {
  const archive::Stack stack = project(R"(// As an editor writes it.
    WallTexture optional "Long Name", 4, 2
    {
      Offset 3, 4 NoDecals
      Patch "textures/stone/pair.png", 0, 0 { Translation "0:9=1:2", "3:4=[0,0,0]:[9,9,9]" }
      Patch MORE, 3, 0 /* Defined below. */
      Graphic DOT, 1, 1
    }
    #include "defs/more.txt"
    remap wall A B
    Texture optional, 1, 1 { Patch SIX, 0, 0 Patch DOT, 0, 0 { Alpha 0.25 Style Translucent } })");
  EXPECT_EQ(drawn(stack, "LONG NAME"), "xy.e/.i..");
  EXPECT_EQ(drawn(stack, "optional"), "c");
}

TEST(TextureText, OverridesItsOwnFileAndYieldsToLaterOnes) {
  archive::Stack stack = project(R"(Texture PAIR, 2, 1 { Patch PAIR, 0, 0 { FlipX } }
                                    Flat DOT, 2, 1 { XScale 2 Patch DOT, 1, 0 }
                                    WallTexture DOT, 1, 1 { Patch SIX, 0, 0 })");
  EXPECT_EQ(drawn(stack, "PAIR"), "yx");
  EXPECT_EQ(drawn(stack, "DOT", true), ".i");
  EXPECT_EQ(drawn(stack, "DOT"), "a");
  EXPECT_EQ(doom::TextureSet(stack).find("PAIR", true).texture.name, "PAIR");
  EXPECT_EQ(doom::TextureSet(stack).find("DOT", true).texture.name, "DOT_FLAT");
  EXPECT_EQ(doom::TextureSet(stack).find("DOT", true).x_scale, 2);
  stack.add(make_zip({{"textures/pair.png", png("z")}}), "later.pk3");
  EXPECT_EQ(drawn(stack, "PAIR"), "z");
}

TEST(TextureText, OffsetsCountTexelsUnlessThePanningIsTheWorlds) {
  MapBuilder plan;
  plan.room({0, 0}, {128, 128});
  for (doom::Sidedef& side : plan.level().sidedefs) {
    side.offset_x = 5;
    side.offset_y = 3;
  }
  for (const bool is_world : {false, true}) {
    archive::Stack stack = project(std::string("Texture STARTAN3, 64, 64 { XScale 2.0 YScale 4 ") +
                                   (is_world ? "WorldPanning }" : "}"));
    stack.add(wad_of(plan.finish()), "level.wad");
    const Converted result(stack);
    const BrushMap::Face* const wall = result.map.first_hit({10, 64, 120}, {10, 200, 120});
    EXPECT_NEAR(std::remainder(wall->texel(0, {10, 128, 120}), 64), is_world ? 30 : 25, 0.01);
    EXPECT_NEAR(std::remainder(wall->texel(1, {10, 128, 126}), 64), is_world ? 20 : 11, 0.01);
  }
}

TEST(TextureText, FaultsNameTheirLine) {
  const std::vector<std::array<std::string, 2>> cases{
      {"\nTexture A 1, 1", "T line 2: expected a comma, not 1"},
      {"Texture A, 1, wide", "T line 1: expected a number"},
      {"Texture A, 1, 1 {\nXScale 0 }", "T line 2: a scale"},
      {"Texture A, 1, 1 { Patch B, 0, 0 { Rotate 45 } }", "T line 1: a patch turns"},
      {"Texture A, 1, 1 {\n\nTexture B, 1, 1 { }", "T line 3: the block before"},
      {"Texture A, 1, 1 { Patch B, 0, 0", "T line 1: the text ends"},
      {"\n\nWall A", "T line 3: expected Texture"},
      {std::string("T\0e\0", 4), "T: is not plain text"}};
  for (const std::array<std::string, 2>& fault : cases) {
    EXPECT_THAT(failure_of([&] { return doom::read_texture_text(fault[0], "T"); }),
                StartsWith(fault[1]));
  }
}

TEST(TextureText, TexturesThatContainEachOtherAreRefused) {
  const archive::Stack stack = project(R"(Texture A, 1, 1 { Patch B, 0, 0 Patch B, 0, 0 }
                                          Texture B, 1, 1 { Patch A, 0, 0 Patch A, 0, 0 })");
  EXPECT_THAT(failure_of([&] { return drawn(stack, "A"); }), HasSubstr("contains itself"));
}

}  // namespace
}  // namespace sectorkit::test::texture_text_test
