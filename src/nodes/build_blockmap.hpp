#pragma once

#include <span>

#include "doom/map/builder_effects.hpp"
#include "sectorkit/node_settings.hpp"

namespace sectorkit::nodes {

struct BuiltBlockmap {
  Blob lump;
  BlockmapFormat format = BlockmapFormat::none;  ///< Never automatic.
  /// Where its last list starts in the vanilla form, in 16-bit words, even if that was too far.
  std::size_t last_offset = 0;
};

/// The original engine takes a list's offset as signed.
inline constexpr std::size_t max_signed_offset = 0x7fff;

/// Lists each linedef of a binary level in just the cells that it has a point in. Offsets never
/// overflow: throws InputError if they would in the format that is asked for.
[[nodiscard]] BuiltBlockmap build_blockmap(const doom::Level& level,
                                           std::span<const doom::BuilderEffect> effects,
                                           const NodeSettings& settings = {});

}  // namespace sectorkit::nodes
