#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "doom/map/level.hpp"
#include "play/rules/definitions.hpp"
#include "play/specials/action.hpp"

namespace sectorkit::play {

/// What the user has told us. Whatever is left open is detected for each level.
struct GameSetup {
  std::optional<Game> game;
  std::optional<Engine> engine;
  std::shared_ptr<const Definitions> definitions = std::make_shared<Definitions>();

  /// The words that `choose` takes: the games, then the engine families.
  [[nodiscard]] static std::vector<std::string> words();
  [[nodiscard]] static bool is_engine(std::string_view word);
  /// Sets the game or the engine that a word names. Throws InputError for any other word.
  void choose(std::string_view word);
  /// Sets the engine by a COMPLVL word or a port's -complevel. Throws InputError for any other.
  void choose_complevel(std::string_view word);
};

/// The game and the engine family whose rules one level follows.
struct Rules {
  Game game = Game::doom;
  /// The oldest family that plays the level as it was meant.
  Engine engine = Engine::vanilla;
  /// The oldest that may load it, and ignore what it does not know. Detection never raises this.
  Engine oldest_engine = Engine::vanilla;
  bool is_engine_stated = false;  ///< By the user or by a COMPLVL lump.
  /// Another game that the level may be for, when nothing in it tells.
  std::optional<Game> rival;
  bool is_risen3d = false;
  std::string game_evidence;    ///< As in "by its flats".
  std::string engine_evidence;  ///< As in "linedef 12 has special 242".
  std::shared_ptr<const Definitions> definitions;

  /// As in "Doom (by its flats), Boom engine (linedef 12 has special 242)".
  [[nodiscard]] std::string describe() const;
};

[[nodiscard]] Rules detect_rules(const doom::Level& level, const GameSetup& setup = {});

/// What a linedef does; Kind::none if nothing.
[[nodiscard]] Action action_of(const doom::Level& level, const Rules& rules,
                               const doom::Linedef& line);

}  // namespace sectorkit::play
