#pragma once

#include <map>
#include <optional>

#include "archive/stack.hpp"
#include "jedi/level.hpp"
#include "world/world.hpp"

namespace sectorkit::jedi {

/// Adds each of a level's textures to a world's when it is first used.
class Textures {
 public:
  Textures(const Level& level, const archive::Stack& stack, world::World& world);

  /// The place in the world's textures of one of the level's, or of -1.
  [[nodiscard]] std::uint32_t find(int number);

 private:
  [[nodiscard]] world::Texture load(const std::string& file);

  const Level& level_;
  const archive::Stack& stack_;
  world::World& world_;
  std::optional<image::Palette> palette_;
  /// Each level has a palette of its own, but most pictures look the same in all. Those that look
  /// otherwise than in this one get their palette's name added to theirs.
  std::optional<image::Palette> usual_palette_;
  std::vector<std::uint32_t> by_number_;
  std::map<std::string, std::uint32_t> by_file_;
  bool told_of_palette_ = false;
};

}  // namespace sectorkit::jedi
