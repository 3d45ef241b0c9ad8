#include "doom/assets/composition.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::doom {
namespace {

using image::Colour;
using image::Picture;
using Patch = TextureDefinition::Patch;

/// For a texture and all of its patches together: three pictures of the largest size.
constexpr std::int64_t max_pixels =
    std::int64_t{3} * image::max_picture_side * image::max_picture_side;

Picture oriented(Picture picture, const Patch& patch) {
  if (!patch.flips_x && !patch.flips_y && patch.quarter_turns == 0) return picture;
  // Each turn is two flips, or one flip and a change of axes.
  const bool swaps = patch.quarter_turns % 2 == 1;
  const bool flips_x = patch.flips_x != (patch.quarter_turns >= 2);
  const bool flips_y = patch.flips_y != (patch.quarter_turns == 1 || patch.quarter_turns == 2);
  Picture result(swaps ? picture.height : picture.width, swaps ? picture.width : picture.height);
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      (swaps ? result.at(y, x) : result.at(x, y)) =
          picture.at(flips_x ? picture.width - 1 - x : x, flips_y ? picture.height - 1 - y : y);
    }
  }
  return result;
}

Colour over(Colour below, Colour above, double opacity) {
  if (below.alpha == 0 || (above.alpha == 255 && opacity == 1)) return above;
  const auto mix = [share = opacity * above.alpha / 255](std::uint8_t from, std::uint8_t to) {
    return static_cast<std::uint8_t>(std::lround(from + (to - from) * share));
  };
  return {mix(below.red, above.red), mix(below.green, above.green), mix(below.blue, above.blue),
          std::max(below.alpha, above.alpha)};
}

void paste(Picture& canvas, const Picture& picture, const Patch& patch) {
  const int right = std::min(picture.width, canvas.width - patch.x);
  const int bottom = std::min(picture.height, canvas.height - patch.y);
  for (int y = std::max(0, -patch.y); y < bottom; ++y) {
    for (int x = std::max(0, -patch.x); x < right; ++x) {
      Colour& pixel = canvas.at(patch.x + x, patch.y + y);
      if (picture.at(x, y).alpha != 0) pixel = over(pixel, picture.at(x, y), patch.opacity);
    }
  }
}

class Painter {
 public:
  explicit Painter(const image::Palette* palette) : palette_(palette) {}

  Picture draw(const Composition& part) {
    if (part.lump) {
      const PictureLump lump = picture_in(*part.lump);
      spend(lump.size(), lump.where);
      return lump.read(palette_);
    }
    const std::string name = printable(part.name);
    if (!part.definition) throw InputError("patch " + name, "is missing");
    const TextureDefinition& definition = *part.definition;
    image::check_picture_size(definition.width, definition.height, name);
    spend({definition.width, definition.height}, name);
    Picture canvas(definition.width, definition.height);
    for (std::size_t i = 0; i < part.patches.size(); ++i) {
      const Patch& patch = definition.patches[i];
      Picture picture = draw(part.patches[i]);
      canvas.is_cut_short |= picture.is_cut_short;
      paste(canvas, oriented(std::move(picture), patch), patch);
    }
    return canvas;
  }

 private:
  void spend(std::array<int, 2> size, std::string_view where) {
    pixels_ += std::int64_t{size[0]} * size[1];
    if (pixels_ > max_pixels) {
      throw InputError(where, "takes its texture past the limit of 200 million pixels of patches");
    }
  }

  const image::Palette* palette_;
  std::int64_t pixels_ = 0;
};

}  // namespace

Picture Composition::draw(const image::Palette* palette) const {
  return Painter(palette).draw(*this);
}

bool is_in(const archive::Resource& resource, std::string_view folder) {
  return same_name(std::string_view(resource.path).substr(0, folder.size()), folder);
}

PictureLump picture_in(const archive::Resource& resource) {
  return {resource.read(), resource.where(), is_in(resource, "flats/")};
}

}  // namespace sectorkit::doom
