// Files that engines play in spite of a fault, and files of which only a part is needed.

#include <gmock/gmock.h>

#include "base/byte_writer.hpp"
#include "cli/run.hpp"
#include "doom/bsp/nodes.hpp"
#include "io/file.hpp"
#include "support/brush_map.hpp"
#include "support/build_writer.hpp"
#include "support/files.hpp"
#include "support/game_archives.hpp"
#include "support/jedi_writer.hpp"
#include "support/level_writer.hpp"
#include "support/tables.hpp"
#include "support/zip_writer.hpp"

namespace sectorkit::test::flawed_files_test {
namespace {

using archive::Lump;
using testing::AllOf;
using testing::HasSubstr;
using Lumps = std::vector<Lump>;

Lumps built_elbow() {
  MapBuilder map = elbow();
  map.thing({8, 8}, 1);
  return archive::Wad(with_nodes(wad_of(map.finish())), "").lumps();
}

/// `built_elbow`, with these bytes after the end of some lumps.
Blob elbow_with(const Lumps& additions) {
  Lumps lumps = built_elbow();
  for (const Lump& addition : additions) {
    Blob& data = std::ranges::find(lumps, addition.name, &Lump::name)->data;
    data = join(std::vector{data, addition.data});
  }
  return archive::make_wad(lumps);
}

Lump linedef(int from, int to, std::size_t front, std::size_t back = 0xffff) {
  ByteWriter line;
  line.u16le(from).u16le(to).u16le(1).u32le(0).u16le(front).u16le(back);
  return {"LINEDEFS", line.finish()};
}

/// The WAD's last lump claims more bytes than the file has.
Blob overrun(const Blob& wad) {
  std::string bytes(wad.text());
  bytes[bytes.size() - 10] = 1;
  return Blob::own(bytes);
}

jedi::Level two_rooms() {
  jedi::Level level;
  add_jedi_room(level, {0, 0, 0}, {128, 128, 96});
  add_jedi_room(level, {128, 0, 8}, {256, 128, 80});
  return level;
}

class FlawedFiles : public testing::Test {
 protected:
  Outcome reject(const std::string& in) const { return run({"reject", in, "-o", table_}); }
  Outcome convert(std::vector<std::string> words) const {
    words.insert(words.begin(), {"convert", "--replace", "-o", map_});
    return run(words);
  }

  void expect_table(const Blob& wad, const std::string& code, const std::string& notice) const {
    const std::string in = folder_.write("in.wad", wad);
    const Outcome built = reject(in);
    ASSERT_EQ(built.status, 0) << built.err;
    EXPECT_THAT(built.err, HasSubstr(notice));
    EXPECT_EQ(rows_in(read_file(table_)), elbow_rows);
    const Outcome checked = run({"check", table_});
    EXPECT_EQ(checked.status, 1);
    EXPECT_THAT(checked.out, AllOf(HasSubstr("warning " + code), HasSubstr(notice)));
    EXPECT_THAT(convert({in}).err, HasSubstr(notice));
  }

  /// Of `two_rooms`, or the same in another format.
  void expect_two_rooms(const std::string& in, const std::string& finding) const {
    const Outcome converted = convert({in});
    ASSERT_EQ(converted.status, 0) << converted.err;
    const BrushMap map(read_file(map_).text());
    EXPECT_FALSE(map.leaks(16));
    EXPECT_EQ(map.first_hit({20, 64, 40}, {240, 64, 40}), nullptr);
    const Outcome checked = run({"check", in});
    EXPECT_EQ(checked.status, 1);
    EXPECT_THAT(checked.out, HasSubstr(finding));
  }

  ScratchFolder folder_;
  std::string table_ = folder_.path("out.wad");
  std::string map_ = folder_.path("out.map");
};

TEST_F(FlawedFiles, SpareBytesAreDropped) {
  const Blob spare = Blob::own(std::string("xy"));
  for (const std::string name : {"THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS"}) {
    expect_table(elbow_with({{name, spare}}), "spare-bytes", name + " has 2 bytes after");
  }
  const Blob wad = elbow_with({{"SEGS", spare}, {"SSECTORS", spare}, {"NODES", spare}});
  EXPECT_EQ(read_nodes(level_in(wad)).trees.size(), 1);
}

TEST_F(FlawedFiles, WrongIndicesThatNoSegLeadsToAreMended) {
  const std::size_t next_side = level_in(elbow_with({})).sidedefs.size();
  const Lump sidedef{"SIDEDEFS", ByteWriter().name("", 28).u16le(0xffff).finish()};
  const std::string code = "index-out-of-range";
  expect_table(elbow_with({sidedef, linedef(0, 0, next_side)}), code, "names sector 65535");
  expect_table(elbow_with({linedef(0, 0, 0, 900)}), code, "names sidedef 900");
  expect_table(elbow_with({linedef(0, 900, 0)}), code, "names vertex 900");
}

TEST_F(FlawedFiles, AWrongIndexIsRefusedOnlyOnTheSideOfASeg) {
  const auto with_wall_side = [](std::size_t field) {
    const doom::Level level = level_in(elbow_with({}));
    const auto wall = std::ranges::find(level.linedefs, no_index, &doom::Linedef::back);
    Lumps lumps = built_elbow();
    Blob& lines = std::ranges::find(lumps, "LINEDEFS", &Lump::name)->data;
    std::string bytes(lines.text());
    bytes.replace(14 * (wall - level.linedefs.begin()) + field, 2, "\x01\x02");
    lines = Blob::own(bytes);
    return archive::make_wad(lumps);
  };
  const Outcome front = reject(folder_.write("front.wad", with_wall_side(10)));
  EXPECT_EQ(front.status, 2);
  EXPECT_THAT(front.err, HasSubstr("names sidedef 513"));
  expect_table(with_wall_side(12), "index-out-of-range", "names sidedef 513");
}

TEST_F(FlawedFiles, ALumpPastTheEndStopsOnlyWhatNeedsIt) {
  Lumps lumps = built_elbow();
  lumps.push_back({"D_RUNNIN", Blob::own(std::string("music"))});
  const std::string in = folder_.write("in.wad", overrun(archive::make_wad(lumps)));
  for (const Outcome& outcome : {run({"list", in}), convert({in})}) {
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("D_RUNNIN lies past the end"));
  }
  ASSERT_EQ(reject(in).status, 0);
  EXPECT_EQ(rows_in(read_file(table_)), elbow_rows);
  const Outcome checked = run({"check", table_});
  EXPECT_EQ(checked.status, 1);
  EXPECT_THAT(checked.out, AllOf(HasSubstr("MAP01: "), HasSubstr("warning file-damaged")));

  const Outcome needed = reject(folder_.write("in.wad", overrun(wad_of(elbow().finish()))));
  EXPECT_EQ(needed.status, 2);
  EXPECT_THAT(needed.err, HasSubstr("MAP01: SECTORS lies past the end"));
}

TEST_F(FlawedFiles, ADamagedWadInAPk3StopsOnlyWhatNeedsIt) {
  const Blob wad = elbow_with({});
  const std::string in = folder_.write("in.pk3", make_zip({{"maps/good.wad", wad},
                                                           {"maps/bad.wad", wad.slice(0, 40)},
                                                           {"art.wad", wad.slice(0, 40)}}));
  const Outcome listed = run({"list", in});
  EXPECT_EQ(listed.status, 0);
  EXPECT_THAT(listed.out, AllOf(HasSubstr("GOOD      Doom"), HasSubstr("BAD       damaged")));
  EXPECT_THAT(listed.err, HasSubstr("art.wad"));
  EXPECT_EQ(convert({in, "--level", "good"}).status, 0);
  EXPECT_EQ(convert({in, "--level", "bad"}).status, 2);
  EXPECT_EQ(run({"check", in, "--level", "good"}).status, 1);
  const Outcome all = run({"check", in});
  EXPECT_EQ(all.status, 2);
  EXPECT_THAT(all.out, HasSubstr("GOOD: "));
  EXPECT_THAT(all.err, HasSubstr("maps/bad.wad"));
}

TEST_F(FlawedFiles, ADamagedArchiveInAFolderIsPassedOver) {
  folder_.write("good.wad", elbow_with({}));
  folder_.write("bad.wad", elbow_with({}).slice(0, 40));
  const Outcome listed = run({"list", folder_.path()});
  EXPECT_EQ(listed.status, 0);
  EXPECT_THAT(listed.out, HasSubstr("MAP01"));
  EXPECT_THAT(listed.err, HasSubstr("bad.wad"));
}

TEST_F(FlawedFiles, CheckNamesAPatchThatIsCutShort) {
  Lumps lumps = built_elbow();
  lumps.push_back({"PNAMES", ByteWriter().u32le(1).name("WALL", 8).finish()});
  ByteWriter patch;
  patch.u16le(1).u16le(2).u32le(0).u32le(12).u8(0).u8(2).u8(0).u8(7);
  lumps.push_back({"WALL", patch.finish()});
  EXPECT_THAT(run({"check", folder_.write("in.wad", archive::make_wad(lumps))}).out,
              AllOf(HasSubstr("info picture-cut-short"), HasSubstr("in.wad, WALL ends")));
}

TEST_F(FlawedFiles, APk3WithLzmaIsRebuilt) {
  const Blob wad = wad_of(elbow().finish());
  const std::string in =
      folder_.write("in.pk3", make_zip({{"maps/a.wad", wad, true, {}, Packing::lzma},
                                        {"readme.txt", wad, true, {}, Packing::lzma}}));
  ASSERT_EQ(run({"reject", in, "-o", folder_.path("out.pk3")}).status, 0);
  EXPECT_EQ(rows_in(read_file(folder_.path("out.pk3"))), elbow_rows);
}

TEST_F(FlawedFiles, DarkForcesLevelsAreMended) {
  const auto in_a_zip = [&](const std::string& level, const std::string& objects = "O 1.1") {
    const Blob gob = make_gob({{"A.LEV", Blob::own(level)}, {"A.O", Blob::own(objects)}});
    return folder_.write("mission.zip", make_zip({{"mission.gob", gob}}));
  };
  for (std::size_t w = 0; w < 4; ++w) {
    jedi::Level level = two_rooms();
    std::swap(level.sectors[0].walls[w].left, level.sectors[0].walls[w].right);
    expect_two_rooms(in_a_zip(write_lev(level)), "reversed-wall");
  }
  jedi::Level level = two_rooms();
  level.sectors[0].walls.pop_back();
  expect_two_rooms(in_a_zip(write_lev(level)), "missing-wall");
  level = two_rooms();
  level.sectors[0].walls[0].middle.texture = 9;
  level.sectors[0].floor.texture = -5;
  expect_two_rooms(in_a_zip(write_lev(level)), "wrong-texture-number");
  expect_two_rooms(in_a_zip(write_lev(two_rooms()) + "SECTOR 2\n"), "short-sector-count");
  expect_two_rooms(in_a_zip(write_lev(two_rooms()), "junk"), "damaged-object-file");
}

TEST_F(FlawedFiles, ABuildMapNeedsNeitherItsOppositeWallsNorEveryFileBesideIt) {
  buildengine::Map map;
  add_build_room(map, {0, 0, 0}, {128, 128, 96});
  add_build_room(map, {128, 0, 8}, {256, 128, 80});
  for (buildengine::Wall& wall : map.walls) {
    wall.opposite = 900;
    wall.flags |= buildengine::Wall::bottom_swap;
  }
  const Blob file = write_build_map(map);
  expect_two_rooms(folder_.write("a.map", file), "wrong-opposite-wall");

  const Blob grp = make_grp({{"A.MAP", file}, {"A.ART", file}, {"B.MAP", file}});
  const std::string in = folder_.write("a.grp", grp.slice(0, grp.size() - 1));
  const Outcome whole = convert({in, "--level", "A"});
  EXPECT_EQ(whole.status, 0);
  EXPECT_THAT(whole.err, AllOf(HasSubstr("A.ART"), HasSubstr("B.MAP lies past the end")));
  EXPECT_EQ(convert({in, "--level", "B"}).status, 2);
}

}  // namespace
}  // namespace sectorkit::test::flawed_files_test
