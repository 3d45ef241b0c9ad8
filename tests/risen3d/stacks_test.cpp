// The searches that go by stacks, against ones that try every line.

#include <gtest/gtest.h>

#include <random>
#include <set>

#include "check/doom/doom_check.hpp"
#include "risen3d/hall.hpp"

namespace sectorkit::test::stacks_test {
namespace {

using namespace risen3d;

constexpr std::string_view bases[] = {"$A00000", "$A00040", "$A00080", "$A00120"};
constexpr std::string_view deck_bases[] = {"$C00000", "$C00040", "$C00080", "$C00120"};

/// Lines and slabs on a few places, some of them a little off, and some with shared vertices or
/// control sectors.
doom::Level heap(std::uint32_t seed) {
  std::mt19937 random(seed);
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  const auto spot = [&] {
    return Spot{128.0 + 64 * below(2) + (below(8) == 0 ? 3 : 0), 128.0 + 64 * below(2)};
  };
  Hall hall;
  const SectorId spare = hall.sector(0, 256);
  for (int i = 0; i < 24; ++i) {
    const Spot from = spot();
    const Spot to = spot();
    if (from.point() == to.point()) continue;
    const SectorId back = random() % 8 == 0 ? spare : Hall::id;
    const LineTextures textures{bases[random() % 4], "$016A000", "STEP1"};
    if (random() % 2 == 0) {
      hall.line_3d(from, to, Hall::id, back, textures);
    } else {
      hall.set_textures(hall.line(from, to, Hall::id, back), textures);
    }
  }
  SectorId inside = no_index;
  for (int i = 0; i < 6; ++i) {
    const Spot low = spot();
    const Spot high{low.x + 64, low.y + 80};
    const LineTextures textures{deck_bases[random() % 4], "$016A000", "STEP1"};
    if (inside != no_index && random() % 3 == 0) {
      hall.box_3d(low, high, Hall::id, inside, textures);
    } else {
      inside = hall.back(hall.slab(low, high, Hall::id, textures)).sector;
    }
  }
  return hall.finish();
}

using Linedefs = std::set<std::uint32_t>;

Linedefs found_by_check(const doom::Level& level, std::string_view code,
                        std::string_view words = "") {
  Linedefs linedefs;
  for (const check::Finding& finding : check::check_level(play::Machinery(level))) {
    if (finding.code == code && finding.message.find(words) != std::string::npos) {
      linedefs.insert(finding.line.value());
    }
  }
  return linedefs;
}

bool is_near(Vec3 a, Vec3 b) { return length(a - b) <= 4; }

/// The rule about ends that a line breaks with any line before it.
std::string_view broken_rule(const Model& model, const Line& line) {
  const auto any_before = [&](const auto& test) {
    return std::any_of(model.lines.data(), &line, test);
  };
  const auto is_peer = [&](const Line& other) {
    return &other != &line && other.lower.bottom == line.lower.bottom;
  };
  if (length(line.ends[1] - line.ends[0]) > 8 && any_before([&](const Line& other) {
        return !is_peer(other) && !std::ranges::is_permutation(other.ends, line.ends) &&
               std::ranges::is_permutation(other.ends, line.ends, is_near);
      })) {
    return "3d-misaligned";
  }
  for (const Vec3 end : line.ends) {
    const bool is_joined = std::ranges::any_of(model.lines, [&](const Line& other) {
      return is_peer(other) && distance_to(other.ends, end) < 1e-3;
    });
    if (!is_joined && model.controls[line.back] == no_index && any_before([&](const Line& other) {
          return is_peer(other) && std::abs(dot(line.facing(), other.facing())) < 0.99 &&
                 (is_near(other.ends[0], end) || is_near(other.ends[1], end));
        })) {
      return "3d-not-closed";
    }
  }
  const doom::Linedef& stored = model.level->linedefs[line.linedef];
  const bool is_merged = any_before([&](const Line& other) {
    const doom::Linedef& twin = model.level->linedefs[other.linedef];
    return std::minmax(twin.from, twin.to) == std::minmax(stored.from, stored.to) &&
           std::minmax(other.front, other.back) != std::minmax(line.front, line.back);
  });
  return is_merged ? "3d-merged-vertices" : "";
}

TEST(Risen3dStacks, RulesAboutEndsFindWhatAllPairsDo) {
  std::map<std::string_view, std::size_t> totals;
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    const Scene scene(heap(seed));
    std::map<std::string_view, Linedefs> expected;
    for (const Line& line : scene.model.lines) {
      expected[broken_rule(scene.model, line)].insert(line.linedef);
    }
    for (const std::string_view code : {"3d-misaligned", "3d-not-closed", "3d-merged-vertices"}) {
      ASSERT_EQ(found_by_check(scene.level, code, code == "3d-not-closed" ? "just short" : ""),
                expected[code])
          << code << ", seed " << seed;
      totals[code] += expected[code].size();
    }
  }
  for (const auto& [code, total] : totals) EXPECT_GT(total, 5) << code;
}

TEST(Risen3dStacks, FlatsThatShareAControlAreThoseThatAllPairsFind) {
  std::size_t total = 0;
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    const Scene scene(heap(seed));
    const std::vector<Flat>& flats = scene.model.flats;
    Linedefs expected;
    for (const Flat& flat : flats) {
      for (const Flat& other : std::span(flats.data(), &flat)) {
        for (const Outline piece : flat.pieces) {
          const auto overlaps = [&](Outline second) { return overlap(piece, second); };
          if (other.style.sector == flat.style.sector &&
              std::ranges::any_of(other.pieces, overlaps)) {
            expected.insert(flat.linedef);
          }
        }
      }
    }
    ASSERT_EQ(found_by_check(scene.level, "3d-flats-share-sector"), expected) << "seed " << seed;
    total += expected.size();
  }
  EXPECT_GT(total, 5);
}

TEST(Risen3dStacks, QueriesFindWhatAScanDoes) {
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    const Scene scene(heap(seed));
    const Model& model = scene.model;
    std::mt19937 random(seed);
    for (int i = 0; i < 30; ++i) {
      const Vec3 place{100.25 + static_cast<int>(random() % 160),
                       100.25 + static_cast<int>(random() % 160)};
      std::vector<const Line*> lines;
      for (const Line& line : model.lines) {
        if (distance_to(line.ends, place) <= 20) lines.push_back(&line);
      }
      ASSERT_EQ(model.lines_near(place, 20), lines) << "seed " << seed;

      std::vector<std::uint32_t> flats;
      const auto holds = [&](Outline piece) { return clearance(piece, place) <= 0; };
      for (std::uint32_t k = 0; k < model.flats.size(); ++k) {
        if (std::ranges::any_of(model.flats[k].pieces, holds)) flats.push_back(k);
      }
      ASSERT_EQ(model.flats_at(place), flats) << "seed " << seed;

      for (const Footing& footing : scene.collision.footings({.at = place})) {
        double ceiling = 256;
        for (const Span& span : scene.collision.spans_at(place, player_radius - 1.0 / 1024)) {
          if (span.top > footing.height) ceiling = std::min(ceiling, span.bottom);
        }
        ASSERT_EQ(footing.headroom, ceiling - footing.height) << "seed " << seed;
      }
    }
  }
}

TEST(Risen3dStacks, EachLayerOfAStackHasItsOwnGap) {
  Hall hall;
  Linedefs first_lines;
  for (const std::string_view base : bases) {
    // Slanted, so that rounding puts a line a hair behind its double.
    const LineTextures textures{base, "$008A000", "STEP1"};
    first_lines.insert(hall.line_3d({100, 100}, {231, 117}, Hall::id, Hall::id, textures));
    hall.line_3d({100, 100}, {231, 117}, Hall::id, Hall::id, textures);
    hall.line_3d({231, 197}, {100, 180}, Hall::id, Hall::id, textures);
  }
  EXPECT_EQ(found_by_check(hall.level(), "3d-support-gap"), first_lines);
}

}  // namespace
}  // namespace sectorkit::test::stacks_test
