#include <gmock/gmock.h>

#include <random>

#include "play/simulation/simulation.hpp"
#include "risen3d/hall.hpp"

namespace sectorkit::test::model_test {
namespace {

using namespace risen3d;
using testing::ElementsAre;
using testing::IsEmpty;

/// The initials of those that are blocked at a place: player, monster, rocket, grenade and bullet.
std::string blocked(const Scene& scene, Vec3 at) {
  const std::pair<char, Body> bodies[] = {{'p', {Actor::player, at}},
                                          {'m', {Actor::monster, at, 20, 56}},
                                          {'r', {Actor::missile, at, 11, 8}},
                                          {'g', {Actor::grenade, at, 8, 8}},
                                          {'b', {Actor::bullet, at, 0, 0}}};
  std::string initials;
  for (const auto& [initial, body] : bodies) {
    if (scene.collision.blocker(body)) initials += initial;
  }
  return initials;
}

std::string blocked_by(const LineTextures& textures, double height, std::uint32_t flags = 0) {
  Hall hall;
  hall.linedef(hall.fence(textures)).flags |= flags;
  return blocked(Scene(hall.finish()), {192, 128, height});
}

double rest(const Scene& scene, Vec3 at, double radius = 16) {
  return scene.collision.support({Actor::player, at, radius}).value().height;
}

std::vector<double> standing(const Scene& scene, Vec3 at) {
  std::vector<double> heights;
  for (const Footing& footing : scene.collision.footings({.at = at}))
    heights.push_back(footing.height);
  return heights;
}

TEST(Risen3dEntries, AnyMistakeMakesAnOrdinaryLine) {
  EXPECT_EQ(read_front_entry("$b00064")->type, LineType::kerb);
  EXPECT_EQ(read_front_entry("$A12345")->offset, 12345);
  for (const char* name :
       {"$A0064", "$A000064", "A00064", "$F00064", "$A-0064", "$A0O064", "$", ""})
    EXPECT_FALSE(read_front_entry(name)) << name;
  for (const char* name : {"$36B000", "$036F000", "036B000", "$036B00x"})
    EXPECT_FALSE(read_back_entry(name)) << name;
  for (const char* name : {"$096A160", "$A096A160"}) {
    EXPECT_EQ(read_light_entry(name)->lower, 96);
    EXPECT_EQ(read_light_entry(name)->upper, 160);
  }
  EXPECT_EQ(blocked_by({"$A0064", "$036B000", "STEP1"}, 70), "");
}

TEST(Risen3dModel, NeedsItsThing) {
  Hall hall;
  hall.fence(step);
  EXPECT_EQ(Scene(hall.finish()).model.lines.size(), 1);
  hall.level().things.clear();
  EXPECT_THAT(Scene(hall.finish()).model.lines, IsEmpty());
}

TEST(Risen3dModel, LetterChoosesWhichPartsShrinkAndNoneGrows) {
  const auto squeezes = [](std::string_view entry) {
    Hall hall;
    hall.level().sectors[0].floor = 8;
    hall.fence({"$D00010", entry, "METAL", "MIDBARS3"});
    const Line line = Scene(hall.finish()).model.lines.at(0);
    return std::array{line.lower.bottom, line.lower.top, line.middle.top, line.lower.squeeze,
                      line.middle.squeeze};
  };
  EXPECT_THAT(squeezes("$032A036"), ElementsAre(18, 50, 86, 1, 1));
  EXPECT_THAT(squeezes("$032B036"), ElementsAre(18, 50, 86, 4, 1));
  EXPECT_THAT(squeezes("$032C036"), ElementsAre(18, 50, 86, 1, 2));
  EXPECT_THAT(squeezes("$032D036"), ElementsAre(18, 50, 86, 4, 2));
  EXPECT_THAT(squeezes("$000D100"), ElementsAre(18, 146, 246, 1, 1));
}

TEST(Risen3dManual, FenceCanBeJumpedAndOnceRaisedWalkedUnder) {
  const LineTextures low{"$A00000", "$036B000", "MIDBARS1"};
  EXPECT_EQ(blocked_by(low, 0), "pmrg");
  EXPECT_EQ(blocked_by(low, 36), "");
  const LineTextures raised{"$A00064", "$036B000", "MIDBARS1"};
  EXPECT_EQ(blocked_by(raised, 0), "");
  EXPECT_EQ(blocked_by(raised, 32), "pm");
  EXPECT_EQ(blocked_by(raised, 70), "pmrg");
  EXPECT_EQ(blocked_by(raised, 101), "");
}

TEST(Risen3dManual, StepsOfFourLinesHoldAPlayerUpTo32Apart) {
  Hall hall;
  hall.box_3d({128, 128}, {256, 160}, 0, 0, step);
  hall.box_3d({128, 160}, {256, 193}, 0, 0, {"$A00016", "$000A000", "STEP1"});
  const Scene scene(hall.finish());
  EXPECT_EQ(blocked(scene, {192, 122, 0}), "rg");
  EXPECT_EQ(rest(scene, {192, 120, 0}), 16);
  EXPECT_EQ(rest(scene, {192, 143, 16}), 16);
  EXPECT_EQ(rest(scene, {192, 170, 16}), 32);
  EXPECT_EQ(rest(scene, {192, 176.5, 32}), 0);
  EXPECT_EQ(rest(scene, {192, 176.5, 32}, 40), 32) << "a Cyberdemon stays up";
  EXPECT_EQ(blocked(scene, {192, 200, 0}), "pm");

  Hall one;
  one.box_3d({128, 128}, {256, 160}, 0, 0, step);
  EXPECT_EQ(rest(Scene(one.finish()), {192, 144, 16}), 16);
}

TEST(Risen3dCollision, BulletsPassOnlySomeMaskedTextures) {
  EXPECT_EQ(blocked_by({"$A00000", "$064A000", "METAL"}, 8), "pmrgb");
  EXPECT_EQ(blocked_by({"$A00000", "$064A000", "MIDBARS1"}, 8), "pmrg");
  EXPECT_EQ(blocked_by({"$A00000", "$064A001", "MIDBARS1"}, 8), "pmrgb");
  EXPECT_EQ(blocked_by({"$A00000", "$064A001", "MIDBARS1"}, 64.5), "") << "the 1 is cleared";
  EXPECT_EQ(blocked_by({"$A00000", "$064A064", "MIDBARS1", "MIDBARS1"}, 80), "pmrg");
  EXPECT_EQ(blocked_by({"$A00000", "$000A064", "-", "MIDBARS1"}, 8), "pmrgb");
  Hall hall;
  hall.back(hall.fence({"$A00000", "$064A000", "MIDBARS1"})).lower = "METAL";
  EXPECT_EQ(blocked(Scene(hall.finish()), {192, 128, 8}), "pmrgb");
}

TEST(Risen3dCollision, SecretFlagLetsShotsThroughAnInvisibleLine) {
  EXPECT_EQ(blocked_by({"$A00000", "$064A000"}, 8), "pmrgb");
  EXPECT_EQ(blocked_by({"$A00000", "$064A000"}, 8, doom::Linedef::secret), "pm");
  EXPECT_EQ(blocked_by({"$A00000", "$064A000", "METAL"}, 8, doom::Linedef::secret), "pmrgb");
}

TEST(Risen3dCollision, TypeBKeepsMonstersFromTheEdge) {
  EXPECT_EQ(blocked_by({"$A00064", "$000A000", "STEP1"}, 81), "");
  EXPECT_EQ(blocked_by({"$B00064", "$000A000", "STEP1"}, 81), "m");
  EXPECT_EQ(blocked_by({"$B00064", "$000A000", "STEP1"}, 0), "");
  EXPECT_EQ(blocked_by({"$B00064", "$000A064", "STEP1"}, 110), "mrg");
  Hall hall;
  hall.fence({"$B00064", "$000A064", "STEP1"});
  const Scene scene(hall.finish());
  EXPECT_THAT(standing(scene, {192, 128}), ElementsAre(0, 80));
  EXPECT_TRUE(scene.collision.blocker({Actor::flying_monster, {192, 128, 100}}));
  EXPECT_FALSE(scene.collision.blocker({Actor::flying_monster, {192, 128, 144}}));
}

TEST(Risen3dCollision, GrenadesFallThroughInvisibleLinesOverAMovingFloor) {
  Hall hall;
  const SectorId pit = hall.island(0, {64, 64}, {320, 320}, -64, 256);
  hall.line_3d({128, 128}, {256, 128}, pit, pit, {"$A00056", "$008A000"});
  const Body grenade{Actor::grenade, {192, 128, 32}, 8, 8};
  EXPECT_EQ(Scene(hall.finish()).collision.support(grenade)->height, 0);
  hall.level().sectors[pit].tag = 3;
  hall.trigger(0, pit, 18, 3);
  const Scene scene(hall.finish());
  EXPECT_EQ(scene.collision.support(grenade)->height, -64);
  EXPECT_EQ(rest(scene, {192, 128, 32}), 0);
}

TEST(Risen3dFlats, TypeCKeepsItsMiddleAsARailing) {
  const auto heights = [](std::string_view entry) {
    Hall hall;
    hall.slab({128, 128}, {384, 384}, 0, {entry, "$000A032", "STEP1", "METAL"});
    return standing(Scene(hall.finish()), {256, 256});
  };
  EXPECT_THAT(heights("$A00080"), ElementsAre(0, 128));
  EXPECT_THAT(heights("$C00080"), ElementsAre(0, 96));
}

TEST(Risen3dFlats, FollowWallsAndLeaveHoles) {
  Hall hall;
  const SectorId balcony = hall.room({512, 0}, {768, 512}, 0, 256);
  hall.give_flats(balcony);
  hall.set_textures(hall.line_between(0, balcony), deck);
  hall.island(balcony, {600, 64}, {700, 164}, 0, 256);
  hall.box_3d({600, 300}, {700, 400}, balcony, balcony, step);
  const Scene scene(hall.finish());
  EXPECT_THAT(scene.model.flat_faults, IsEmpty());
  EXPECT_THAT(standing(scene, {650, 350}), ElementsAre(0, 96));
  EXPECT_THAT(standing(scene, {650, 114}), ElementsAre(0));
  EXPECT_EQ(blocked(scene, {650, 230, 0}), "");
  EXPECT_EQ(blocked(scene, {650, 230, 82}), "rgb");
}

TEST(Risen3dManual, ControlLineSetsLightScaleAndOffset) {
  Hall hall;
  const std::uint32_t control = hall.slab({128, 128}, {256, 256}, 0, {"$C00080", "$000A000"}) - 1;
  const SectorId sector = hall.front(control).sector;
  const auto flat = [&] { return Scene(hall.finish()).model.flats.at(0); };
  EXPECT_EQ(flat().style.top_light, 176);
  EXPECT_EQ(flat().style.under_light, 144);
  EXPECT_TRUE(flat().is_drawn());
  hall.level().sectors[sector] = {.floor = 0, .ceiling = 0, .light = 8};
  EXPECT_FALSE(flat().is_drawn());
  EXPECT_THAT(standing(Scene(hall.finish()), {192, 192}), ElementsAre(0, 80));
  EXPECT_THAT(flat().style.scale, ElementsAre(0.125, 0.125));
  hall.level().sectors[sector].light = 9;
  EXPECT_THAT(flat().style.scale, ElementsAre(1, 1));

  hall.linedef(control).back = size32(hall.level().sidedefs);
  hall.level().sidedefs.push_back({sector, 2920, 2963});
  hall.front(control) = {sector, 1, -14};
  EXPECT_THAT(flat().style.scale, ElementsAre(0.292, 0.2963));
  EXPECT_THAT(flat().style.offset, ElementsAre(1, -14));
}

TEST(Risen3dManual, ThingsStartOnTheLineThatIsWithinHalfAUnit) {
  Hall hall;
  hall.line_3d({128, 128}, {256, 256}, 0, 0, {"$A00064", "$000A000"});
  const Scene scene(hall.finish());
  EXPECT_EQ(scene.model.perch_at({160, 160})->top(), 64);
  EXPECT_EQ(scene.model.perch_at({160, 161}), nullptr);
  EXPECT_EQ(blocked(scene, {160, 160, 30}), "");
}

TEST(Risen3dManual, RaisedLadderIsWalkedUnderAndClimbedFromItsFront) {
  Hall hall;
  hall.fence({"$E00000", "$064E128", "-", "MIDBARS3"});
  const Scene scene(hall.finish());
  EXPECT_EQ(blocked(scene, {192, 128, 0}), "");
  EXPECT_EQ(scene.collision.ladder_at({.at = {192, 112, 0}}), nullptr);
  EXPECT_NE(scene.collision.ladder_at({.at = {192, 112, 20}}), nullptr);
  EXPECT_EQ(scene.collision.ladder_at({.at = {192, 144, 20}}), nullptr);
  EXPECT_EQ(scene.collision.ladder_at({.at = {192, 100, 20}}), nullptr);
  EXPECT_EQ(scene.collision.ladder_at({.at = {192, 112, 192}}), nullptr);
  EXPECT_EQ(scene.collision.ladder_at({Actor::monster, {192, 112, 20}}), nullptr);
  EXPECT_EQ(blocked_by({"$E00000", "$064E128", "METAL", "MIDBARS3"}, 0), "pmrgb");
}

TEST(Risen3dManual, LadderInputs) {
  using enum LadderInput::Push;
  EXPECT_EQ(climb({forward}), Climb::up);
  EXPECT_EQ(climb({.push = forward, .looks_down = true}), Climb::down);
  EXPECT_EQ(climb({backward}), Climb::down);
  EXPECT_EQ(climb({.push = backward, .looks_down = true}), Climb::up);
  EXPECT_EQ(climb({.push = forward, .jumps = true}), Climb::hold);
  EXPECT_EQ(climb({.jumps = true, .faces_ladder = false}), Climb::hold);
  EXPECT_EQ(climb({.push = forward, .jumps = true, .faces_ladder = false}), Climb::jump_off);
  EXPECT_EQ(climb({.push = backward, .is_at_base = true}), Climb::walk_away);
  EXPECT_EQ(climb({.push = forward, .faces_ladder = false, .is_at_base = true}), Climb::walk_away);
  EXPECT_EQ(climb({.push = forward, .is_at_base = true}), Climb::up);
}

TEST(Risen3dManual, LiftRidesOverTheGroundCrushesAndKeepsItsLoad) {
  Hall hall;
  const int up = static_cast<int>(hall.lift()) + 4;
  const Scene start(hall.finish());
  EXPECT_THAT(start.model.lifts.at(0).stops, ElementsAre(0, 192));
  EXPECT_THAT(standing(start, {192, 192}), ElementsAre(16));
  const Body rider{.at = {192, 192, 16}};
  EXPECT_FALSE(start.collision.crushes(0, 184, rider));
  EXPECT_TRUE(start.collision.crushes(0, 192, rider));
  EXPECT_FALSE(start.collision.keeps_aboard(rider, {300, 192}));

  const play::Machinery machinery(start.level);
  play::Simulation simulation(machinery);
  simulation.play(std::array{up}, 24);
  const Scene raised(simulation.snapshot(), start.level.sectors);
  EXPECT_THAT(standing(raised, {192, 192}), ElementsAre(0, 112));
  EXPECT_THAT(raised.model.lifts.at(0).stops, ElementsAre(-96, 0, 96));
  EXPECT_FALSE(raised.collision.crushes(0, -40, {.at = {192, 192, 0}}));
  EXPECT_TRUE(raised.collision.crushes(0, -41, {.at = {192, 192, 0}}));
  EXPECT_FALSE(raised.collision.crushes(0, -96, {.at = {300, 192, 0}}));
  EXPECT_TRUE(raised.collision.keeps_aboard({.at = {192, 192, 112}}, {300, 192}));
  EXPECT_FALSE(raised.collision.keeps_aboard({.at = {192, 192, 112}}, {260, 192}));
}

TEST(Risen3dManual, StackedSwitchesChangeTogetherAndAreReachedApart) {
  Hall hall;
  const std::uint32_t low = hall.fence({"$A00032", "$032B000", "SW1COMM"});
  const std::uint32_t high = hall.fence({"$A00160", "$032B000", "SW1COMM"});
  hall.fence(step, 129);
  const Scene scene(hall.finish());
  EXPECT_THAT(scene.model.stacked_with(high), ElementsAre(low, high));
  EXPECT_TRUE(scene.collision.reaches({}, low));
  EXPECT_FALSE(scene.collision.reaches({}, high));
  EXPECT_FALSE(scene.collision.reaches({.at = {0, 0, 128}}, low));
  EXPECT_TRUE(scene.collision.reaches({.at = {0, 0, 128}}, high));
  EXPECT_TRUE(scene.collision.reaches({.at = {0, 0, 128}}, 0));
}

TEST(Risen3dManual, TranslucencyAndTagMinusTwo) {
  const auto read = [](int special, int tag) {
    Hall hall;
    doom::Linedef& line = hall.linedef(hall.fence({"$A00000", "$000A000", "STEP1", "METAL"}));
    line.special = special;
    line.tag = tag;
    const Line found = Scene(hall.finish()).model.lines.at(0);
    return std::tuple(found.lower.is_translucent, found.middle.is_translucent, found.top());
  };
  EXPECT_EQ(read(0, 0), std::tuple(false, false, 144));
  EXPECT_EQ(read(260, 0), std::tuple(false, true, 144));
  EXPECT_EQ(read(277, 0), std::tuple(true, false, 144));
  EXPECT_EQ(read(278, 0), std::tuple(true, true, 144));
  EXPECT_EQ(read(230, -2), std::tuple(true, true, 246));
}

TEST(Risen3dCollision, FindsWhatClippingEachLineFinds) {
  std::mt19937 random(1);
  const auto any = [&](unsigned count) { return static_cast<double>(random() % count); };
  Hall hall;
  for (int i = 0; i < 200; ++i) {
    const Spot from{any(512), any(512)};
    const unsigned reach = i % 10 == 0 ? 200 : 20;
    hall.line_3d(from, {from.x + any(2 * reach) - reach, from.y + any(2 * reach) - reach}, 0, 0,
                 step);
  }
  const Scene scene(hall.finish());
  for (int trial = 0; trial < 300; ++trial) {
    const Vec3 at{any(512), any(512)};
    const double radius = 1.0137 + any(40);
    std::vector<std::uint32_t> slow;
    for (const Line& line : scene.model.lines) {
      double first = 0;
      double last = 1;
      for (const auto axis : {&Vec3::x, &Vec3::y}) {
        const double run = line.ends[1].*axis - line.ends[0].*axis + 1e-12;
        const double a = (at.*axis - radius - line.ends[0].*axis) / run;
        const double b = (at.*axis + radius - line.ends[0].*axis) / run;
        first = std::max(first, std::min(a, b));
        last = std::min(last, std::max(a, b));
      }
      if (first <= last) slow.push_back(line.linedef);
    }
    std::vector<std::uint32_t> fast;
    for (const Span& span : scene.collision.spans_at(at, radius))
      fast.push_back(span.line->linedef);
    ASSERT_EQ(fast, slow) << "trial " << trial;
  }
}

}  // namespace
}  // namespace sectorkit::test::model_test
