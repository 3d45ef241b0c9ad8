// Replays what real engines did. recordings/README.md describes the files.

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <fstream>
#include <sstream>

#include "play/simulation/simulation.hpp"
#include "support/files.hpp"

namespace sectorkit::play::engine_test {
namespace {

constexpr std::array<std::string_view, 4> flats{"FLOOR0_1", "FLAT5", "NUKAGE1", "CEIL3_5"};

class Replay {
 public:
  explicit Replay(Engine engine) : setup_{Game::doom, engine, definitions_} {}

  /// Returns the number of cases.
  int run(const std::string& name) {
    std::ifstream file(test::project_file("tests/play/recordings/" + name));
    int cases = 0;
    for (std::string text; std::getline(file, text);) {
      std::istringstream words(text);
      std::string kind;
      words >> kind;
      if (kind == "case" || kind == "arena") compare();
      if (kind == "texture") add_texture(words);
      if (kind == "arena") arena_ = {};
      if (kind == "sector") add_sector(words);
      if (kind == "line") add_line(words);
      if (kind == "is" || kind == "floor" || kind == "ceiling") expect(kind, words);
      if (kind == "case") {
        case_ = text;
        play(words);
        ++cases;
      }
    }
    compare();
    return cases;
  }

 private:
  void add_texture(std::istream& words) {
    std::string name;
    words >> name;
    words >> definitions_->texture_heights[name];
    if (definitions_->texture_heights.size() == 1)
      definitions_->first_texture_height = definitions_->texture_heights[name];
  }

  void add_sector(std::istream& words) {
    doom::Sector sector;
    std::size_t floor_flat = 0;
    std::size_t ceiling_flat = 0;
    words >> sector.floor >> sector.ceiling >> floor_flat >> ceiling_flat >> sector.special >>
        sector.light >> sector.tag;
    sector.floor_flat = flats.at(floor_flat);
    sector.ceiling_flat = flats.at(ceiling_flat);
    arena_.sectors.push_back(sector);
  }

  static doom::Linedef& join(doom::Level& level, int front, int back, std::string_view texture) {
    const auto side = [&](int sector) {
      if (sector < 0) return no_index;
      level.sidedefs.push_back(
          {.sector = static_cast<std::uint32_t>(sector), .upper = texture, .lower = texture});
      return size32(level.sidedefs) - 1;
    };
    level.linedefs.push_back(
        {.front = side(front), .back = side(back), .flags = doom::Linedef::two_sided});
    return level.linedefs.back();
  }

  void add_line(std::istream& words) {
    int front = 0;
    int back = 0;
    bool is_flagged = false;
    words >> front >> back >> is_flagged >> names_.emplace_back();
    doom::Linedef& line = join(arena_, front, back, names_.back());
    if (!is_flagged) line.flags = 0;
  }

  void play(std::istream& words) {
    doom::Level level = arena_;
    int end = 0;
    words >> end;
    std::vector<std::pair<int, int>> schedule;
    for (int tic = 0, special = 0, tag = 0, back = 0; words >> tic >> special >> tag >> back;) {
      schedule.emplace_back(tic, level.linedefs.size());
      doom::Linedef& line = join(level, 0, back, "-");
      line.special = special;
      line.tag = tag;
    }
    // In one tic, engines run all players' hands before any player's feet.
    const Machinery machinery(level, setup_);
    std::ranges::stable_sort(schedule, {}, [&](const std::pair<int, int>& entry) {
      return std::pair(entry.first, machinery.expect_trigger(entry.second).action.activation ==
                                        Activation::walk);
    });
    Simulation simulation(machinery, Simulation::Toss::up);
    expected_ = simulation.sectors();
    for (const auto& [tic, line] : schedule) {
      simulation.run(tic - static_cast<int>(simulation.tic()));
      simulation.fire(machinery.expect_trigger(line));
    }
    simulation.run(end - static_cast<int>(simulation.tic()));
    actual_ = simulation.sectors();
  }

  void expect(const std::string& kind, std::istream& words) {
    std::size_t sector = 0;
    words >> sector;
    SectorState& state = expected_.at(sector);
    if (kind == "is") {
      std::size_t flat = 0;
      words >> state.floor >> state.ceiling >> flat >> state.special >> state.light;
      state.floor_flat = flats.at(flat);
      return;
    }
    double height = 0;
    words >> height;
    EXPECT_EQ(actual_[sector].height(kind == "floor" ? Plane::floor : Plane::ceiling), height)
        << kind << " of sector " << sector << " in " << case_;
  }

  /// A savegame holds every sector, with heights rounded down.
  void compare() {
    const auto saved = [](const SectorState& state) {
      return std::tuple(std::floor(state.floor), std::floor(state.ceiling),
                        std::string(state.floor_flat), state.special, state.light);
    };
    for (std::size_t i = 0; i < actual_.size() && setup_.engine == Engine::vanilla; ++i) {
      EXPECT_EQ(saved(actual_[i]), saved(expected_[i])) << "sector " << i << " in " << case_;
    }
    actual_.clear();
  }

  std::shared_ptr<Definitions> definitions_ = std::make_shared<Definitions>();
  GameSetup setup_;
  doom::Level arena_;
  std::deque<std::string> names_;
  std::string case_;
  std::vector<SectorState> expected_;
  std::vector<SectorState> actual_;
};

TEST(Engines, SimulationMatchesChocolateDoom) {
  EXPECT_GT(Replay(Engine::vanilla).run("chocolate-doom.txt"), 70);
}

TEST(Engines, TutorialExamplesPlayAsInChocolateDoom) {
  EXPECT_EQ(Replay(Engine::vanilla).run("lesson.txt"), 20);
}

TEST(Engines, SimulationMatchesBoomInDsdaDoom) {
  EXPECT_GT(Replay(Engine::boom).run("dsda-doom.txt"), 100);
}

}  // namespace
}  // namespace sectorkit::play::engine_test
