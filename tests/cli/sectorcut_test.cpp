#include <gmock/gmock.h>

#include "cli/legacy/sectorcut_parameters.hpp"
#include "cli/run.hpp"
#include "io/file.hpp"
#include "support/brush_map.hpp"
#include "support/build_writer.hpp"
#include "support/files.hpp"
#include "support/game_archives.hpp"
#include "support/jedi_writer.hpp"
#include "support/level_writer.hpp"
#include "support/map_builder.hpp"

namespace sectorkit::test::sectorcut_test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

Blob build_map(bool is_blood = false) {
  buildengine::Map map{.is_blood = is_blood};
  add_build_room(map, {0, 0, 0}, {128, 128, 96});
  map.sectors[0].ceiling.tile = 1;
  map.start.sector = -1;
  return write_build_map(map);
}

Blob grey_palette() { return Blob::own(std::string(768, '\x20')); }

/// Works in a scratch folder, as SectorCut's users work in their game's.
class SectorCut : public testing::Test {
 protected:
  SectorCut() {
    fs::current_path(folder_.path());
    folder_.write("SW.GRP", make_grp({{"$DOZER.MAP", build_map()},
                                      {"$SHRINE.MAP", build_map()},
                                      {"OTHER.MAP", build_map()},
                                      {"TILES000.ART", make_art(0, {{16, 16}, {16, 16}})},
                                      {"PALETTE.DAT", grey_palette()}}));
  }
  ~SectorCut() override { fs::current_path(before_); }

  static Outcome cut(const std::vector<std::string>& words) { return run(words, "sectorCut.exe"); }
  static std::string text_of(const fs::path& path) { return std::string(read_file(path).text()); }

  fs::path before_ = fs::current_path();
  ScratchFolder folder_;
};

TEST(SectorCutParameters, TakeEveryFormInAnyCase) {
  const cli::SectorCutRequest request =
      cli::parse_sectorcut(std::vector<std::string>{"-resfile",
                                                    "A.GRP, sub\\B.GRP",
                                                    "-RF",
                                                    "C.GRP,",
                                                    "D.PAK",
                                                    "-LEVEL",
                                                    "E1L?.MAP",
                                                    "out",
                                                    "-mapscale",
                                                    "2,",
                                                    ".5",
                                                    "-MapCenter",
                                                    "-wallThickness",
                                                    "8",
                                                    "-skip",
                                                    "Ceiling, mask",
                                                    "-textureWAD2",
                                                    "art",
                                                    "palette.lmp",
                                                    "-TextureDummy",
                                                    "duke",
                                                    "-quake1",
                                                    "-Replace",
                                                    "-Replace",
                                                    "-debugverbose",
                                                    "-1",
                                                    "-debuglog"});
  EXPECT_THAT(request.resources, testing::ElementsAre("A.GRP", "sub/B.GRP", "C.GRP", "D.PAK"));
  EXPECT_EQ(request.level, "E1L?.MAP");
  EXPECT_EQ(request.target, "out");
  const convert::Options& options = request.options;
  EXPECT_EQ(options.horizontal_scale, 2);
  EXPECT_EQ(options.vertical_scale, 0.5);
  EXPECT_EQ(options.wall_thickness, 8);
  EXPECT_TRUE(options.centre && options.replace && options.skip.ceilings && options.skip.masks);
  EXPECT_FALSE(options.skip.walls || options.skip.floors);
  EXPECT_EQ(options.textures, convert::TextureKind::wad2);
  EXPECT_EQ(options.texture_output, "art.wad");
  EXPECT_EQ(options.palette, "palette.lmp");
  EXPECT_EQ(options.texture_folder, "duke");
  EXPECT_EQ(options.format, convert::Format::quake);
  EXPECT_EQ(request.verbosity, -1);
  EXPECT_TRUE(request.log);
  EXPECT_EQ(cli::parse_sectorcut({}).options.format, convert::Format::quake2);
}

TEST_F(SectorCut, NamesTheParameterAtFault) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"-Levle", "a"}, "-Levle: is not one of"},
      {{"-L"}, "-L: needs a value"},
      {{"-Replace", "yes"}, "-Replace: has no use for \"yes\""},
      {{"-MapScale", "0"}, "-MapScale: \"0\" is not a number from"},
      {{"-dv", "nan"}, "-dv: \"nan\" is not a number"},
      {{"-Skip", "roof"}, "\"roof\" is not wall"},
      {{"-TGA", "a", "-WAL", "b"}, "only one format"},
      {{"-Quake1"}, "needs -Level"},
      {{"-RF", "sw.grp", "-TGA", "art"}, "-TGA: needs -Level"},
      {{"-RF", "sw.grp", "-WAD3", "art", "-dv", "3"}, "-WAD3: needs -Level"},
      {{"-L", "e1l1.map"}, "e1l1.map: is not in the working folder"},
      {{"-RF", "duke.grp"}, "duke.grp"}};
  for (const auto& [words, message] : cases) {
    const Outcome outcome = cut(words);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_THAT(run({"sectorcut", "--help"}).out, HasSubstr("-DebugVerbose"));
}

TEST_F(SectorCut, ConvertsADoomLevelWithItsTextures) {
  fs::copy_file(freedoom(2), "DOOM2.WAD");
  const Outcome outcome = cut({"-RF", "doom2.wad", "-L", "map01", "Circle.bsp", "-TGA", "tex_cod"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(text_of("Circle.map"), HasSubstr(" tex_cod/"));
  EXPECT_FALSE(fs::is_empty("tex_cod"));
}

TEST_F(SectorCut, ConvertsALooseMap) {
  folder_.write("E1L1.MAP", build_map());
  const Outcome outcome =
      cut({"-level", "e1l1.map", "hollywood.map", "-skip", "ceiling", "-wallthickness", "2"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(text_of("hollywood.map"), HasSubstr("tile0000"));
  EXPECT_THAT(text_of("hollywood.map"), Not(HasSubstr("tile0001")));
  EXPECT_THAT(text_of("hollywood.map"), HasSubstr("( 130 "));
}

TEST_F(SectorCut, ListsAnArchiveIntoItsLog) {
  const Outcome outcome = cut({"-RF", "SW.GRP", "-dv", "3", "-dl"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("768  SW.GRP, PALETTE.DAT"));
  EXPECT_EQ(text_of("debug.log"), outcome.out);

  EXPECT_EQ(cut({"-RF", "SW.GRP", "-dv", "-1", "-dl"}).out, "");
  EXPECT_EQ(text_of("debug.log"), outcome.out);
  EXPECT_THAT(text_of("DEBUG0001.LOG"), HasSubstr("5 files, 3 levels"));
}

TEST_F(SectorCut, ConvertsByMaskAndReplacesOnlyWhenTold) {
  std::vector<std::string> words{"-rf", "sw.grp", "-l", "$*.MAP", "all", "-tga", "art"};
  const Outcome quiet = cut(words);
  ASSERT_EQ(quiet.status, 0) << quiet.err;
  EXPECT_EQ(std::distance(fs::directory_iterator("all"), {}), 2);
  EXPECT_TRUE(fs::exists("all/$DOZER.map"));
  EXPECT_TRUE(fs::exists("art/tile0001.tga"));
  EXPECT_THAT(quiet.out, Not(HasSubstr("repaired")));

  EXPECT_THAT(cut(words).err, HasSubstr("exists; pass -Replace"));
  words.insert(words.end(), {"-replace", "-dv", "4"});
  const Outcome verbose = cut(words);
  EXPECT_EQ(verbose.status, 0);
  EXPECT_THAT(verbose.out, HasSubstr("repaired 1 wrong start sector"));
  EXPECT_THAT(verbose.out, HasSubstr("sector 0 holds the start"));
}

TEST_F(SectorCut, MapNamesTheTexturesAsItsWadDoes) {
  folder_.write("q.pal", grey_palette());
  for (const std::vector<std::string>& textures : std::vector<std::vector<std::string>>{
           {"-WAD2", "art", "q.pal"}, {"-WAD3", "art"}, {"-TD", "art.wad"}}) {
    std::vector<std::string> words{"-RF", "sw.grp", "-L", "other.map", "a", "-R"};
    words.insert(words.end(), textures.begin(), textures.end());
    ASSERT_EQ(cut(words).status, 0) << textures[0];
    const BrushMap map(text_of("a.map"));
    EXPECT_EQ(map.entities()[0].keys.at("wad"), "art.wad");
    for (const BrushMap::Brush& brush : map.entities()[0].brushes) {
      for (const BrushMap::Face& face : brush.faces)
        EXPECT_THAT(text_of("art.wad"), HasSubstr(face.texture + '\0'));
    }
  }
}

TEST_F(SectorCut, NoWalHasItsNameCutShort) {
  folder_.write("q2.pal", grey_palette());
  const std::string longest(22, 'x');
  const std::string too_long = longest + 'x';
  ASSERT_EQ(cut({"-RF", "sw.grp", "-L", "other.map", "a", "-WAL", longest, "q2.pal"}).status, 0);
  EXPECT_THAT(text_of(longest + "/tile0001.wal"),
              testing::StartsWith(longest + "/tile0001" + '\0'));

  const Outcome refused =
      cut({"-RF", "sw.grp", "-L", "other.map", "b", "-WAL", too_long, "q2.pal"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("the folder may have 22"));
  EXPECT_FALSE(fs::exists("b.map") || fs::exists(too_long));

  // Later games take the same format, and longer names.
  const Outcome warned = cut({"-RF", "sw.grp", "-L", "other.map", "b", "-TGA", too_long});
  EXPECT_EQ(warned.status, 0);
  EXPECT_THAT(warned.err, HasSubstr("too long for Quake II"));
}

TEST_F(SectorCut, SkipsTheFloorsAndCeilingsOfDoorsAndLiftsToo) {
  MapBuilder plan;
  const SectorId hall = plan.room({0, 0}, {128, 128});
  plan.trigger(hall, plan.room({128, 0}, {144, 128}, 0, 0), 1);
  const SectorId lift = plan.room({0, 128}, {128, 192}, 64);
  plan.level().sectors[lift].tag = 1;
  plan.trigger(hall, lift, 62, 1);
  folder_.write("a.wad", wad_of(plan.finish()));
  for (const std::string part : {"floor", "ceiling"}) {
    ASSERT_EQ(cut({"-RF", "a.wad", "-L", "map01", part, "-Skip", part}).status, 0);
    const BrushMap map(text_of(part + ".map"));
    ASSERT_EQ(map.of_class("func_door").size(), 1);
    EXPECT_EQ(map.of_class("func_door")[0]->keys.at("angle"), part == "floor" ? "-1" : "-2");
  }
}

TEST_F(SectorCut, NeverReplacesItsSource) {
  folder_.write("E1L1.map", build_map());
  EXPECT_EQ(cut({"-L", "E1L1.map", "E1L1.map", "-Replace"}).status, 2);
  EXPECT_EQ(cut({"-L", "*.map", "-Replace"}).status, 2);
  EXPECT_EQ(text_of("E1L1.map"), build_map().text());
}

TEST_F(SectorCut, BloodsTilesLieBesideItsArchive) {
  folder_.write("BLOOD.RFF",
                make_rff({{"E1M1.MAP", build_map(true)}, {"BLOOD.PAL", grey_palette()}}, 0x301));
  folder_.write("tiles000.art", make_art(0, {{16, 16}, {16, 16}}));
  const Outcome outcome = cut({"-RF", "blood.rff", "-L", "e1m1.map", "a", "-WAD3", "b", "-Quake1"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(text_of("b.wad"), HasSubstr("tile0001"));
  EXPECT_THAT(outcome.err, Not(HasSubstr("missing")));
}

TEST_F(SectorCut, ConvertsDarkForces) {
  jedi::Level level;
  add_jedi_room(level, {0, 0, 0}, {128, 128, 96});
  const Blob objects = Blob::own(std::string(
      "O 1.1\nCLASS: SPIRIT DATA: 0 X: 5 Y: 0 Z: 6 PCH: 0 YAW: 0\nSEQ\nLOGIC: PLAYER\nSEQEND"));
  folder_.write("DARK.GOB", make_gob({{"SECBASE.LEV", Blob::own(write_lev(level))},
                                      {"SECBASE.O", objects},
                                      {"TEST.PAL", grey_palette()}}));
  folder_.write("TEXTURES.GOB", make_gob({{"WALL.BM", make_bm(16, 16, std::string(256, '\1'))}}));
  folder_.write("q2.pal", grey_palette());
  const Outcome outcome =
      cut({"-RF", "dark.gob, textures.gob", "-L", "secbase.lev", "a.map", "-WAL", "df", "Q2.PAL"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_TRUE(fs::exists("df/wall.wal"));
  EXPECT_THAT(text_of("a.map"), HasSubstr("\"origin\" \"40 48 "));
}

}  // namespace
}  // namespace sectorkit::test::sectorcut_test
