#include "levels/doom_levels.hpp"

#include <mutex>
#include <optional>

#include "base/error.hpp"
#include "base/text.hpp"
#include "doom/level_file.hpp"
#include "levels/doom_play.hpp"
#include "levels/game_setup.hpp"
#include "movers/simulation.hpp"
#include "risen3d/to_world.hpp"

namespace sectorkit::levels {
namespace {

/// What the levels of a stack share. It is read when the first of them is loaded.
class Game {
 public:
  explicit Game(const archive::Stack& stack) : stack_(stack) {}

  world::World load(const doom::LevelLumps& lumps, const LoadOptions& options) {
    prepare();
    movers::GameSetup setup = setup_;
    for (const std::string& word : options.game) setup.choose(word);
    doom::Level level = doom::read_level(lumps);
    const movers::Rules rules = detect_rules(level, setup);
    const std::vector<doom::Sector> stored = level.sectors;
    if (!options.fire.empty()) {
      const movers::Machinery at_start(level, rules);
      movers::Simulation simulation(at_start);
      simulation.play(options.fire);
      level = simulation.snapshot();
    }
    const movers::Machinery machinery(level, rules);
    const risen3d::Model structures =
        risen3d::read_model(machinery, risen3d::lookup_in(*textures_), stored);
    world::World world = ground_to_world(structures, *textures_);
    world.game = to_lower(name_of(rules.game));
    add_play(world, machinery, structures);
    add_structures(world, structures, *textures_);
    for (const doom::Flaw& flaw : level.flaws) world.notices.push_back(flaw.message);
    for (const std::string& notice : textures_->notices()) world.notices.push_back(notice);
    return world;
  }

 private:
  void prepare() {
    const std::scoped_lock lock(mutex_);
    if (textures_) return;
    setup_ = game_setup(stack_);
    textures_.emplace(stack_);
  }

  const archive::Stack& stack_;
  std::mutex mutex_;
  movers::GameSetup setup_;
  std::optional<doom::TextureSet> textures_;
};

std::string format_of(const doom::LevelLumps& lumps) {
  return lumps.has("TEXTMAP") ? "UDMF" : lumps.has("BEHAVIOR") ? "Hexen" : "Doom";
}

}  // namespace

std::vector<Entry> doom_levels(const archive::Stack& stack) {
  const auto game = std::make_shared<Game>(stack);
  std::vector<Entry> entries;
  for (const archive::Stack::File& file : stack.files()) {
    if (!holds_doom_data(file)) continue;
    const doom::LevelFile levels(file.bytes, file.where);
    for (const auto& lost : levels.lost_levels()) {
      entries.push_back({lost.first, "damaged", lost.second,
                         [cause = lost.second](const LoadOptions&) -> world::World {
                           throw InputError("damaged input", cause);
                         }});
    }
    for (const doom::LevelLumps& lumps : levels.levels()) {
      Entry entry{lumps.name, format_of(lumps), lumps.where};
      entry.load = [game, lumps](const LoadOptions& options) { return game->load(lumps, options); };
      entry.size = lumps.data("LINEDEFS").size() + lumps.data("TEXTMAP").size();
      entries.push_back(std::move(entry));
    }
  }
  return entries;
}

}  // namespace sectorkit::levels
