#include <gtest/gtest.h>

#include "io/file.hpp"
#include "run.hpp"
#include "support/files.hpp"
#include "support/level_writer.hpp"
#include "support/tables.hpp"

namespace sectorkit::test::patch_beside_test {
namespace {

TEST(PatchBeside, CountsAsPartOfTheLevel) {
  doom::Level level = corridor(3).finish();
  level.sectors[1].ceiling = 0;
  level.sectors[1].tag = 5;
  for (const char* name : {"m.deh", "M.DEH", "m.bex"}) {
    const ScratchFolder folder;
    const std::string input = folder.write("m.wad", wad_of(level));
    const auto hides_far_room = [&](const std::string& output) {
      EXPECT_EQ(run({"reject", input, "--tight", "-o", output}).status, 0);
      return rows_in(read_file(output))[0][2] == '1';
    };
    EXPECT_TRUE(hides_far_room(folder.path("without.wad")));
    folder.write(name, "Frame 9\nUnknown 1 = 2\nUnknown 2 = 5\n[CODEPTR]\nFRAME 9 = LineEffect\n");
    EXPECT_FALSE(hides_far_room(folder.path("with.wad"))) << name;
  }
}

}  // namespace
}  // namespace sectorkit::test::patch_beside_test
