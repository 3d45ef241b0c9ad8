#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/support/console.hpp"
#include "doom/assets/textures.hpp"
#include "play/specials/machinery.hpp"

namespace sectorkit::cli {

/// The question of `inspect --at`.
struct PlaceQuestion {
  std::optional<std::string> at;  ///< "X,Y".
  double radius = 16;             ///< Of whoever stands there.
};

/// Describes what is solid at a place and where one can stand, as text and in a JSON object.
/// Throws InputError if the place is no place, or in the void.
void describe_place(const play::Machinery& machinery, const doom::TextureSet& textures,
                    const PlaceQuestion& question, std::vector<std::string>& lines, Json& json);

}  // namespace sectorkit::cli
