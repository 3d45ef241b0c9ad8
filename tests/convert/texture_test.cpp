#include <gmock/gmock.h>

#include <random>

#include "base/byte_reader.hpp"
#include "base/byte_writer.hpp"
#include "convert/converted.hpp"
#include "convert/textures/materials.hpp"
#include "doom/assets/textures.hpp"
#include "image/picture_files.hpp"
#include "image/quantize.hpp"
#include "support/failure.hpp"
#include "support/map_builder.hpp"
#include "support/zip_writer.hpp"

namespace sectorkit::test::texture_test {
namespace {

using convert::Format;
using convert::TextureKind;
using image::Colour;
using image::Picture;

Colour grey(int shade) {
  const auto value = static_cast<std::uint8_t>(shade);
  return {value, value, value, 255};
}

Blob grey_palette() {
  ByteWriter palette;
  for (int i = 0; i < 768; ++i) palette.u8(i / 3);
  return palette.finish();
}

/// A patch whose columns all have one-pixel posts, each given as its row byte and its colour.
Blob patch(int width, int height, const std::vector<std::array<int, 2>>& posts) {
  ByteWriter file;
  file.u16le(width).u16le(height).u32le(0);
  for (int x = 0; x < width; ++x) file.u32le(8 + 4 * width);
  for (const auto& [row, colour] : posts) file.u8(row).u8(1).u8(0).u8(colour).u8(0);
  return file.u8(255).finish();
}

/// STARTAN3 is 24 by 72, with the patch TALL at (2, -250) and the PNG SPOT at (0, 1).
archive::Stack game(bool is_strife = false) {
  ByteWriter list;
  list.u32le(1).u32le(8).name("STARTAN3", 8).u32le(0).u16le(24).u16le(72);
  const std::size_t unused = is_strife ? 0 : 4;
  list.name("", unused).u16le(2);
  list.u16le(2).u16le(-250).u16le(0).name("", unused).u16le(0).u16le(1).u16le(1).name("", unused);
  Picture spot(1, 1);
  spot.at(0, 0) = {200, 10, 10, 255};
  const std::vector<archive::Lump> lumps{
      {"PLAYPAL", grey_palette()},
      {"PNAMES", ByteWriter().u32le(2).name("tall", 8).name("SPOT", 8).finish()},
      {"TEXTURE1", list.finish()},
      {"TALL", patch(4, 300, {{254, 7}, {10, 250}})},
      {"SPOT", write_png(spot)},
      {"F_START"},
      {"STARTAN3", Blob::own(std::string(4096, '\x05'))},
      {"FLOOR4_8", Blob::own(std::string(4096, '\xf0'))},
      {"F_END"}};
  return Converted::stack_of(archive::make_wad(lumps));
}

archive::Stack game_with(const doom::Level& level) {
  archive::Stack stack = game();
  stack.add(wad_of(level), "level.wad");
  return stack;
}

TEST(DoomTextures, AreComposedFromTallAndPngPatches) {
  for (const bool is_strife : {false, true}) {
    const archive::Stack stack = game(is_strife);
    const Picture picture = doom::TextureSet(stack).find("startan3", false).texture.picture();
    ASSERT_EQ(picture.pixels.size(), 24 * 72);
    EXPECT_EQ(picture.at(2, 4), grey(7));
    EXPECT_EQ(picture.at(5, 14), grey(250));
    EXPECT_EQ(picture.at(0, 1), (Colour{200, 10, 10, 255}));
    EXPECT_EQ(picture.at(6, 4).alpha, 0);
  }
}

TEST(DoomTextures, FlatKeepsApartFromAWallOfItsNameAndLaterFilesOverride) {
  archive::Stack stack = game();
  stack.add(make_zip({{"Flats/floor4_8.png", write_png(image::placeholder(32, 16))}}), "mod.pk3");
  const doom::TextureSet set(stack);
  EXPECT_EQ(set.find("STARTAN3", true).texture.name, "STARTAN3_FLAT");
  EXPECT_EQ(set.find("STARTAN3", true).texture.picture().at(63, 63), grey(5));
  EXPECT_EQ(set.find("FLOOR4_8", true).texture.width, 32);
  EXPECT_FALSE(set.find("NOSUCH", true).texture.picture);
}

TEST(DoomTextures, DamagedListIsNamedAndLeftOut) {
  archive::Stack stack = game();
  const std::vector<archive::Lump> lumps{{"TEXTURE1", ByteWriter().u32le(1 << 30).finish()}};
  stack.add(archive::make_wad(lumps), "bad.wad");
  const doom::TextureSet set(stack);
  EXPECT_THAT(set.notices(), testing::ElementsAre(testing::StartsWith("bad.wad, TEXTURE1")));
  EXPECT_EQ(set.find("STARTAN3", false).texture.width, 24);
}

/// Expects the face that a ray meets to show a texel of STARTAN3, which is stretched to 48 by 144.
void expect_texel(const BrushMap& map, Vec3 from, Vec3 at, double u, double v) {
  const BrushMap::Face* const face = map.first_hit(from, from + (at - from) * 1.01);
  ASSERT_NE(face, nullptr);
  EXPECT_NEAR(std::remainder(face->texel(0, at) / 2 - u, 24), 0, 0.01);
  EXPECT_NEAR(std::remainder(face->texel(1, at) / 2 - v, 72), 0, 0.01);
}

TEST(Alignment, FollowsPeggingAndOffsetsInEachFormatAndScale) {
  for (const bool is_unpegged : {false, true}) {
    MapBuilder plan;
    plan.polygon({{0, 0}, {0, 128}, {128, 128}, {128, 0}, {64, -48}}, 0, 160);
    plan.room({128, 0}, {256, 128}, 20, 100);
    for (doom::Sidedef& side : plan.level().sidedefs) {
      side.offset_x = 5;
      side.offset_y = 3;
    }
    for (doom::Linedef& line : plan.level().linedefs) {
      if (is_unpegged) line.flags |= doom::Linedef::upper_unpegged | doom::Linedef::lower_unpegged;
    }
    for (const Format format : {Format::quake, Format::valve, Format::quake2}) {
      const Converted result(game_with(plan.finish()), {.format = format,
                                                        .horizontal_scale = 2,
                                                        .vertical_scale = 0.5,
                                                        .textures = TextureKind::none});
      const auto placed = [](Vec3 at) { return Vec3{at.x * 2, at.y * 2, at.z / 2}; };
      const Vec3 eye = placed({64, 64, 50});
      expect_texel(result.map, eye, placed({10, 128, 50}), 15, 3 + (is_unpegged ? 72 - 50 : 110));
      expect_texel(result.map, eye, placed({96, -24, 50}), 45, 3 + (is_unpegged ? 72 - 50 : 110));
      expect_texel(result.map, eye, placed({128, 100, 10}), 33, 3 + (is_unpegged ? 150 : 10));
      expect_texel(result.map, eye, placed({128, 100, 110}), 33, 3 + (is_unpegged ? 50 : 62));
      const Vec3 spot = placed({70, 9, 0});
      const BrushMap::Face* const floor = result.map.first_hit(eye, spot);
      EXPECT_NEAR(std::remainder(floor->texel(0, spot) - 70, 64), 0, 0.01);
      EXPECT_NEAR(std::remainder(floor->texel(1, spot) + 9, 64), 0, 0.01);
    }
  }
}

TEST(Alignment, MaskedMiddleHangsOnceFromTheLowerCeiling) {
  MapBuilder plan;
  const SectorId hall = plan.room({0, 0}, {128, 128}, 0, 200);
  const doom::Linedef line =
      plan.level().linedefs[plan.line_between(hall, plan.room({128, 0}, {256, 128}, 0, 150))];
  for (const std::uint32_t side : {line.front, line.back})
    plan.level().sidedefs[side].middle = "STARTAN3";
  const Converted result(game_with(plan.finish()));
  const auto& brushes = result.map.of_class("func_detail_illusionary").at(0)->brushes;
  ASSERT_EQ(brushes.size(), 1);
  EXPECT_EQ(brushes[0].low, (Vec3{126, 0, 78}));
  EXPECT_EQ(brushes[0].high, (Vec3{130, 128, 150}));
  EXPECT_EQ(std::ranges::count(brushes[0].faces, "{startan3", &BrushMap::Face::texture), 2);
}

TEST(Extraction, Wad2HasLegalMipsWithoutFullbrights) {
  MapBuilder plan;
  plan.room({0, 0}, {128, 128});
  const ScratchFolder scratch;
  const Converted result(
      game_with(plan.finish()),
      {.textures = TextureKind::wad2, .palette = scratch.write("p.lmp", grey_palette())});
  EXPECT_EQ(result.map.entities()[0].keys.at("wad"), "out-textures.wad");
  ByteReader wad(read_file(result.folder.path("out-textures.wad")), "wad");
  EXPECT_EQ(wad.name(4), "WAD2");
  std::map<std::string, std::array<std::uint32_t, 3>> found;
  const std::uint32_t count = wad.u32le();
  const std::uint32_t directory = wad.u32le();
  for (std::uint32_t i = 0; i < count; ++i) {
    wad.seek(directory + 32 * i);
    const std::uint32_t start = wad.u32le();
    const std::uint32_t size = wad.u32le();
    wad.seek(start);
    auto& [width, height, brightest] = found[std::string(wad.name(16))];
    width = wad.u32le();
    height = wad.u32le();
    EXPECT_EQ(size, 40 + width * height * 85 / 64);
    wad.skip(16);
    brightest = std::ranges::max(wad.blob(size - 40).bytes());
  }
  EXPECT_EQ(found.size(), 3);
  EXPECT_THAT(found["startan3"], testing::ElementsAre(48, 144, 223));
  EXPECT_THAT(found["floor4_8"], testing::ElementsAre(64, 64, 223));
}

TEST(Extraction, EachFileKindHasItsLayout) {
  Picture picture(16, 16);
  picture.at(0, 15) = {1, 2, 3, 255};
  const image::Palette palette = image::read_palette(grey_palette(), "");
  EXPECT_EQ(image::read_png(write_png(picture), "").pixels, picture.pixels);
  EXPECT_EQ(write_tga(picture).text().substr(18, 4), "\3\2\1\xff");
  const Blob wal = write_wal(picture, "a/b", palette, 0, 0);
  EXPECT_EQ(wal.size(), 100 + 340);
  EXPECT_EQ(wal.bytes()[100], 255);
  EXPECT_EQ(wal.bytes()[100 + 240], 2);
  const Blob mip = write_half_life_mip(picture, "b");
  EXPECT_EQ(mip.size(), 40 + 340 + 772);
  EXPECT_EQ(mip.text().substr(382 + 3 * mip.bytes()[40 + 240], 3), "\1\2\3");
}

TEST(Extraction, NearestColourIsThatOfAFullSearch) {
  std::mt19937 random(3);
  const auto any = [&] {
    return std::bit_cast<Colour>(static_cast<std::uint32_t>(random()) | 0xff000000);
  };
  Picture picture(64, 64);
  std::ranges::generate(picture.pixels, any);
  const std::vector<Colour> colours = main_colours(picture, 100);
  ASSERT_EQ(colours.size(), 100);
  image::ColourMatcher matcher(colours);
  for (const Colour pixel : picture.pixels) {
    const auto best = std::ranges::min_element(colours, {}, [&](Colour c) {
      return 3 * std::pow(c.red - pixel.red, 2) + 4 * std::pow(c.green - pixel.green, 2) +
             2 * std::pow(c.blue - pixel.blue, 2);
    });
    ASSERT_EQ(matcher.nearest(pixel), best - colours.begin());
  }
}

TEST(Output, LevelKeepsItsNameWhereAFileCanHaveIt) {
  for (const char* const name : {"$NUKE", "E1L1", "MY MAP (2)", "V1.1", "COMB", "A-B"})
    EXPECT_EQ(convert::file_stem(name), name);
  for (const char* const name :
       {"", "..", ".x", "-rf", "../x", "a\\b", "c:x", "a\nb", "\xff", "CON", "com1", "nul.x"})
    EXPECT_THAT(convert::file_stem(name), testing::MatchesRegex("[a-z0-9_]*-[a-z0-9]{6}"));
}

TEST(Extraction, NamesAreLegalAndStayApart) {
  convert::Materials materials(Format::valve, TextureKind::wad2);
  const std::vector<std::string> names{"../../x",
                                       "..\\..\\x",
                                       "a\" b",
                                       "a_ b",
                                       "",
                                       "SKY1",
                                       "clip",
                                       "*lava",
                                       "+0a",
                                       "con",
                                       "textures/long/name/one",
                                       "textures/long/name/two"};
  for (const std::string& name : names) {
    EXPECT_THAT(materials.add({name}, convert::Use::opaque).name,
                testing::MatchesRegex("[a-z0-9_-]{1,15}"));
  }
  EXPECT_EQ(materials.all().size(), names.size());
  for (const auto& entry : materials.all()) {
    EXPECT_FALSE(entry.first.starts_with("sky") || entry.first == "clip" || entry.first == "con");
  }
}

}  // namespace
}  // namespace sectorkit::test::texture_test
