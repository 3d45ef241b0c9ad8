#pragma once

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
/// the level has no such sector.
[[nodiscard]] Inquiry ask_about_sector(const Machinery& machinery, int sector);

/// What acts on the sectors with a tag, which is not 0.
[[nodiscard]] Inquiry ask_about_tag(const Machinery& machinery, int tag);

/// The part of a firing that concerns one sector.
[[nodiscard]] Firing narrowed(Firing firing, std::uint32_t sector);

}  // namespace sectorkit::play
