#include <gmock/gmock.h>

#include "base/byte_writer.hpp"
#include "convert/converted.hpp"
#include "convert/textures/frames.hpp"
#include "convert/textures/sky_boxes.hpp"
#include "convert/textures/target_palette.hpp"
#include "doom/assets/textures.hpp"
#include "image/picture_files.hpp"
#include "sectorkit/error.hpp"
#include "support/map_builder.hpp"

namespace sectorkit::test::game_files_test {
namespace {

namespace fs = std::filesystem;
using convert::Format;
using convert::TextureKind;
using image::Colour;
using testing::Contains;
using testing::HasSubstr;

Blob plain(int shade) {
  image::Picture picture(64, 64);
  std::ranges::fill(picture.pixels, Colour{static_cast<std::uint8_t>(shade), 0, 0, 255});
  return write_png(picture);
}

class GameFiles : public testing::Test {
 protected:
  GameFiles() {
    plan.room({0, 0}, {128, 128});
    plan.level().sectors[0].floor_flat = "NUKAGE2";
    plan.level().sectors[0].ceiling_flat = "F_SKY1";
  }

  [[nodiscard]] archive::Stack stack() const {
    archive::Stack result = Converted::stack_of(archive::make_wad(lumps));
    result.add(wad_of(plan.finish()), "level.wad");
    return result;
  }

  /// Returns the map's text.
  std::string convert(const std::string& output, const convert::Options& options = {}) {
    const archive::Stack files = stack();
    const convert::Job job{"TEST", [&] { return first_world(files); }, folder.path(output)};
    std::ignore = convert_levels(files, std::span(&job, 1), options);
    return text(output);
  }

  [[nodiscard]] std::string text(const std::string& name) const {
    return std::string(read_file(folder.path(name)).text());
  }

  [[nodiscard]] std::vector<std::string> files() const {
    std::vector<std::string> names;
    for (const fs::path& path : fs::recursive_directory_iterator(folder.path())) {
      if (fs::is_regular_file(path))
        names.push_back(fs::relative(path, folder.path()).generic_string());
    }
    return names;
  }

  MapBuilder plan;
  ScratchFolder folder;
  std::vector<archive::Lump> lumps{{"SKY1", plain(200)},
                                   {"STARTAN3", plain(100)},
                                   {"F_START"},
                                   {"NUKAGE1", plain(10)},
                                   {"NUKAGE2", plain(20)},
                                   {"BETWEEN", plain(25)},
                                   {"NUKAGE3", plain(30)},
                                   {"F_END"}};
};

TEST_F(GameFiles, QuakeGetsAWadAndASkyBoxUnasked) {
  const BrushMap map(convert("id1/maps/a.map"));
  EXPECT_EQ(map.entities()[0].keys.at("wad"), "a-textures.wad");
  EXPECT_THAT(files(), Contains("id1/gfx/env/" + map.entities()[0].keys.at("sky") + "rt.tga"));
  EXPECT_EQ(files().size(), 8);
  EXPECT_THAT(text("id1/maps/a-textures.wad"), HasSubstr("+3nukage2"));
  EXPECT_EQ(map.first_hit({64, 64, 64}, {64, 64, -2})->texture, "+0nukage2");
}

TEST_F(GameFiles, TexturesThatAreSaidToBeThereAreNotExtracted) {
  EXPECT_THAT(convert("a.map", {.texture_folder = "mine.wad"}), HasSubstr(R"("wad" "mine.wad")"));
  EXPECT_THAT(files(), testing::ElementsAre("a.map"));
  EXPECT_THAT(text("a.map"), HasSubstr(") nukage2 ["));
}

TEST_F(GameFiles, EachSetOfLevelsHasItsOwnWad) {
  const archive::Stack all = stack();
  const auto job = [&](const char* name) {
    return convert::Job{name, [&] { return first_world(all); }, folder.path(name)};
  };
  EXPECT_EQ(convert::convert_levels(all, std::array{job("a.map"), job("b.map")}, {}).texture_output,
            folder.path("a-b-textures.wad"));
}

TEST_F(GameFiles, Quake2GetsWalsOnlyWithItsPalette) {
  convert("tga/a.map", {.format = Format::quake2});
  EXPECT_THAT(files(), Contains("tga/textures/sectorkit/startan3.tga"));
  const BrushMap map(
      convert("baseq2/Maps/a.map",
              {.format = Format::quake2, .palette = folder.write("p", std::string(768, 'a'))}));
  EXPECT_THAT(files(), Contains("baseq2/env/" + map.entities()[0].keys.at("sky") + "up.tga"));
  EXPECT_STREQ(text("baseq2/textures/sectorkit/nukage2_f3.wal").substr(56, 32).c_str(),
               "sectorkit/nukage2_f0");
}

TEST_F(GameFiles, LevelsThatAreConvertedInTurnShareTheirFiles) {
  const convert::Options quake3{.format = Format::quake3};
  folder.write("baseq3/scripts/sectorkit.shader", "// mine");
  convert("baseq3/maps/a.map", quake3);
  const std::string first = text("baseq3/scripts/sectorkit.shader");
  EXPECT_THAT(first, testing::StartsWith("// mine\ntextures/sectorkit/nukage2_f0\n"));
  EXPECT_THAT(
      first,
      HasSubstr("animMap 4.3750 textures/sectorkit/nukage2_f0 textures/sectorkit/nukage2_f1"));
  EXPECT_THAT(first, HasSubstr("skyParms env/sky1-"));
  EXPECT_THAT(files(), Contains(testing::MatchesRegex("baseq3/env/sky1-.*_lf.tga")));

  plan.level().linedefs[0].special = 48;
  convert("baseq3/maps/b.map", quake3);
  const std::string added = text("baseq3/scripts/sectorkit.shader").substr(first.size());
  EXPECT_THAT(added, HasSubstr("tcMod scroll 0.5469 0.0000"));
  EXPECT_THAT(added, testing::Not(HasSubstr("nukage")));

  lumps[1].data = plain(101);
  EXPECT_THROW(convert("baseq3/maps/c.map", quake3), InputError);

  lumps[0].data = plain(201);
  const std::string before = text("baseq3/scripts/sectorkit.shader");
  convert("baseq3/maps/c.map", {.format = Format::quake3, .replace = true});
  const std::string after = text("baseq3/scripts/sectorkit.shader");
  EXPECT_NE(after, before) << "it names the new sky";
  EXPECT_EQ(after.size(), before.size());
}

TEST_F(GameFiles, SkiesOfOneNameStayApart) {
  convert("maps/a.map");
  lumps[0].data = plain(201);
  convert("maps/b.map");
  EXPECT_EQ(files().size(), 16);
  convert("bare/c.map", {.sky_box = false});
  EXPECT_EQ(files().size(), 18);
}

TEST_F(GameFiles, AnimatedReplacesTheStockCycles) {
  const auto frames = [&](const char* name) {
    const archive::Stack all = stack();
    std::vector<int> shades;
    for (const auto& frame : doom::TextureSet(all).find(name, true).texture.later_frames)
      shades.push_back(frame().pixels[0].red);
    return shades;
  };
  EXPECT_THAT(frames("nukage2"), testing::ElementsAre(25, 30, 10));
  lumps.push_back(
      {"ANIMATED",
       ByteWriter().u8(0).name("NUKAGE3", 9).name("between", 9).u32le(4).u8(255).finish()});
  EXPECT_THAT(frames("NUKAGE2"), testing::IsEmpty());
  EXPECT_THAT(frames("NUKAGE3"), testing::ElementsAre(25));
}

TEST(Frames, QuakeScrollsByShiftingEachFurther) {
  image::Picture picture(64, 16);
  picture.at(32, 0) = {255, 0, 0, 255};
  const world::Texture texture{
      .width = 64, .height = 16, .picture = [=] { return picture; }, .scroll = {40, 0}};
  const std::vector<world::Texture> frames = convert::frames_of(texture, Format::valve);
  ASSERT_EQ(frames.size(), 8);
  EXPECT_EQ(frames[1].picture().at(24, 0).red, 255);
  EXPECT_EQ(frames[7].picture().at(40, 0).red, 255);
  EXPECT_TRUE(convert::frames_of(texture, Format::quake3).empty());
}

TEST(SkyBox, WrapsThePictureAsDoomDoes) {
  image::Picture picture(1024, 128);
  for (int y = 0; y < 128; ++y) {
    for (int x = 0; x < 1024; ++x)
      picture.at(x, y) = {static_cast<std::uint8_t>(x / 4), static_cast<std::uint8_t>(y), 0, 255};
  }
  convert::SkyBoxes boxes;
  const auto& faces = boxes.add({"SKY", 1024, 128, [=] { return picture; }})->pictures;
  for (int side = 0; side < 4; ++side) {
    EXPECT_EQ(faces[side].at(127, 128).red, 64 * side);
    EXPECT_EQ(faces[side].at(127, 128).green, 100);
    EXPECT_NEAR(faces[side].at(0, 128).red, faces[(side + 1) % 4].at(255, 128).red, 1);
    EXPECT_EQ(faces[side].at(0, 0), faces[4].at(128, 128));
    EXPECT_EQ(faces[side].at(0, 255), faces[5].at(128, 128));
  }
}

TEST(Palette, QuakesIsBuiltIn) {
  const image::Palette palette = convert::target_palette(TextureKind::wad2, {}, {});
  EXPECT_EQ(palette[15], (Colour{235, 235, 235, 255}));
  EXPECT_EQ(palette[16], (Colour{15, 11, 7, 255}));
  EXPECT_THROW(std::ignore = convert::target_palette(TextureKind::wal, {}, {}), InputError);
}

}  // namespace
}  // namespace sectorkit::test::game_files_test
