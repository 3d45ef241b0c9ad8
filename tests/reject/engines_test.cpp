#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "archive/wad/wad.hpp"
#include "reject/build/level_sight.hpp"
#include "support/level_writer.hpp"
#include "support/projects.hpp"
#include "support/tables.hpp"
#include "support/zip_writer.hpp"

namespace sectorkit::reject::engines_test {
namespace {

using archive::Lump;
using doom::Format;

Blob text(std::string_view words) { return Blob::own(std::string(words)); }

/// Whether the first sector of a file's first level may see the last.
bool ends_see(const Blob& bytes, Heights heights, std::string_view game = "doom") {
  SightOptions options{.game = test::project_of(bytes, "test").game(), .heights = heights};
  options.game.choose(game);
  const doom::Level level = doom::read_level(test::project_of(bytes, "test").levels().at(0).lumps);
  return LevelSight(level, options).visible().test(0, level.sectors.size() - 1);
}

/// A level and the lumps that are saved with it.
struct Sample {
  explicit Sample(const test::MapBuilder& plan) : level(plan.finish()) {}

  doom::Level level;
  std::vector<Lump> own_lumps;  ///< Within the level.
  std::vector<Lump> lumps;      ///< After it.
  std::string marker;
  std::string game = "doom";

  void use_namespace(const std::string& name) {
    level.format = Format::udmf;
    level.udmf_namespace = name;
  }
  void add_thing(int type) {
    level.things.push_back({.at = test::Spot{150, 32}.point(), .type = type});
  }
  /// Gives a special to the next wall that has none.
  doom::Linedef& add_special(int special, std::array<int, 5> args = {}) {
    doom::Linedef& line = *std::ranges::find_if(level.linedefs, [](const doom::Linedef& each) {
      return each.special == 0 && each.back == no_index;
    });
    line.special = special;
    line.args = args;
    return line;
  }
  [[nodiscard]] Blob wad() const {
    std::vector<Lump> all = test::lumps_of(level);
    all[0].data = text(marker);
    all.insert(all.end() - (level.format == Format::udmf ? 1 : 0), own_lumps.begin(),
               own_lumps.end());
    all.insert(all.end(), lumps.begin(), lumps.end());
    return archive::make_wad(all);
  }
  [[nodiscard]] bool sees(Heights heights) const { return ends_see(wad(), heights, game); }
  [[nodiscard]] bool is_open() const { return sees(Heights::closed_lines) && sees(Heights::tight); }
  [[nodiscard]] bool is_shut() const {
    return !sees(Heights::closed_lines) && !sees(Heights::tight);
  }
};

/// Two rooms, and between them a shut sector without a tag.
Sample shut_door() {
  Sample sample(test::corridor(3));
  sample.level.sectors[1].ceiling = 0;
  return sample;
}

Sample corner() { return Sample(test::elbow()); }

TEST(Engines, TagZeroOpensDoorsUntilTheOriginalEngineIsRuledOut) {
  Sample door = shut_door();
  door.add_special(242);
  EXPECT_TRUE(door.is_shut());
  door.add_special(103);
  EXPECT_TRUE(door.is_open());
  door.lumps = {{"COMPLVL", text("boom")}};
  EXPECT_TRUE(door.is_shut());
  door.lumps.push_back({"GAMECONF", text(R"({"data": {"options": "comp_zerotags 1"}})")});
  EXPECT_TRUE(door.is_open());
}

TEST(Engines, EternityKeepsABossActionOnTagZero) {
  Sample door = shut_door();
  door.lumps = {{"UMAPINFO", text("map MAP01 { bossaction = Cyberdemon, 2, 0 }")}};
  EXPECT_TRUE(door.is_open());
}

TEST(Engines, SpecialsPastTheLastGeneralizedOneMoveFloorsInWoof) {
  Sample door = shut_door();
  door.level.sectors[1].floor = door.level.sectors[1].ceiling = 16;
  door.level.sectors[1].tag = 1;
  EXPECT_FALSE(door.sees(Heights::tight));
  door.add_special(0xe302).tag = 1;  // A switch that lowers by 24.
  EXPECT_TRUE(door.is_open());
}

TEST(Engines, ExtraDataMayStandForAnySpecial) {
  Sample door = shut_door();
  door.add_special(270).tag = 1;
  EXPECT_TRUE(door.is_open());
  door.add_thing(15'501);
  EXPECT_TRUE(door.is_shut()) << "Risen3D's flats";
  door.lumps = {{"EMAPINFO", text("[MAP01]\nextradata = EXTRA01\n")}};
  EXPECT_TRUE(door.is_open());
}

TEST(Engines, ARisen3dHeightIsAManualDoorToOtherEngines) {
  test::MapBuilder plan = test::corridor(3);
  plan.level().sectors[1].ceiling = 0;
  plan.trigger(0, 1, 32, -2);
  plan.thing({50, 32}, 15'501);
  EXPECT_TRUE(Sample(plan).is_open());
}

TEST(Engines, WallsHideOnlyBesideSpecialsThatAreKnownToKeepThem) {
  for (const int special : {270, 358, 359, 376, 401, 456, 486, 491, 492, 504, 666}) {
    Sample level = corner();
    level.add_special(special);
    EXPECT_TRUE(level.is_open()) << special;
  }
  for (const int special : {242, 271, 290, 300, 344, 386, 999, 1024, 2048}) {
    Sample level = corner();
    level.add_special(special);
    EXPECT_TRUE(level.is_shut()) << special;
  }
  const auto with_arguments = [](int special, std::array<int, 5> args) {
    Sample level = corner();
    level.use_namespace("zdoom");
    level.add_special(special, args);
    return level;
  };
  EXPECT_TRUE(with_arguments(57, {1, 6}).is_open());
  EXPECT_TRUE(with_arguments(57, {1, 2}).is_shut());
  EXPECT_TRUE(with_arguments(156, {1, 0, 3}).is_open());
  EXPECT_TRUE(with_arguments(190, {1, 254}).is_open());
  EXPECT_TRUE(with_arguments(300, {1, 5}).is_open());
  EXPECT_TRUE(with_arguments(302, {}).is_open());
  EXPECT_TRUE(with_arguments(200, {}).is_shut());
}

TEST(Engines, EachNamespaceHasItsOwnNumbers) {
  const auto timed = [](const std::string& name, int special) {
    Sample door = shut_door();
    door.use_namespace(name);
    door.level.sectors[1].special = special;
    return door;
  };
  for (const char* name : {"doom", "woof", "edge-classic", "zdoomtranslated"}) {
    EXPECT_TRUE(timed(name, 14).is_open()) << name;
    EXPECT_TRUE(timed(name, 0).is_shut()) << name;
  }
  for (const char* name : {"zdoom", "dsda", "eternity"}) {
    EXPECT_TRUE(timed(name, 78).is_open()) << name;
    EXPECT_TRUE(timed(name, 14).is_shut()) << name;
  }
  Sample level = corner();
  level.use_namespace("tomorrow");
  EXPECT_TRUE(level.is_open());
}

TEST(Engines, ZdoomRunsTimedDoorsInLevelsForHexen) {
  Sample door = shut_door();
  door.game = "hexen";
  door.level.format = Format::hexen;
  EXPECT_TRUE(door.is_shut());
  door.level.sectors[1].special = 78;
  EXPECT_TRUE(door.is_open());
}

TEST(Engines, AnIdWithoutItsArgumentIsTagZero) {
  Sample door = shut_door();
  door.use_namespace("doom");
  doom::Linedef& line = door.add_special(103, {7});
  line.tag = 7;
  EXPECT_TRUE(door.is_shut());
  line.args = {};
  EXPECT_TRUE(door.is_open());
}

TEST(Engines, FractionsAndUnknownFieldsOfASectorCount) {
  const auto with_fields = [](std::vector<doom::Field> fields) {
    Sample door = shut_door();
    door.use_namespace("zdoom");
    door.level.sectors[1].more = {0, size32(fields)};
    door.level.fields = std::move(fields);
    return door;
  };
  EXPECT_TRUE(with_fields({{"heightfloor", "40.1"}, {"heightceiling", "40.9"}}).is_open());
  EXPECT_TRUE(with_fields({{"heightfloor", "-0.5"}, {"heightceiling", "0.5"}}).is_open());
  EXPECT_TRUE(with_fields({{"heightfloor", "40.0"}, {"heightceiling", "40.0"}}).is_shut());
  EXPECT_TRUE(with_fields({{"lightfloor", "16"}, {"xpanningfloor", "8"}}).is_shut());
  EXPECT_TRUE(with_fields({{"attachceiling", "1"}}).is_open());
  EXPECT_TRUE(with_fields({{"ceilingbulge", "1"}}).is_open());
}

TEST(Engines, ThingsThatActOrAreNotKnownSetHeightsFree) {
  const auto with_thing = [](int type, const std::string& game) {
    Sample door = shut_door();
    door.game = game;
    door.add_thing(type);
    return door;
  };
  EXPECT_TRUE(with_thing(92, "strife").is_open());
  EXPECT_TRUE(with_thing(93, "strife").is_shut());
  EXPECT_TRUE(with_thing(92, "heretic").is_shut());
  EXPECT_TRUE(with_thing(5004, "doom").is_open());
  EXPECT_TRUE(with_thing(9502, "doom").is_open());

  Sample door = with_thing(20'000, "doom");
  EXPECT_TRUE(door.sees(Heights::closed_lines));
  EXPECT_FALSE(door.sees(Heights::tight));
  door.lumps = {{"DEHACKED", text("Thing 150\nID # = 20000 # a lamp\n")}};
  EXPECT_TRUE(door.is_shut());
}

TEST(Engines, LumpsWithCodeSetHeightsFreeAndKeepWalls) {
  const std::vector<Lump> code{
      {"ZSCRIPT", text("class Opener : EventHandler {}")},
      {"DECORATE", text("actor Opener {}")},
      {"LOADACS", text("opener")},
      {"FSGLOBAL", text("[scripts]")},
      {"EDFROOT", text("stdinclude(\"root.edf\")")},
      {"DECLARE", text("thing Opener {}")},
      {"RSCRIPT", text("START_MAP MAP01")},
      {"DDFSECT", text("<SECTORS>")},
      {"DIALOG01",
       text("namespace = \"zdoom\"; conversation { page { choice { special = 11; } } }")},
      {"MAPINFO", text("gameinfo { AddEventHandlers = \"Opener\" }")},
      {"ZMAPINFO", text("map MAP01 { loadacs = \"opener\" }")},
      {"EMAPINFO", text("[MAP01]\nacsscript = OPENER")},
      {"DEHACKED", text("[CODEPTR]\nFRAME 9 = SetSpecial\n")},
      {"DEHACKED", text("[CODEPTR]\nFRAME 9 = A_StartScript\n")},
      {"DEHACKED", text("[CODEPTR]\nFRAME -5 = LineEffect\n\nFrame -5\nUnknown 1 = 2\n")}};
  for (const Lump& lump : code) {
    Sample door = shut_door();
    Sample level = corner();
    door.lumps = level.lumps = {lump};
    EXPECT_TRUE(door.is_open()) << lump.name;
    EXPECT_TRUE(level.is_shut()) << lump.name;
  }
  Sample door = shut_door();
  door.lumps = {{"MAPINFO", text("map MAP01 \"All included\" { sky1 = \"SKY1\" }")}};
  EXPECT_TRUE(door.is_shut());
}

TEST(Engines, LumpsThatCanRebuildALevelTakeItsWalls) {
  for (const Lump& lump : std::vector<Lump>{{"ZSCRIPT", text("class A : LevelPostProcessor {}")},
                                            {"ZSCRIPT", text("#include \"more.zs\"")},
                                            {"MAPINFO", text("map MAP01 { translator = \"X\" }")},
                                            {"ZMAPINFO", text("include \"more.txt\"")}}) {
    Sample level = corner();
    level.lumps = {lump};
    EXPECT_TRUE(level.is_open()) << lump.data.text();
  }
}

TEST(Engines, ScriptsCountBeforeTheyAreCompiled) {
  for (const Format format : {Format::hexen, Format::udmf}) {
    Sample door = shut_door();
    door.use_namespace("zdoom");
    door.level.format = format;
    door.own_lumps = {{"SCRIPTS", text("#include \"zcommon.acs\"\n// None yet\n")}};
    EXPECT_TRUE(door.is_shut());
    door.own_lumps = {{"SCRIPTS", text("script 1 OPEN { Ceiling_RaiseByValue(0, 8, 64); }")}};
    EXPECT_TRUE(door.is_open());
    door.own_lumps = {};
    door.add_special(80, {1});
    EXPECT_TRUE(door.is_open()) << "a line runs a script that is not there";
  }
  Sample door = shut_door();
  door.marker = "[level info]\nacsscript = OPENER\n";
  EXPECT_TRUE(door.is_open());
  door = shut_door();
  door.use_namespace("zdoom");
  door.own_lumps = {{"NEWCODE", text("open(1)")}};
  EXPECT_TRUE(door.is_open());
}

TEST(Engines, EveryPartOfAZipMayBeLoaded) {
  Sample door = shut_door();
  door.level.sectors[1].tag = 5;
  const Blob plain = door.wad();
  const Blob patch =
      text("Frame 9\nUnknown 1 = 2\nUnknown 2 = 5\n[CODEPTR]\nFRAME 9 = LineEffect\n");
  const auto with = [&](const Lump& lump) {
    door.lumps = {lump};
    return door.wad();
  };
  const Blob opening = with({"UMAPINFO", text("map MAP01 { bossaction = Cyberdemon, 2, 5 }")});
  const Blob clearing = with({"UMAPINFO", text("map MAP01 { bossaction = clear }")});
  const auto sees = [](const std::vector<test::ZipEntry>& entries) {
    return ends_see(test::make_zip(entries), Heights::tight);
  };
  EXPECT_FALSE(sees({{"m/m.wad", plain}, {"__MACOSX/m/._m.wad", text("junk")}}));
  EXPECT_TRUE(sees({{"m/m.wad", opening}}));
  EXPECT_TRUE(sees({{"m\\m.wad", with({"DEHACKED", patch})}}));
  EXPECT_TRUE(sees({{"m/m.wad", plain}, {"m/m.deh", patch}}));
  EXPECT_TRUE(sees({{"m/m.wad", plain}, {"m/m.hhe", patch}}));
  EXPECT_TRUE(sees({{"a/m.wad", opening}, {"b/m.wad", clearing}}));
  EXPECT_TRUE(sees({{"a.wad", opening}, {"b.wad", clearing}}));
  EXPECT_TRUE(sees({{"maps/map01.wad", plain}, {"decorate_monsters.txt", text("actor A {}")}}));
}

}  // namespace
}  // namespace sectorkit::reject::engines_test
