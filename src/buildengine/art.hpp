#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "archive/stack.hpp"
#include "image/picture.hpp"

namespace sectorkit::buildengine {

struct Tile {
  int width = 64;
  int height = 64;
  int x_offset = 0;  ///< Of a sprite's origin from the picture's centre.
  int y_offset = 0;
  Blob pixels;  ///< Palette indices, column by column from the top. Empty if the tile is missing.
};

/// Index 255 becomes a hole, as do the pixels that a tile lacks.
[[nodiscard]] image::Picture draw_tile(const Tile& tile, const image::Palette& palette);

/// A game's tiles and palette.
class Art {
 public:
  Art() = default;
  /// From the stack's ART files, and its BLOOD.PAL or PALETTE.DAT. Any of them may be absent.
  explicit Art(const archive::Stack& stack);

  /// Adds the tiles of an ART file. Those that are not empty replace earlier ones.
  void add_tiles(const Blob& file, const std::string& where);

  /// A missing tile has the size of the commonest ones.
  [[nodiscard]] Tile tile(int number) const;
  [[nodiscard]] bool has_tiles() const { return !tiles_.empty(); }
  [[nodiscard]] const std::optional<image::Palette>& palette() const { return palette_; }
  /// One for each of the stack's files that is damaged.
  [[nodiscard]] const std::vector<std::string>& notices() const { return notices_; }

 private:
  std::map<int, Tile> tiles_;
  std::optional<image::Palette> palette_;
  std::vector<std::string> notices_;
};

}  // namespace sectorkit::buildengine
