#include <gmock/gmock.h>

#include "play/solve/faults.hpp"
#include "play/solve/solve.hpp"
#include "support/risen3d_builder.hpp"

namespace sectorkit::test::structures_test {
namespace {

using enum solve::Verdict;

/// A ledge with the start, a yard 128 below it, and a ledge with the exit.
class Yard : public testing::Test {
 protected:
  Yard() {
    plan.thing({64, 128}, 1);
    plan.room({0, 0}, {128, 256}, 128, 384);
    plan.room({128, 0}, {768, 256}, 0, 384);
    plan.room({768, 0}, {896, 256}, 128, 384);
    plan.room({896, 0}, {1024, 256}, 128, 384);
    plan.trigger(2, 3, 52);
  }

  void add_bridge(double east) {
    plan.slab({136, 96}, {east, 160}, yard, {"$C00112", "$016A000", "STEP1"});
  }
  solve::Verdict verdict(solve::Goal goal = {}) {
    const play::Machinery machinery(plan.level());
    const solve::Course course(machinery, 3);
    const solve::Solution solution = solve::solve(course, goal);
    verbs.clear();
    for (const solve::Step& step : steps_of(course, solution.route.value_or(solve::Route{})))
      verbs.push_back(step.verb);
    softlocks = find_softlocks(course);
    return solution.verdict;
  }

  static constexpr SectorId yard = 1;
  Risen3dBuilder plan;
  std::vector<std::string_view> verbs;
  std::vector<solve::Softlock> softlocks;
};

TEST_F(Yard, BridgeLeadsOverAndThePlayerWalksUnderIt) {
  EXPECT_EQ(verdict(), no);
  add_bridge(760);
  EXPECT_EQ(verdict(), yes);
  ASSERT_EQ(softlocks.size(), 1);
  EXPECT_EQ(softlocks[0].sector, yard);
  plan.thing({448, 128}, 2006);
  EXPECT_EQ(verdict({solve::Goal::Kind::thing, size32(plan.level().things) - 1}), yes);
}

TEST_F(Yard, HalfABridgeIsNone) {
  add_bridge(320);
  EXPECT_EQ(verdict(), no);
}

TEST_F(Yard, LadderIsClimbedFromItsFront) {
  const std::uint32_t line =
      plan.line_3d({760, 160}, {760, 96}, yard, yard, {"$E00000", "$000E128", "-", "MIDBARS1"});
  EXPECT_EQ(verdict(), yes);
  EXPECT_THAT(verbs, testing::ElementsAre("climb", "cross"));
  EXPECT_THAT(softlocks, testing::IsEmpty());
  plan.set_textures(line, {"$A00000", "$000A128", "-", "MIDBARS1"});
  EXPECT_EQ(verdict(), no);
}

TEST_F(Yard, FenceStopsPlainMoves) {
  plan.line_3d({832, 256}, {832, 0}, 2, 2, {"$A00000", "$000A064", "-", "MIDBARS1"});
  add_bridge(760);
  EXPECT_EQ(verdict(), unknown);
}

}  // namespace
}  // namespace sectorkit::test::structures_test
