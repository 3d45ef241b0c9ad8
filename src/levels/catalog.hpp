#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "archive/stack.hpp"
#include "world/mend.hpp"

/// The one way from files of any engine to a `world`.
namespace sectorkit::levels {

struct LoadOptions {
  std::vector<std::string> game;  ///< The words of `--game`. None to go by the files.
  std::vector<int> fire;          ///< Lines to fire, in order, before the level's state is taken.
};

/// A level that was found, and is not yet read.
struct Entry {
  std::string name;    ///< In capitals and without an extension, as in "MAP01" or "E1L1".
  std::string format;  ///< For people, as in "Hexen" or "Build 7".
  std::string where;   ///< For messages, as in "doom2.wad, MAP01".
  /// Throws InputError if the level is damaged. Threads may load levels at once. The stack must
  /// outlive the call, but not its result.
  std::function<world::World(const LoadOptions&)> load;
  /// For a level that is a file, ".MAP" or ".LEV". A mask may name it with or without this.
  std::string extension;
  /// As `load`, and says where each repair was. Empty for Doom levels, which are checked as stored.
  std::function<world::MendedWorld()> inspect;
  std::size_t size = 0;  ///< In bytes, where they are known. Tells which levels take longest.
};

/// The levels of a stack, in order. Of several with one name, the last stands for all.
[[nodiscard]] std::vector<Entry> list_levels(const archive::Stack& stack);

/// Those whose names match any of the masks; all, without masks. Throws InputError if there is no
/// level, or a mask matches none.
[[nodiscard]] std::vector<Entry> select_levels(const archive::Stack& stack,
                                               std::span<const std::string> masks);

}  // namespace sectorkit::levels
