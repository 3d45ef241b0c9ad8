#include "levels/game_setup.hpp"

#include <gmock/gmock.h>

#include "support/failure.hpp"
#include "support/files.hpp"

namespace sectorkit::test {
namespace {

TEST(GameSetup, ReadsLooseFilesThatAreGivenOrLieAtTheTopOfAFolder) {
  const ScratchFolder folder;
  std::filesystem::create_directories(folder.path("umapinfo mod/old"));
  folder.write("umapinfo mod/UMAPINFO.txt", "map MAP01 { bossaction = Fatso, 23, 5 }");
  folder.write("umapinfo mod/old/tall.deh", "Thing 1\nHeight = 13107200\n");
  const archive::Stack stack(std::vector<std::string>{
      folder.path("umapinfo mod"), folder.write("umapinfo mod/readme.txt", "Not a definition."),
      folder.write("Tall.BEX", "Thing 1\nHeight = 6553600\n")});
  const movers::GameSetup setup = levels::game_setup(stack, std::vector<std::string>{"Heretic"});
  EXPECT_EQ(setup.game, movers::Game::heretic);
  EXPECT_EQ(setup.definitions->boss_actions.at("MAP01").at(0).tag, 5);
  EXPECT_EQ(setup.definitions->largest_patched.height, 100);
}

TEST(GameSetup, NamesAPatchThatIsNone) {
  archive::Stack stack;
  stack.add(Blob::own(std::string("Hello.")), "a.deh");
  EXPECT_THAT(failure_of([&] { return levels::game_setup(stack); }), testing::StartsWith("a.deh"));
}

}  // namespace
}  // namespace sectorkit::test
