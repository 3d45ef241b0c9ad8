#include <gtest/gtest.h>

#include "check/doom/doom_check.hpp"
#include "risen3d/hall.hpp"

namespace sectorkit::test::check_test {
namespace {

std::vector<check::Finding> findings_of(const doom::Level& level) {
  const auto definitions = std::make_shared<play::Definitions>();
  definitions->texture_heights = texture_heights;
  std::vector<check::Finding> findings =
      check::check_level(play::Machinery(level, play::GameSetup{.definitions = definitions}));
  std::erase_if(findings,
                [](const check::Finding& finding) { return finding.code.starts_with("reject"); });
  return findings;
}

/// The codes that a hall gets once `build` has been at it, with "3d-" left off.
template <class Build>
std::string codes(Build build) {
  Hall hall;
  build(hall);
  std::string list;
  for (const check::Finding& finding : findings_of(hall.level())) {
    EXPECT_TRUE(finding.position) << finding.message;
    list +=
        (list.empty() ? "" : " ") + finding.code.substr(finding.code.starts_with("3d-") ? 3 : 0);
  }
  return list;
}

std::string codes_of(const LineTextures& textures, int special = 0, int tag = 0) {
  return codes([&](Hall& hall) {
    doom::Linedef& line = hall.linedef(hall.fence(textures));
    line.special = special;
    line.tag = tag;
  });
}

void turn(Hall& hall, std::uint32_t line) {
  std::swap(hall.linedef(line).from, hall.linedef(line).to);
}

std::uint32_t add_slab(Hall& hall, const LineTextures& textures = deck) {
  return hall.slab({128, 128}, {256, 256}, 0, textures);
}
constexpr LineTextures upper_deck{"$C00176", "$000A000", "STEP1"};

TEST(Risen3dCheck, SoundLevelsHaveNoFindings) {
  for (const doom::Level& level : {risen3d_sample(), risen3d_field(100)}) {
    for (const check::Finding& finding : findings_of(level)) ADD_FAILURE() << finding.message;
  }
}

TEST(Risen3dCheck, Definitions) {
  EXPECT_EQ(codes_of(step), "");
  for (const LineTextures& textures :
       {LineTextures{"$A0064", "$036B000"}, LineTextures{"$A00064", "-"},
        LineTextures{"$F00064", "$036B000"}, LineTextures{"$036B000", "$A00064"},
        LineTextures{"A00064", "036B000"}, LineTextures{"-", "-", "$A00064"},
        LineTextures{"-", "-", "-", "$A096A16"}}) {
    EXPECT_EQ(codes_of(textures), "malformed") << textures.front_entry;
  }
  EXPECT_EQ(codes([](Hall& hall) { hall.front(0).upper = "$A00064"; }), "malformed");
  EXPECT_EQ(codes([](Hall& hall) {
              hall.fence(step);
              hall.level().things.clear();
            }),
            "no-thing");
  EXPECT_EQ(codes([](Hall& hall) { hall.thing({32, 32}, 15'501); }), "thing-repeated");
  EXPECT_EQ(codes([](Hall& hall) { hall.linedef(hall.fence(step)).flags = 0; }), "not-two-sided");
  EXPECT_EQ(codes_of({"$A00000", "$000A000", "NOSUCH"}), "height-unknown");
  EXPECT_EQ(codes_of({"$A00000", "$036B000", "STEP1"}), "scale-tiles");
  EXPECT_EQ(codes([](Hall& hall) {
              hall.back(hall.fence({"$A00000", "$036B000", "METAL"})).lower = "MIDBARS3";
            }),
            "scale-back");
  EXPECT_EQ(codes_of({"$B00000", "$016A001"}), "middle-height-one");
}

TEST(Risen3dCheck, SpecialsAndTags) {
  for (const int special : {260, 277, 278}) EXPECT_EQ(codes_of(step, special), "");
  for (const int height : {1, 62, 230, 270, 999}) EXPECT_EQ(codes_of(step, height, -2), "");
  EXPECT_EQ(codes_of(step, 0, -2), "waterfall");
  EXPECT_EQ(codes_of(step, 0, -1), "rotation");
  EXPECT_EQ(codes_of({"-", "-"}, 277), "translucency");
}

TEST(Risen3dCheck, Structures) {
  const auto add_step = [](Hall& hall, double depth = 32) {
    return hall.box_3d({128, 128}, {256, 128 + depth}, 0, 0, step);
  };
  EXPECT_EQ(codes(add_step), "");
  EXPECT_EQ(codes([&](Hall& hall) { turn(hall, add_step(hall)); }), "faces-inward");
  EXPECT_EQ(codes([](Hall& hall) {
              hall.box_3d({256, 128}, {128, 160}, 0, 0, step);
            }),
            "faces-inward");
  EXPECT_EQ(codes([&](Hall& hall) { add_step(hall, 48); }), "support-gap");
  EXPECT_EQ(codes([&](Hall& hall) {
              add_step(hall, 64);
              hall.fence(step, 160);
            }),
            "");
  EXPECT_EQ(codes([](Hall& hall) {
              hall.fence(step);
              hall.fence(step, 192);
            }),
            "support-gap");
  EXPECT_EQ(codes([](Hall& hall) {
              hall.box_3d({128, 128}, {256, 256}, 0, 0, {"$A00000", "$036B000", "MIDBARS1"});
            }),
            "");
  EXPECT_EQ(codes([](Hall& hall) {
              hall.fence(step);
              hall.line_3d({256, 130}, {256, 160}, 0, 0, step);
            }),
            "not-closed");
  EXPECT_EQ(codes([](Hall& hall) {
              hall.fence(step);
              hall.fence({"$A00064", "$000A000", "STEP1"}, 129);
            }),
            "misaligned");
}

TEST(Risen3dCheck, Flats) {
  EXPECT_EQ(codes([](Hall& hall) {
              add_slab(hall);
              add_slab(hall, upper_deck);
            }),
            "");
  EXPECT_EQ(codes([](Hall& hall) {
              add_slab(hall);
              hall.level().linedefs.pop_back();
            }),
            "not-closed sector-unclosed sector-unclosed");
  EXPECT_EQ(codes([](Hall& hall) { hall.slab({256, 128}, {128, 256}, 0, deck); }), "faces-inward");
  EXPECT_EQ(codes([](Hall& hall) { hall.set_textures(add_slab(hall), upper_deck); }),
            "flat-uneven");
  EXPECT_EQ(codes([](Hall& hall) { hall.linedef(add_slab(hall) - 1).tag = 9; }),
            "flat-no-control control-unused");
  EXPECT_EQ(codes([](Hall& hall) {
              add_slab(hall);
              hall.level().sectors.back().floor = 256;
            }),
            "light-range");
  EXPECT_EQ(codes([](Hall& hall) {
              add_slab(hall);
              hall.level().sectors.back().light = 160;
            }),
            "flat-scale");
  EXPECT_EQ(codes([](Hall& hall) {
              add_slab(hall);
              add_slab(hall, upper_deck);
              hall.level().sectors[1].light = 96;
            }),
            "stack-differs");
  EXPECT_EQ(codes([](Hall& hall) {
              add_slab(hall);
              hall.slab({192, 64}, {224, 320}, 0, upper_deck);
            }),
            "stack-outline");
  EXPECT_EQ(codes([](Hall& hall) {
              const std::uint32_t low = add_slab(hall);
              const std::uint32_t high = add_slab(hall, upper_deck);
              hall.linedef(high).from = hall.linedef(low).from;
              hall.linedef(high).to = hall.linedef(low).to;
            }),
            "merged-vertices");
}

TEST(Risen3dCheck, OnlyFlatsThatOverlapNeedSectorsOfTheirOwn) {
  const auto second = [](double x, bool has_own_sector) {
    return codes([=](Hall& hall) {
      SectorId sector = hall.back(add_slab(hall)).sector;
      if (has_own_sector) {
        sector = hall.sector();
        hall.level().sectors[sector] = hall.level().sectors[1];
      }
      hall.box_3d({x, 128}, {x + 128, 256}, 0, sector, upper_deck);
    });
  };
  for (const bool has_own_sector : {false, true}) {
    EXPECT_EQ(second(128, has_own_sector), "flats-share-sector");
    EXPECT_EQ(second(256, has_own_sector), "");
  }
}

TEST(Risen3dCheck, LitLines) {
  const auto lit = [](Spot from, Spot to, std::string_view entry = "$096A160", SectorId front = 1,
                      bool is_stacked = false) {
    return codes([=](Hall& hall) {
      add_slab(hall);
      if (is_stacked) add_slab(hall, upper_deck);
      hall.front(hall.line_3d(from, to, front, 0, {"METAL", "-", "METAL"})).middle = entry;
    });
  };
  EXPECT_EQ(lit({256, 128}, {128, 128}), "");
  EXPECT_EQ(lit({256, 128}, {129, 128}), "lit-not-superimposed");
  EXPECT_EQ(lit({128, 128}, {256, 128}), "lit-not-superimposed");
  EXPECT_EQ(lit({256, 128}, {128, 128}, "$096A160", 0), "lit-not-superimposed");
  EXPECT_EQ(lit({256, 128}, {128, 128}, "$096A256"), "light-range");
  EXPECT_EQ(lit({256, 128}, {128, 128}, "$096A160", 1, true), "lit-flat-pair");
}

TEST(Risen3dCheck, Things) {
  EXPECT_EQ(codes([](Hall& hall) {
              hall.fence(step);
              hall.thing({192, 128}, 14);
            }),
            "");
  EXPECT_EQ(codes([](Hall& hall) {
              hall.fence(step);
              hall.thing({192, 129}, 2014);
            }),
            "thing-off-line");
  EXPECT_EQ(codes([](Hall& hall) {
              add_slab(hall);
              hall.thing({192, 128}, 14);
            }),
            "teleport-line");
  EXPECT_EQ(codes([](Hall& hall) {
              add_slab(hall, step);
              hall.thing({192, 192}, 2014);
            }),
            "thing-no-line");
  EXPECT_EQ(codes([](Hall& hall) {
              add_slab(hall);
              add_slab(hall, upper_deck);
              hall.thing({192, 128}, 2014);
            }),
            "thing-ambiguous");
}

TEST(Risen3dCheck, Ladders) {
  EXPECT_EQ(codes_of(ladder), "");
  EXPECT_EQ(codes_of({"$E00000", "$000A128", "-", "MIDBARS3"}), "ladder-letter");
  EXPECT_EQ(codes_of({"$E00000", "$000E300", "-", "MIDBARS3"}), "ladder-passes-through");
  EXPECT_EQ(codes([](Hall& hall) { hall.back(hall.fence(ladder)).middle = "METAL"; }),
            "ladder-texture");
  EXPECT_EQ(codes([](Hall& hall) {
              hall.linedef(hall.fence(ladder)).flags |= doom::Linedef::lower_unpegged;
            }),
            "ladder-unpegged");
  EXPECT_EQ(codes([](Hall& hall) {
              hall.set_textures(hall.line_between(0, hall.island(0, {64, 64}, {96, 96})), ladder);
            }),
            "ladder-sectors");
  EXPECT_EQ(codes([](Hall& hall) {
              add_slab(hall);
              hall.fence(ladder);
            }),
            "");
  EXPECT_EQ(codes([](Hall& hall) {
              add_slab(hall);
              hall.fence(ladder, 200);
            }),
            "ladder-passes-through");
}

TEST(Risen3dCheck, Lifts) {
  const auto with_linked = [](int count) {
    return codes([=](Hall& hall) {
      const SectorId main = hall.front(hall.lift()).sector;
      for (int i = 1; i < count; ++i)
        hall.box_3d({64.0 * i, 300}, {64.0 * i + 16, 316}, main, hall.sector(), step);
    });
  };
  EXPECT_EQ(with_linked(5), "");
  EXPECT_EQ(with_linked(6), "lift-linked");
  EXPECT_EQ(codes([](Hall& hall) {
              const SectorId main = hall.front(hall.lift()).sector;
              hall.box_3d({300, 300}, {316, 316}, 0, main, step);
            }),
            "lift-front lift-front lift-front lift-front");
  EXPECT_EQ(codes([](Hall& hall) { hall.linedef(hall.lift() + 5).special = 238; }), "lift-special");
  EXPECT_TRUE(codes([](Hall& hall) {
                hall.set_textures(hall.lift(), {"-", "-", "STEP1"});
              }).starts_with("lift-line"));
}

}  // namespace
}  // namespace sectorkit::test::check_test
