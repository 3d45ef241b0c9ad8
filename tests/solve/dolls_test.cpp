#include <gmock/gmock.h>

#include "corridor.hpp"
#include "play/solve/demo.hpp"
#include "play/solve/faults.hpp"

namespace sectorkit::test::dolls_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using enum solve::Verdict;

/// A door with tag 1 lies before the exit. A switch at the start lets the doll go.
class Script : public testing::Test, public Corridor {
 protected:
  Script() {
    wall(0, 103, gate_tag);
    add(512);
    door(0, 1);
    exit();
    add_closet();
  }
};

TEST_F(Script, DollOpensTheWay) {
  EXPECT_EQ(verdict(), no);
  on_belt(256, 2, 1);
  EXPECT_THAT(steps(), ElementsAre(HasSubstr("use line"), HasSubstr("wait for a voodoo doll"),
                                   HasSubstr("to exit")));
  EXPECT_EQ(verdict(), yes);
  const solve::Course& own = course();
  EXPECT_EQ(record_demo(own, solve::solve(own).route.value()).refusal, "");
}

TEST_F(Script, DollThatShutsTheWayAgainIsASoftlock) {
  on_belt(128, 109, 1);
  on_belt(900, 110, 1);
  EXPECT_EQ(verdict(), yes) << "there is time to get through";
  const std::vector<solve::Softlock> found = find_softlocks(course());
  ASSERT_EQ(found.size(), 1);
  EXPECT_LT(found[0].at.x, 768);
}

TEST_F(Script, DollThatShutsTheWayAtOnceLeavesNoYes) {
  doom::Level& level = plan.level();
  level.sectors[2].ceiling = 128;
  level.sectors[gate].ceiling = 128;
  on_belt(40, 110, 1);
  EXPECT_EQ(verdict(), unknown);
}

TEST_F(Script, DollEndsTheLevel) {
  on_belt(256, 124, 0);
  EXPECT_THAT(steps(), ElementsAre(HasSubstr("use line"), HasSubstr("to take the secret exit")));
  EXPECT_EQ(verdict({solve::Goal::Kind::secret_exit}), yes);
}

TEST_F(Script, DollGoesRoundUntilThePlayerHasTheKey) {
  constexpr int blue_door_by_walking = 0x3800 | 2 << 6 | 0x20;
  on_belt(200, blue_door_by_walking, 1);
  on_belt(300, 97, belt_tag);
  plan.thing({160, closet_y + 32}, 14);
  EXPECT_EQ(verdict(), no);
  plan.thing({700, 64}, 5);
  EXPECT_EQ(verdict(), yes);
}

TEST_F(Script, DollThatNeverStopsIsADoubtOnlyAboutWhatItMoves) {
  plan.trigger(1, 2, 1);
  plan.level().sectors[gate].ceiling = 128;
  plan.thing({160, closet_y + 32}, 14);
  const std::uint32_t line = on_belt(200, 105, 8);
  on_belt(900, 97, belt_tag);
  plan.level().sectors[plan.room({0, 512}, {64, 576}, 0, 0)].tag = 8;
  plan.room({64, 512}, {128, 576});
  EXPECT_EQ(verdict(), yes);
  plan.level().linedefs[line].tag = 1;
  EXPECT_THAT(solution().reasons, ElementsAre(HasSubstr("cannot be followed")));
}

TEST_F(Script, DollBringsAKeyAndAWeapon) {
  plan.trigger(1, 2, 26);
  plan.thing({300, closet_y + 32}, 5);
  plan.thing({400, closet_y + 32}, 2006);
  EXPECT_EQ(verdict(), yes);
  EXPECT_THAT(find_unreachable(course()).items, IsEmpty());
}

}  // namespace
}  // namespace sectorkit::test::dolls_test
