#pragma once

#include <array>
#include <string>

#include "image/picture.hpp"

namespace sectorkit::doom {

/// A lump that holds one picture: a PNG, a flat or a patch. Its functions throw InputError.
struct PictureLump {
  Blob data;
  std::string where;
  bool is_flat = false;  ///< What it is if it is no PNG.

  [[nodiscard]] std::array<int, 2> size() const;
  /// The texel of a sprite that is at its thing's foot.
  [[nodiscard]] std::array<int, 2> origin() const;
  /// Whether the lump ends before the picture does. `read` draws what there is.
  [[nodiscard]] bool is_cut_short() const;
  /// `palette` is null where the files have none, which only a PNG can do without.
  [[nodiscard]] image::Picture read(const image::Palette* palette) const;
};

}  // namespace sectorkit::doom
