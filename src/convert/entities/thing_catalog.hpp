#pragma once

#include <map>
#include <string>
#include <string_view>

#include "sectorkit/convert_options.hpp"
#include "world/world.hpp"

namespace sectorkit::convert {

/// Which entity each type of thing becomes.
class ThingCatalog {
 public:
  struct Row {
    std::string class_name;  ///< "-" leaves the thing out.
    world::Properties properties;
  };

  /// Reads lines of `GAME TYPE CLASS [KEY=VALUE]...`. Throws InputError, naming the line.
  ThingCatalog(std::string_view text, std::string_view where);

  /// The text of the catalog that a format has by default.
  [[nodiscard]] static std::string built_in(Format format);

  /// The game's own row, or else that of the game "*"; null if there is neither.
  [[nodiscard]] const Row* find(const std::string& game, int type) const;

 private:
  std::map<std::pair<std::string, int>, Row> rows_;
};

/// What a thing is, for people: "player_start", "imp", or failing that "duke_1680".
[[nodiscard]] std::string name_of(const world::Thing& thing, std::string_view game);

}  // namespace sectorkit::convert
