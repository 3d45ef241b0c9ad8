#pragma once

#include <span>
#include <string>
#include <vector>

#include "play/simulation/simulation.hpp"

// A level's triggers, asked for from the other end.
namespace sectorkit::play {

struct Inquiry {
  /// Those of `listed_triggers` that have to do with the subject.
  std::vector<std::vector<const Trigger*>> groups;
  /// On what looks as if it should act on the subject, and does not.
  std::vector<std::string> remarks;
};

/// What moves, changes or teleports into a sector, if it is the first to fire. Throws InputError if
/// the level has no such sector. `carriers` are the sectors on whose floors its 3D flats ride.
[[nodiscard]] Inquiry ask_about_sector(const Machinery& machinery, int sector,
                                       std::span<const std::uint32_t> carriers);

/// What acts on the sectors with a tag, which is not 0.
[[nodiscard]] Inquiry ask_about_tag(const Machinery& machinery, int tag);

/// The part of a firing that concerns one sector, or the floors that carry its 3D flats.
[[nodiscard]] Firing narrowed(Firing firing, std::uint32_t sector,
                              std::span<const std::uint32_t> carriers);

}  // namespace sectorkit::play
