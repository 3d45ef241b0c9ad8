#include <gmock/gmock.h>

#include "cli/progress_bar.hpp"
#include "cli/run.hpp"

namespace sectorkit::test {
namespace {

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
}  // namespace sectorkit::test
