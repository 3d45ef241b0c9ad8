#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "archive/stack.hpp"
#include "doom/assets/pictures.hpp"
#include "doom/texture_list.hpp"

namespace sectorkit::doom {

/// A picture that is found and not yet drawn: a lump, or a definition with one of these for each
/// of its patches. With neither, it is missing. It keeps all that it needs alive.
struct Composition {
  std::string name;
  std::optional<archive::Resource> lump;
  std::shared_ptr<const TextureDefinition> definition;
  std::vector<Composition> patches;

  /// Throws InputError if a part is missing or damaged, or all are absurdly large together.
  [[nodiscard]] image::Picture draw(const image::Palette* palette) const;
};

/// Whether a resource is in a folder, such as "flats/", or between the markers that stand for it.
[[nodiscard]] bool is_in(const archive::Resource& resource, std::string_view folder);

[[nodiscard]] PictureLump picture_in(const archive::Resource& resource);

}  // namespace sectorkit::doom
