#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "archive/wad/wad.hpp"

namespace sectorkit::doom {

/// One level as a WAD stores it, not yet read.
struct LevelLumps {
  std::string name;
  std::string where;       ///< For messages, as in "doom2.wad, MAP01".
  std::size_t marker = 0;  ///< The index of the level's first lump in its WAD.
  /// From the marker to the level's last lump, with any foreign ones that lie between.
  std::vector<archive::Lump> lumps;

  [[nodiscard]] bool has(std::string_view lump) const { return index_of(lump) < lumps.size(); }
  /// A lump's data; empty if there is none.
  [[nodiscard]] Blob data(std::string_view lump) const;

  /// Replaces a lump, or else puts it where engines look for it.
  void put(std::string_view lump, Blob contents);
  /// Drops the nodes, in every form, and the blockmap.
  void drop_nodes();
  /// Puts the lumps in the order that engines rely on, with foreign ones after those.
  void sort();
  /// What turns this level, in its WAD, into `changed`.
  [[nodiscard]] std::vector<archive::WadEdit> edits_to(const LevelLumps& changed) const;

 private:
  [[nodiscard]] std::size_t index_of(std::string_view lump) const;
};

/// The levels of a WAD, in order, whatever their names. `where` names the WAD.
[[nodiscard]] std::vector<LevelLumps> find_levels(const archive::Wad& wad, std::string_view where);

}  // namespace sectorkit::doom
