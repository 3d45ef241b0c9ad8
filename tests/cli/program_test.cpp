#include <gmock/gmock.h>

#include "base/text.hpp"
#include "cli/run.hpp"
#include "cli/support/command.hpp"
#include "cli/support/outline.hpp"
#include "cli/support/progress_bar.hpp"

namespace sectorkit::test::program_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Program, HelpHasExamples) {
  const Outcome outcome = run({"--help"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("Examples:"));
}

TEST(Program, BadUsageIsStatusTwo) {
  EXPECT_EQ(run({}).status, 2);
  const Outcome outcome = run({"frobnicate"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("frobnicate"));
}

TEST(Program, TakesCommandsInAnyCaseAndOffersTheNearest) {
  for (const std::string command : {"Inspect", "RMB", "EFFECT"}) {
    const Outcome outcome = run({command, "--help"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr("Usage: sectorkit " + to_lower(command)));
    EXPECT_EQ(run({"--help"}, command + ".EXE").out, outcome.out);
  }
  EXPECT_THAT(run({"Inpsect", "a.wad", "test"}).err,
              HasSubstr("Inpsect: is not a command; did you mean inspect?"));
  EXPECT_THAT(run({"list", "a.wad", "--one", "--two"}).err,
              HasSubstr("not expected: --one --two;"));
}

TEST(Program, OutlineHasWhatWasDeclared) {
  std::vector<std::string> files;
  std::string colour;
  const cli::CommandOutline program = cli::outline_commands([&](cli::Command& root) {
    cli::Command paint = root.subcommand("paint", "Paint files");
    paint.option("IN", files, "The files").required();
    paint.option("-c,--colour", colour, "Which").one_of({"red", "blue"});
    paint.examples({"paint a", "paint b"});
  });
  const cli::CommandOutline& paint = program.commands.at(0);
  EXPECT_THAT(paint.examples, ElementsAre("paint a", "paint b"));
  EXPECT_EQ(paint.arguments.at(0).value, "IN");
  EXPECT_TRUE(paint.arguments.at(0).is_required && paint.arguments.at(0).is_repeatable);
  EXPECT_FALSE(paint.options.at(0).takes_value()) << "--help";
  EXPECT_THAT(paint.options.at(1).names, ElementsAre("-c", "--colour"));
  EXPECT_THAT(paint.options.at(1).choices, ElementsAre("red", "blue"));
}

std::string drawn(bool is_terminal, std::chrono::milliseconds delay) {
  std::ostringstream screen;
  const cli::Console console{screen, screen, is_terminal};
  cli::ProgressBar(console, delay).progress().part(0.5).advance(0.5);
  return screen.str();
}

TEST(ProgressBar, ShowsOnlyForLongWorkOnATerminal) {
  EXPECT_THAT(drawn(true, {}), HasSubstr("[##########  "));
  EXPECT_THAT(drawn(true, {}), testing::EndsWith(" \r"));
  EXPECT_EQ(drawn(false, {}), "");
  EXPECT_EQ(drawn(true, std::chrono::hours(1)), "");
}

}  // namespace
}  // namespace sectorkit::test::program_test
