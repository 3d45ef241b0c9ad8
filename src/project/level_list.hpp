#pragma once

#include <span>
#include <string>
#include <vector>

#include "archive/stack.hpp"
#include "doom/map/level_lumps.hpp"

namespace sectorkit::project {

enum class Family { doom, build, jedi };

/// A level that was found, and is not yet read.
struct LevelEntry {
  Family family = Family::doom;
  std::string name;    ///< In capitals and without an extension, as in "MAP01" or "E1L1".
  std::string format;  ///< For people, as in "Hexen" or "Build 7".
  std::string where;   ///< For messages, as in "doom2.wad, MAP01".
  /// For a level that is a file, ".MAP" or ".LEV". A mask may name it with or without this.
  std::string extension;
  std::uint32_t container = 0;  ///< In the stack.
  std::size_t size = 0;    ///< In bytes, where they are known. Tells which levels take longest.
  std::string failure;     ///< Why it cannot be opened, if that shows already.
  doom::LevelLumps lumps;  ///< Of Doom's family.
  archive::Resource file;  ///< Of the others.

  [[nodiscard]] bool matches(std::string_view mask) const;
};

/// The levels in those of a stack's containers that `is_wanted` flags: Doom's, then Build's, then
/// Jedi's, each in order and with those that are overridden.
[[nodiscard]] std::vector<LevelEntry> list_levels(const archive::Stack& stack,
                                                  const std::vector<bool>& is_wanted);

}  // namespace sectorkit::project
