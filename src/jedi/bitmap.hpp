#pragma once

#include <string>
#include <vector>

#include "image/picture.hpp"
#include "sectorkit/blob.hpp"

namespace sectorkit::jedi {

/// A BM file: plain, compressed in either way, or animated, in which case its first frame counts.
class Bitmap {
 public:
  /// Reads the header alone. Throws InputError if that is damaged.
  Bitmap(Blob file, std::string where);

  /// The cell of a sprite that starts at `offset` in its file. Throws InputError likewise.
  [[nodiscard]] static Bitmap of_cell(const Blob& file, std::size_t offset, std::string where);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }

  /// Throws InputError if the pixels are damaged.
  [[nodiscard]] image::Picture draw(const image::Palette& palette) const;

 private:
  Bitmap() = default;

  /// Palette indices, column by column from the bottom.
  [[nodiscard]] std::vector<std::uint8_t> indices() const;

  Blob file_;
  std::string where_;
  int width_ = 0;
  int height_ = 0;
  bool has_holes_ = false;
  int compression_ = 0;
  std::size_t pixels_start_ = 0;
  std::size_t columns_start_ = 0;  ///< Of the table that says where each packed column is.
  std::size_t code_start_ = 0;     ///< What that table counts from.
};

}  // namespace sectorkit::jedi
