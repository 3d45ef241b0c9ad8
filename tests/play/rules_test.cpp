#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "play/bounds/height_ranges.hpp"
#include "play/simulation/wording.hpp"
#include "sectorkit/error.hpp"
#include "support/map_builder.hpp"

namespace sectorkit::play::rules_test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// Two rooms, of which the second has tag 1, and a line between them with a special.
doom::Level two_rooms(std::string_view flat, int special, int tag = 1) {
  test::MapBuilder plan;
  plan.room({0, 0}, {64, 64}, 0, 128);
  plan.room({64, 0}, {128, 64}, 32, 96);
  plan.trigger(0, 1, special, tag);
  plan.level().sectors[1].tag = 1;
  for (doom::Sector& sector : plan.level().sectors) sector.floor_flat = sector.ceiling_flat = flat;
  return plan.finish();
}

/// What the level's first trigger does to sector 1 in so many tics.
std::array<double, 2> heights_after(const doom::Level& level, int tics,
                                    const GameSetup& setup = {}) {
  const Machinery machinery(level, setup);
  Simulation simulation(machinery);
  simulation.fire(machinery.triggers().at(0));
  simulation.run(tics);
  return {simulation.sectors()[1].floor, simulation.sectors()[1].ceiling};
}

TEST(Rules, FlatsTellTheGameAndSpecialsTheEngine) {
  EXPECT_EQ(detect_rules(two_rooms("FLOOR0_1", 58)).describe(),
            "Doom (by its flats), vanilla engine (it needs no other)");
  EXPECT_EQ(detect_rules(two_rooms("floor04", 58)).game, Game::heretic);
  EXPECT_EQ(detect_rules(two_rooms("F_BRKTOP", 58)).game, Game::strife);
  EXPECT_EQ(detect_rules(two_rooms("FLOOR0_1", 219)).engine, Engine::boom);
  EXPECT_EQ(detect_rules(two_rooms("FLOOR0_1", 219, 7)).engine, Engine::vanilla) << "a stray";
  EXPECT_EQ(detect_rules(two_rooms("FLOOR0_1", 271)).engine, Engine::vanilla) << "only a sky";
}

TEST(Rules, RangesAllowForBothGamesUntilOneIsChosen) {
  const doom::Level level = two_rooms("MYFLAT", 58);
  const auto top = [&](const GameSetup& setup) {
    return reachable_heights(level, detect_rules(level, setup), Trust::given_files)
        .sectors[1]
        .floor.most;
  };
  EXPECT_GE(top({}), 32 + 64);
  GameSetup setup;
  setup.choose("Doom");
  EXPECT_EQ(top(setup), 32 + 24);
  EXPECT_THROW(setup.choose("quake"), InputError);
}

TEST(Rules, OneNumberMeansDifferentThingsInDifferentGames) {
  using testing::ElementsAre;
  EXPECT_THAT(heights_after(two_rooms("FLOOR0_1", 100), 2), ElementsAre(40, 96));
  EXPECT_THAT(heights_after(two_rooms("FLOOR04", 100), 2), ElementsAre(32, 108));
  EXPECT_THAT(heights_after(two_rooms("F_BRKTOP", 58), 99), ElementsAre(96, 96));
  EXPECT_THAT(heights_after(two_rooms("F_BRKTOP", 174), 99), ElementsAre(0, 124));
  EXPECT_THAT(heights_after(two_rooms("FLOOR0_1", 219), 99, {.engine = Engine::vanilla}),
              ElementsAre(32, 96));
}

TEST(Rules, HexenLinesTakeTheirArguments) {
  const auto play = [](int special, std::array<int, 5> args, int tics) {
    doom::Level level = two_rooms("F_001", special, 0);
    level.format = doom::Format::hexen;
    for (doom::Linedef& line : level.linedefs) line.args = args;
    return heights_after(level, tics);
  };
  using testing::ElementsAre;
  EXPECT_THAT(play(12, {0, 16, 150}, 3), ElementsAre(32, 102));
  EXPECT_THAT(play(23, {1, 4, 10}, 5), ElementsAre(34.5, 96));
  EXPECT_THAT(play(62, {1, 32, 105}, 50), ElementsAre(8, 96));
  EXPECT_THAT(play(29, {1, 8}, 99), ElementsAre(64, 64));
  EXPECT_THAT(play(68, {1, 8, 2, 1}, 99), ElementsAre(-16, 96));
  EXPECT_THAT(play(23, {1, 0, 10}, 99), ElementsAre(32, 96));
}

TEST(Rules, TimedDoorsCloseAndOpenByThemselves) {
  doom::Level level = two_rooms("FLOOR0_1", 0);
  level.sectors[0].special = 10;
  level.sectors[1].special = 14;
  const Machinery machinery(level);
  Simulation simulation(machinery);
  simulation.settle();
  simulation.run(1060);
  EXPECT_EQ(simulation.sectors()[0].ceiling, 108);
  simulation.run(9500);
  EXPECT_EQ(simulation.sectors()[1].ceiling, 124);
}

TEST(Rules, EveryMoverHasWordsAndASpeed) {
  for (const Game game : {Game::doom, Game::heretic, Game::strife}) {
    for (int special = 0; special < 0x8000; special += special < 300 ? 1 : 37) {
      const Action action = doom_action(game, special, 1);
      if (!action.moves()) continue;
      EXPECT_GT(action.floor.speed + action.ceiling.speed, 0) << special;
      EXPECT_EQ(trigger_code(action).size(), 2U) << special;
      EXPECT_THAT(describe(action), testing::Not(HasSubstr("not simulated"))) << special;
    }
  }
}

TEST(Triggers, GeneralizedFloorsShareAGoalWhateverTheirSpeedAndActivation) {
  constexpr int up_by_24 = 0x6340;
  doom::Level level = two_rooms("FLOOR4_8", 0);
  const std::array specials{up_by_24, up_by_24 + 3, up_by_24 + 24, up_by_24 + 0x80, up_by_24 + 6};
  for (std::size_t i = 0; i < specials.size(); ++i) {
    level.linedefs[i].special = specials[i];
    level.linedefs[i].tag = 1;
  }
  const Machinery machinery(level);
  EXPECT_EQ(machinery.distinct_triggers().size(), 5);
  const auto groups = machinery.distinct_triggers(Machinery::Likeness::same_goal);
  ASSERT_EQ(groups.size(), 3) << "another height, and one that acts behind its line, stay apart";
  EXPECT_EQ(groups[0].size(), 3);
}

TEST(Definitions, RefuseWhatTheyCannotRead) {
  const auto reading = [](std::string text) {
    return [text = std::move(text)] {
      Definitions read;
      DefinitionReader(read, "x.txt").add_text(Blob::own(text));
    };
  };
  EXPECT_THAT(reading("hello"), ThrowsMessage<InputError>(HasSubstr("x.txt: is not a WAD")));
  EXPECT_THAT(reading("map MAP01 {\n bossaction = Imp, 2\n}"),
              ThrowsMessage<InputError>(HasSubstr("line 2")));
  EXPECT_THAT(reading("\xff\xfem"), ThrowsMessage<InputError>(HasSubstr("UTF-16")));
}

}  // namespace
}  // namespace sectorkit::play::rules_test
