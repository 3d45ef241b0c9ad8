#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "jedi/level.hpp"

namespace sectorkit::jedi {

/// Names are in capitals.
struct Object {
  std::string kind;  ///< "SPIRIT", "SPRITE", "FRAME", "3D", "SOUND" or "SAFE".
  Vertex at;
  double altitude = 0;
  double yaw = 0;     ///< Degrees clockwise from +z.
  std::string logic;  ///< The first that it has, such as "PLAYER" or "ITEM SHIELD".
  bool is_player = false;
  std::string file;  ///< Its picture, model or sound, as in "STORMFIN.WAX". May be empty.
};

/// Reads the `.O` file that goes with a level.
[[nodiscard]] std::vector<Object> read_objects(std::string_view text, const std::string& where);

}  // namespace sectorkit::jedi
