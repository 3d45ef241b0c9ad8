#pragma once

#include <map>
#include <optional>

#include "archive/stack.hpp"
#include "jedi/bitmap.hpp"
#include "jedi/level.hpp"
#include "world/world.hpp"

namespace sectorkit::jedi {

/// Adds each of a level's textures to a world's when it is first used.
class Textures {
 public:
  Textures(const Level& level, const archive::Stack& stack, world::World& world);

  /// The place in the world's textures of one of the level's, or of -1.
  [[nodiscard]] std::uint32_t find(int number);

  /// The picture of an FME or WAX file. It has no texture if the file is missing or damaged.
  [[nodiscard]] world::Billboard billboard(const std::string& file);

 private:
  [[nodiscard]] world::Texture load(const std::string& file);
  void paint(world::Texture& texture, const Bitmap& bitmap);

  const Level& level_;
  const archive::Stack& stack_;
  world::World& world_;
  std::optional<image::Palette> palette_;
  /// Each level has a palette of its own, but most pictures look the same in all. Those that look
  /// otherwise than in this one get their palette's name added to theirs.
  std::optional<image::Palette> usual_palette_;
  std::vector<std::uint32_t> by_number_;
  std::map<std::string, std::uint32_t> by_file_;
  std::map<std::string, world::Billboard> billboards_;
  bool told_of_palette_ = false;
};

}  // namespace sectorkit::jedi
