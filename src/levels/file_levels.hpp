#pragma once

#include "levels/catalog.hpp"

/// The engines that keep each level in a file of its own.
namespace sectorkit::levels {

/// The Build and Blood maps among a stack's MAP files, in order. Quake's are passed over.
[[nodiscard]] std::vector<Entry> build_levels(const archive::Stack& stack);

/// A stack's LEV files, in order. Each takes its objects from the `.O` file of its name: the
/// stack's or, for a file that was given by itself, the one beside it.
[[nodiscard]] std::vector<Entry> jedi_levels(const archive::Stack& stack);

}  // namespace sectorkit::levels
