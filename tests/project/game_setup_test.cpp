#include "project/game_setup.hpp"

#include <gmock/gmock.h>

#include "support/failure.hpp"
#include "support/files.hpp"
#include "support/projects.hpp"

namespace sectorkit::test::game_setup_test {
namespace {

TEST(GameSetup, ReadsLooseFilesThatAreGivenOrLieAtTheTopOfAFolder) {
  const ScratchFolder folder;
  std::filesystem::create_directories(folder.path("umapinfo mod/old"));
  folder.write("umapinfo mod/UMAPINFO.txt", "map MAP01 { bossaction = Fatso, 23, 5 }");
  folder.write("umapinfo mod/old/tall.deh", "Thing 1\nHeight = 13107200\n");
  const project::Project files(
      {.inputs = {folder.path("umapinfo mod"),
                  folder.write("umapinfo mod/readme.txt", "Not a definition."),
                  folder.write("Tall.BEX", "Thing 1\nHeight = 6553600\n")},
       .game = {"Heretic"}});
  const play::GameSetup& setup = files.game();
  EXPECT_EQ(setup.game, play::Game::heretic);
  EXPECT_EQ(setup.definitions->boss_actions.at("MAP01").at(0).tag, 5);
  // As in a ZIP, a player may load a patch from any folder.
  EXPECT_EQ(setup.definitions->largest_patched.height, 200);
}

TEST(GameSetup, NamesAPatchThatIsNone) {
  archive::Stack stack;
  stack.add(Blob::own(std::string("Hello.")), "a.deh");
  EXPECT_THAT(failure_of([&] { return project::Project(stack).game(); }),
              testing::StartsWith("a.deh"));
}

}  // namespace
}  // namespace sectorkit::test::game_setup_test
