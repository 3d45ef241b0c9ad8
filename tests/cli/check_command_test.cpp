#include "check/playable.hpp"
#include "cli/run.hpp"
#include "io/file.hpp"
#include "support/files.hpp"

namespace sectorkit::test::check_command_test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class CheckFlags : public testing::Test {
 protected:
  CheckFlags() {
    plan.place({8, 512}, 3001);
    plan.place({512, 512}, 3001, 0);
  }

  Outcome check(std::vector<std::string> words = {}, const std::string& name = "a.wad") {
    words.insert(words.begin(), {"check", folder.write(name, archive::make_wad(plan.built()))});
    return run(words);
  }

  Playable plan;
  ScratchFolder folder;
  std::string baseline = folder.path("accepted.json");
};

TEST_F(CheckFlags, QuietPrintsWhatFails) {
  const Outcome outcome = check({"-q"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out,
              StartsWith(folder.path("a.wad") + ", MAP01: warning thing-stuck at (8, 512)"));
  EXPECT_EQ(std::ranges::count(outcome.out + outcome.err, '\n'), 1);
  const Outcome lenient = check({"-q", "--fail-on", "error"});
  EXPECT_EQ(lenient.status, 0);
  EXPECT_EQ(lenient.out, "");
  EXPECT_EQ(check({"--fail-on", "error", "--complevel", "2"}).status, 0);
  plan.place({512, 512}, 777);
  EXPECT_EQ(check({"--fail-on", "error", "--complevel", "2"}).status, 1);
}

TEST_F(CheckFlags, GithubGetsOneEscapedLineForEachFinding) {
  const Outcome outcome = check({"--github"}, "a,100%.wad");
  EXPECT_THAT(outcome.out,
              HasSubstr("a%2C100%25.wad,title=thing-stuck::MAP01 at (8, 512): thing 8"));
  EXPECT_THAT(outcome.out, HasSubstr("\n::warning file="));
  EXPECT_THAT(outcome.out, HasSubstr("\n::notice file="));
  EXPECT_EQ(check({"--github", "--json"}).status, 2);
}

TEST_F(CheckFlags, ABaselineIsWrittenOnceAndThenOnlyWhenAsked) {
  EXPECT_EQ(check({"--baseline", baseline, "--github"}).status, 2);
  const Outcome first = check({"--baseline", baseline, "-q"});
  EXPECT_EQ(first.status, 0);
  EXPECT_THAT(first.err, HasSubstr("Wrote the baseline"));
  EXPECT_THAT(check({"--baseline", baseline}).err,
              HasSubstr("Left out 2 findings of the baseline"));
  plan.place({8, 800}, 3001);
  for (int i = 0; i < 2; ++i) {
    const Outcome later = check({"--baseline", baseline, "--batch"});
    EXPECT_EQ(later.status, 1);
    EXPECT_THAT(later.out, testing::AllOf(HasSubstr("(8, 800)"), Not(HasSubstr("(8, 512)"))));
  }
  EXPECT_EQ(check({"--baseline", baseline, "--update-baseline"}).status, 0);
  plan.level().source.name = "MAP02";
  EXPECT_EQ(check({"--baseline", baseline, "--update-baseline"}).status, 0);
  plan.level().source.name = "MAP01";
  EXPECT_EQ(check({"--baseline", baseline}).status, 0);
}

TEST_F(CheckFlags, ABaselineNeverReplacesAnotherKindOfFile) {
  folder.write("accepted.json", std::string(R"({"name": "mine"})"));
  EXPECT_EQ(check({"--baseline", baseline, "--update-baseline"}).status, 2);
  EXPECT_EQ(read_file(baseline).text(), R"({"name": "mine"})");
  EXPECT_EQ(check({"--update-baseline"}).status, 2);
}

TEST_F(CheckFlags, AWaiverCanNameAPlaceAndSaysWhenItMatchesNothing) {
  const std::string waiver = "[[waive]]\ncode = 'thing-stuck'\nlevel = 'MAP01'\nposition = ";
  folder.write("sectorkit.toml", waiver + "[8, 512.0]");
  EXPECT_EQ(check().status, 0);
  EXPECT_THAT(check().err, Not(HasSubstr("matches no finding")));
  folder.write("sectorkit.toml", waiver + "[8, 500]");
  EXPECT_EQ(check().status, 1);
  EXPECT_THAT(check().err, HasSubstr("A waiver of thing-stuck in MAP01 matches no finding"));
  folder.write("sectorkit.toml", waiver + "[8]");
  EXPECT_THAT(check().err, HasSubstr("line 4: expected [x, y]"));
}

TEST_F(CheckFlags, ALimitRemovingProjectHasNoLimitsToPass) {
  for (int i = 0; i < 1200; ++i) plan.place({512, 512}, 2014);
  EXPECT_THAT(check().out, HasSubstr("vanilla-limit"));
  EXPECT_THAT(check({"--limit-removing"}).out, Not(HasSubstr("vanilla-limit")));
  folder.write("sectorkit.toml", std::string("limit_removing = true"));
  EXPECT_THAT(check().out, Not(HasSubstr("vanilla-limit")));
}

TEST_F(CheckFlags, SaysOnceThatTexturesWereNotChecked) {
  folder.write("b.wad", archive::make_wad(plan.built()));
  const std::string notice = "Textures and flats were not checked";
  const std::string said = check({folder.path("b.wad"), "--batch"}).err;
  EXPECT_THAT(said, HasSubstr(notice));
  EXPECT_EQ(said.find(notice), said.rfind(notice));
  EXPECT_EQ(check({"--iwad", folder.write("game.wad", small_iwad())}).err, "");
}

}  // namespace
}  // namespace sectorkit::test::check_command_test
