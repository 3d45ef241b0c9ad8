// Each limit of docs/limits.md, passed by an input and met by the real program under caps.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "archive/deflate.hpp"
#include "base/byte_writer.hpp"
#include "limits/process.hpp"
#include "support/build_writer.hpp"
#include "support/files.hpp"
#include "support/jedi_writer.hpp"
#include "support/level_writer.hpp"
#include "support/tables.hpp"
#include "support/zip_writer.hpp"

namespace sectorkit::test::refusal_test {
namespace {

namespace fs = std::filesystem;
using Lumps = std::vector<archive::Lump>;

std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

Blob zeros(std::size_t count) { return Blob::own(std::string(count, '\0')); }

Lumps udmf(const std::string& text) {
  return {{"MAP01"}, {"TEXTMAP", Blob::own(text)}, {"ENDMAP"}};
}

/// A corridor, in which one lump is replaced or added.
Lumps corridor_with(const archive::Lump& lump) {
  Lumps lumps = lumps_of(corridor().finish());
  std::erase_if(lumps, [&](const archive::Lump& old) { return old.name == lump.name; });
  lumps.push_back(lump);
  return lumps;
}

Lumps with_sectors(std::size_t count) { return corridor_with({"SECTORS", zeros(26 * count)}); }

class Limit : public testing::Test {
 protected:
  void expect_refusal(const std::vector<std::string>& words, const std::string& message) {
    const Ending ending = Process(folder.path(), words).wait();
    EXPECT_EQ(ending.status, 2);
    EXPECT_THAT(ending.output, testing::HasSubstr(message));
    for (const char* output : {"out", "out.map", "in.rpt"}) {
      EXPECT_FALSE(fs::exists(folder.path(output)));
    }
    RecordProperty(words[0] + " " + std::to_string(++refusals_),
                   fmt::format("{:.2f} s, {} MiB", ending.seconds, ending.megabytes));
  }

  void expect_map_with_notice(const std::string& message) const {
    const Ending ending = Process(folder.path(), {"convert", ".", "-o", "out.map"}).wait();
    EXPECT_EQ(ending.status, 0);
    EXPECT_THAT(ending.output, testing::HasSubstr(message));
  }

  void expect_no_table(const Lumps& lumps, const std::string& message) {
    folder.write("in.wad", archive::make_wad(lumps));
    expect_refusal({"reject", "in.wad", "-o", "out"}, message);
  }

  void expect_no_table(const Lumps& lumps, const std::string& options, const std::string& message) {
    folder.write("in.rej", options);
    expect_no_table(lumps, message);
  }

  void expect_no_map(const std::string& message) {
    expect_refusal({"convert", ".", "-o", "out.map"}, message);
  }

  ScratchFolder folder;

 private:
  int refusals_ = 0;
};

TEST_F(Limit, FileSize) {
  fs::resize_file(folder.write("in.wad", "PWAD"), std::uintmax_t{1} << 31);
  expect_refusal({"reject", "in.wad", "-o", "out"}, "limit of 2 GiB");
}

TEST_F(Limit, FilesInAFolder) {
  std::string file;
  for (int i = 0; i <= 200'000; ++i) {
    // Links are the quickest to make.
    const std::string name = fmt::format("{}/{}", i / 1000, i % 1000);
    if (i % 1000 == 0) {
      file = folder.write(name, "");
    } else {
      fs::create_hard_link(file, folder.path(name));
    }
  }
  expect_no_map("limit of 200000 files");
}

TEST_F(Limit, UnpackedSizes) {
  const Blob wad = wad_of(corridor().finish());
  folder.write("in.wad", wad);
  folder.write("one.pk3", make_zip({{"a.wad", wad, true, (512 << 20) + 1}}));
  folder.write("all.pk3", make_zip(std::vector<ZipEntry>(5, {"a.wad", wad, true, 500 << 20})));
  expect_refusal({"reject", "one.pk3", "-o", "out"}, "limit of 512 MiB");
  expect_refusal({"convert", "one.pk3", "-o", "out"}, "limit of 512 MiB");
  expect_refusal({"reject", "all.pk3", "-o", "out"}, "limit of 2048 MiB");
  expect_refusal({"convert", "all.pk3", "-o", "out"}, "limit of 2048 MiB");
  expect_refusal({"reject", "in.wad", "--with", "all.pk3", "-o", "out"}, "limit of 2048 MiB");
}

TEST_F(Limit, UnpackedNodes) {
  const Blob stream = archive::deflate(std::vector(257, zeros(1 << 20))).stream;
  const Blob lump = ByteWriter().text("ZNOD\x78\x9c").text(stream.text()).finish();
  expect_no_table(corridor_with({"NODES", lump}), "limit of 256 MiB");
}

TEST_F(Limit, DefinitionTexts) {
  expect_no_table(corridor_with({"DEHACKED", zeros((32 << 20) + 1)}), "limit of 32 MiB");
  const Blob wad = wad_of(corridor().finish());
  folder.write("in.pk3", make_zip({{"maps/a.wad", wad}, {"a.deh", wad, true, 500 << 20}}));
  expect_refusal({"reject", "in.pk3", "-o", "out"}, "limit of 32 MiB");
}

TEST_F(Limit, Records) {
  expect_no_table(with_sectors(46'341), "more than 46340");
  expect_no_table(corridor_with({"VERTEXES", zeros(4 * 2'000'001)}), "limit of 2000000");
  expect_no_table(udmf(repeated("sector{}", 2'000'001)), "limit of 2000000");
}

TEST_F(Limit, AllTablesTogether) {
  for (const Lumps& level : {with_sectors(46'340), udmf(repeated("sector{}", 46'340))}) {
    Lumps lumps;
    for (int i = 0; i < 9; ++i) lumps.insert(lumps.end(), level.begin(), level.end());
    expect_no_table(lumps, "limit of 2 GiB");
  }
}

TEST_F(Limit, UdmfNumbers) {
  expect_no_table(udmf("vertex { x = 262145; y = 0; }"), "to 262144");
  expect_no_table(udmf("sector { heightfloor = -1048577; }"), "to 1048576");
}

TEST_F(Limit, Crossings) {
  MapBuilder map;
  const SectorId room = map.room({0, 0}, {8000, 8000});
  for (double at = 4; at < 6000; at += 4) {
    map.line({at, 1}, {at, 7999}, room);
    map.line({1, at}, {7999, at}, room);
  }
  expect_no_table(lumps_of(map.finish()), "limit of 2000000 places");
  expect_no_map("limit of 2000000 places");
}

TEST_F(Limit, Options) {
  const Lumps level = lumps_of(corridor().finish());
  expect_no_table(level, std::string((1 << 20) + 1, '\n'), "limit of 1 MiB");
  expect_no_table(with_sectors(10'000), repeated("INCLUDE 0 0-9999\n", 401), "4000000 numbers");
  MapBuilder map = corridor();
  const std::string one =
      fmt::format("ONE {} {}\n", map.line_between(0, 1), map.line_between(1, 2));
  expect_no_table(lumps_of(map.finish()), repeated(one, 4097), "limit of 4096 pairs");
}

TEST_F(Limit, OptionsOfAllLevelsTogether) {
  Lumps level = udmf("sector{}");
  level.insert(level.begin() + 2, {"RMBOPTS", Blob::own(std::string(1 << 19, '\n'))});
  Lumps lumps;
  for (int i = 0; i < 3; ++i) lumps.insert(lumps.end(), level.begin(), level.end());
  expect_no_table(lumps, "limit of 1 MiB");
}

TEST_F(Limit, ReportedPairs) {
  expect_no_table(with_sectors(6400), "INCLUDE 0-6399 0-6399\nREPORT 1\n",
                  "limit of 40000000 pairs");
}

TEST_F(Limit, BuildCoordinates) {
  buildengine::Map map;
  add_build_room(map, {0, 0, 0}, {(1 << 20) + 1, 64, 64});
  folder.write("a.map", write_build_map(map));
  expect_no_map("limit of 16777216");
}

TEST_F(Limit, JediCoordinates) {
  jedi::Level level;
  add_jedi_room(level, {0, 0, 0}, {8 * 32'769, 64, 64});
  folder.write("a.lev", write_lev(level));
  expect_no_map("limit of 32768");
}

TEST_F(Limit, Storeys) {
  buildengine::Map map;
  for (int i = 0; i < 257; ++i) add_build_room(map, {0, 0, 80 * i}, {64, 64, 80 * i + 64});
  folder.write("a.map", write_build_map(map));
  expect_no_map("limit of 256 sectors");
}

TEST_F(Limit, PictureSize) {
  buildengine::Map map;
  add_build_room(map, {0, 0, 0}, {64, 64, 64});
  folder.write("a.map", write_build_map(map));
  folder.write("a.art", make_art(0, {{8193, 1}}));
  expect_map_with_notice("from 1 to 8192");
}

TEST_F(Limit, PlacedPatches) {
  constexpr int textures = 40;
  constexpr int patches = 30'000;
  ByteWriter list;
  list.u32le(textures);
  for (int i = 0; i < textures; ++i) list.u32le(4 + 4 * textures);
  list.name("A", 12).u16le(8).u16le(8).u32le(0).u16le(patches).name("", 10 * patches);
  Lumps lumps = corridor_with({"TEXTURE1", list.finish()});
  lumps.push_back({"PNAMES", zeros(4)});
  folder.write("in.wad", archive::make_wad(lumps));
  expect_map_with_notice("more patches than any engine");
}

TEST_F(Limit, Regions) {
  MapBuilder map;
  map.room({-30'000, -30'000}, {30'000, 30'000});
  folder.write("in.wad", wad_of(map.finish()));
  expect_refusal({"regions", "in.wad", "-o", "out", "--cell-size", "16"}, "limit of 4194304 cells");
  const auto expect_unread = [&](const std::string& origin, const std::string& message) {
    folder.write("in.json", R"({"version": 1, "level": "MAP01", "cell_size": 1, "width": 1,
                                "height": 1, "origin": )" +
                                origin + "}");
    expect_refusal({"regions", "in.wad", "--from", "in.json", "-o", "out"}, message);
  };
  expect_unread("[4194304, 0]", "limit of 4194304 map units");
  expect_unread(repeated("[", 1'000'000), "nested too deeply");
}

TEST_F(Limit, MarginOfTheSightLayout) {
  folder.write("in.wad", wad_of(elbow().finish()));
  expect_refusal({"regions", "in.wad", "-o", "out", "--cell-size", "1", "--margin", "1024"},
                 "limit of 100 million pairs");
}

TEST_F(Limit, PiecesOfTheSightLayout) {
  MapBuilder map;
  for (const double x : {0, 3000, 6000, 9000, 12'000}) {
    for (const double y : {0, 3000, 6000, 9000, 12'000}) map.room({x, y}, {x + 64, y + 64});
  }
  folder.write("in.wad", wad_of(map.finish()));
  expect_refusal({"regions", "in.wad", "-o", "out", "--cell-size", "32", "--margin", "1024"},
                 "limit of 65536 pieces");
}

}  // namespace
}  // namespace sectorkit::test::refusal_test
