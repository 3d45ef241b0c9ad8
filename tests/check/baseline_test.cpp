#include "check/baseline.hpp"

#include <random>

#include "check/playable.hpp"
#include "io/file.hpp"
#include "sectorkit/error.hpp"
#include "support/files.hpp"
#include "support/random_level.hpp"
#include "support/seeds.hpp"

namespace sectorkit::test::baseline_test {
namespace {

using check::Baseline;
using check::Finding;
using check::Severity;
using testing::HasSubstr;

/// Shuffles the records, and returns each one's new number.
template <class Record>
std::vector<std::uint32_t> shuffle_records(std::vector<Record>& records, std::mt19937& random) {
  std::vector<std::uint32_t> numbers(records.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  std::ranges::shuffle(numbers, random);
  const std::vector<Record> before = records;
  for (std::size_t i = 0; i < before.size(); ++i) records[numbers[i]] = before[i];
  return numbers;
}

void renumber(doom::Level& level, std::mt19937& random) {
  const std::vector<std::uint32_t> sectors = shuffle_records(level.sectors, random);
  for (doom::Sidedef& side : level.sidedefs) side.sector = sectors[side.sector];
  const std::vector<std::uint32_t> vertices = shuffle_records(level.vertices, random);
  for (doom::Linedef& line : level.linedefs) {
    line.from = vertices[line.from];
    line.to = vertices[line.to];
  }
  shuffle_records(level.linedefs, random);
  shuffle_records(level.things, random);
}

TEST(Baseline, SurvivesRenumberingAndShowsWhatIsNew) {
  for_each_seed(12, [](std::uint32_t seed) {
    std::mt19937 random(seed);
    Playable plan;
    const SectorId pad = plan.island(plan.hall, {256, 256}, {384, 384}, 64);
    plan.side_between(plan.hall, pad).lower = "-";
    plan.level().sectors[pad].special = 6;
    plan.level().sectors[pad].floor_flat = "NOSUCH";
    for (std::size_t i = 4; i < 8; ++i) {
      plan.level().linedefs[i].special = 88;
      plan.level().linedefs[i].tag = 9;
    }
    for (const double x : {500, 510, 520}) plan.place({x, 500}, 3001);
    for (const double x : {600, 700}) plan.place({x, 500}, 777);
    const std::vector<Finding> before = plan.findings();
    ASSERT_GE(before.size(), 6U);
    Baseline written;
    written.replace({"MAP01"}, before);
    const Baseline baseline = Baseline::parse(written.text(), "b.json");

    renumber(plan.level(), random);
    std::vector<Finding> after = plan.findings();
    Baseline rewritten;
    rewritten.replace({"MAP01"}, after);
    EXPECT_EQ(rewritten.text(), written.text());
    baseline.remove_accepted({"MAP01"}, after);
    EXPECT_EQ(after.size(), 0U);

    plan.place({800, 500}, 777);
    after = plan.findings();
    baseline.remove_accepted({"MAP01"}, after);
    ASSERT_EQ(after.size(), 1U);
    EXPECT_EQ(after[0].code, "thing-unknown");
  });
}

TEST(Baseline, BrokenGeometrySurvivesRenumberingToo) {
  for_each_seed(40, [](std::uint32_t seed) {
    std::mt19937 random(seed);
    Playable plan;
    plan.level() = random_level(seed, Oddity::crossings);
    const auto findings = [&] {
      return plan.checked(lumps_of(plan.level())).levels.at(0).findings;
    };
    Baseline baseline;
    baseline.replace({"MAP01"}, findings());
    renumber(plan.level(), random);
    std::vector<Finding> after = findings();
    baseline.remove_accepted({"MAP01"}, after);
    for (const Finding& finding : after) ADD_FAILURE() << finding.message;
  });
}

TEST(Baseline, AFileOfVersion1KeepsItsMeaning) {
  const Blob file = read_file(project_file("tests/check/baseline_v1.json"));
  const Baseline baseline = Baseline::parse(file.text(), "b.json");
  EXPECT_EQ(baseline.text(), file.text());
  const auto accepts = [&](const Baseline::Owner& owner, const Finding& finding) {
    std::vector<Finding> findings{finding};
    return baseline.remove_accepted(owner, findings) == 1;
  };
  Finding stuck{.code = "thing-stuck", .position = {{-11.4, 512}}};
  EXPECT_TRUE(accepts({"MAP01", "a.wad"}, stuck));
  EXPECT_FALSE(accepts({"MAP02"}, stuck));
  stuck.severity = Severity::error;
  EXPECT_FALSE(accepts({"MAP01"}, stuck));
  EXPECT_FALSE(accepts({"MAP01"}, {.code = "thing-stuck", .position = {{-11, 516}}}));
  EXPECT_TRUE(accepts({"MAP01"}, {.code = "visplane-overflow", .position = {{300, 700}}}));
  EXPECT_TRUE(accepts({}, {.code = "patch-missing", .subject = "GONE"}));
  EXPECT_FALSE(accepts({}, {.code = "patch-missing", .subject = "LOST"}));
  EXPECT_TRUE(accepts({"MAP02"}, {Severity::info, "exit-missing"}));
  EXPECT_FALSE(accepts({"MAP02", "maps/c.wad"}, {Severity::info, "exit-missing"}));
}

TEST(Baseline, SaysWhatIsWrongWithAFile) {
  const std::pair<std::string, std::string> cases[] = {
      {"", "is not JSON"},
      {R"({"findings": []})", "is not a baseline"},
      {std::string(50'000, '[') + std::string(50'000, ']'), "is not a baseline"},
      {R"({"version": 2})", "later sectorkit"},
      {R"({"version": 1, "accepted": [3]})", "entry 1: needs a \"code\""},
      {R"({"version": 1, "accepted": [{"code": "a"}]})", "\"severity\" must be"},
      {R"({"version": 1, "accepted": [{"code": "a", "severity": "info", "position": 1}]})",
       "[x, y]"}};
  for (const auto& each : cases) {
    EXPECT_THAT([&] { return Baseline::parse(each.first, "b.json"); },
                testing::ThrowsMessage<InputError>(HasSubstr(each.second)));
  }
}

}  // namespace
}  // namespace sectorkit::test::baseline_test
