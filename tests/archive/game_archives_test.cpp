#include "support/game_archives.hpp"

#include <gmock/gmock.h>

#include "archive/gob.hpp"
#include "archive/grp.hpp"
#include "archive/rff.hpp"
#include "archive/stack.hpp"
#include "sectorkit/error.hpp"
#include "support/zip_writer.hpp"

namespace sectorkit::archive::game_archives_test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

const std::vector<Lump> members{{"TILES000.ART", Blob::own(std::string(300, 'a'))},
                                {"empty.map", {}},
                                {"E1.PAL", Blob::own(std::string("short"))}};

struct Sample {
  Blob file;
  bool (*is)(const Blob&);
  std::vector<Lump> (*read)(const Blob&, const std::string&);
};

std::vector<Sample> samples() {
  return {{test::make_grp(members), is_grp, read_grp},
          {test::make_gob(members), is_gob, read_gob},
          {test::make_rff(members, 0x200), is_rff, read_rff},
          {test::make_rff(members, 0x300), is_rff, read_rff},
          {test::make_rff(members, 0x301), is_rff, read_rff}};
}

Blob patched(const Blob& file, std::size_t offset, const std::string& bytes) {
  return Blob::own(std::string(file.text()).replace(offset, bytes.size(), bytes));
}

TEST(GameArchives, GiveBackTheirMembers) {
  for (const Sample& sample : samples()) {
    EXPECT_TRUE(sample.is(sample.file));
    EXPECT_FALSE(sample.is(make_wad({})));
    const std::vector<Lump> read = sample.read(sample.file, "");
    ASSERT_EQ(read.size(), 3);
    EXPECT_EQ(read[0].name, "TILES000.ART");
    EXPECT_EQ(read[1].name, "EMPTY.MAP");
    EXPECT_EQ(read[2].name, "E1.PAL");
    for (std::size_t i = 0; i < 3; ++i) EXPECT_EQ(read[i].data.text(), members[i].data.text());
  }
}

TEST(GameArchives, EveryCutIsNoticed) {
  for (const Sample& sample : samples()) {
    for (std::size_t size = 0; size < sample.file.size(); size += 5) {
      try {
        EXPECT_TRUE(sample.read(sample.file.slice(0, size), "game").back().is_cut_short);
      } catch (const InputError& error) {
        EXPECT_THAT(error.what(), HasSubstr("game, directory"));
      }
    }
  }
}

TEST(GameArchives, AreOpenedInsideAZipWhoseLooseFilesWin) {
  for (const Sample& sample : samples()) {
    Stack stack;
    stack.add(test::make_zip({{"e1.pal", Blob::own(std::string("loose"))},
                              {"broken.gob", sample.file.slice(0, 14)},
                              {"Mission/Game.GOB", sample.file}}),
              "a.zip");
    EXPECT_EQ(stack.find("TILES000.ART")->where(), "a.zip, Mission/Game.GOB, TILES000.ART");
    EXPECT_EQ(stack.find("TILES000.ART")->read().text(), members[0].data.text());
    EXPECT_EQ(stack.find("E1.PAL")->read().text(), "loose");
    EXPECT_THAT(stack.damaged(), testing::ElementsAre(HasSubstr("a.zip, broken.gob")));
  }
}

TEST(GameArchives, OnlyTheMemberThatIsCutShortIsLost) {
  const Blob grp = test::make_grp(members);
  Stack stack;
  stack.add(grp.slice(0, grp.size() - 1), "a.grp");
  EXPECT_EQ(stack.find("TILES000.ART")->read().text(), members[0].data.text());
  EXPECT_THAT(stack.find("E1.PAL")->read,
              ThrowsMessage<InputError>(HasSubstr("a.grp: E1.PAL lies past")));
  EXPECT_THAT(stack.damaged(), testing::ElementsAre(HasSubstr("a.grp: E1.PAL lies past")));
}

TEST(GameArchives, NameWhatIsWrong) {
  const Blob grp = test::make_grp(members);
  EXPECT_THAT([&] { (void)read_grp(patched(grp, 12, "\xff\xff\xff\x7f"), "a.grp"); },
              ThrowsMessage<InputError>(HasSubstr("a.grp, directory: announces 2147483647")));
  EXPECT_THAT([&] { (void)read_rff(test::make_rff(members, 0x100), "a.rff"); },
              ThrowsMessage<InputError>(HasSubstr("version 1.0")));
}

TEST(GameArchives, RffLeavesOutFilesKeptOutsideIt) {
  const Blob rff = test::make_rff(members, 0x200);
  EXPECT_EQ(read_rff(patched(rff, rff.size() - 16, "\x02"), "").size(), 2);
}

}  // namespace
}  // namespace sectorkit::archive::game_archives_test
