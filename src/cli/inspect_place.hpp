#pragma once

#include <optional>
#include <string>
#include <vector>

#include "archive/stack.hpp"
#include "cli/console.hpp"
#include "movers/machinery.hpp"

namespace sectorkit::cli {

/// The question of `inspect --at`.
struct PlaceQuestion {
  std::optional<std::string> at;  ///< "X,Y".
  double radius = 16;             ///< Of whoever stands there.
};

/// Describes what is solid at a place and where one can stand, as text and in a JSON object.
/// `files` has the textures. Throws InputError if the place is no place, or in the void.
void describe_place(const movers::Machinery& machinery, const archive::Stack& files,
                    const PlaceQuestion& question, std::vector<std::string>& lines, Json& json);

}  // namespace sectorkit::cli
