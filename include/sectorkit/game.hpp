#pragma once

#include <cstdint>
#include <string_view>

namespace sectorkit::play {

enum class Game : std::uint8_t { doom, heretic, hexen, strife };

/// Each family plays the levels of those before it. `vanilla` is a game's original executable, and
/// `zdoom` stands for Eternity too.
enum class Engine : std::uint8_t { vanilla, boom, mbf, mbf21, zdoom };

[[nodiscard]] constexpr std::string_view name_of(Game game) {
  constexpr std::string_view names[] = {"Doom", "Heretic", "Hexen", "Strife"};
  return names[static_cast<int>(game)];
}

[[nodiscard]] constexpr std::string_view name_of(Engine engine) {
  constexpr std::string_view names[] = {"vanilla", "Boom", "MBF", "MBF21", "ZDoom"};
  return names[static_cast<int>(engine)];
}

}  // namespace sectorkit::play
