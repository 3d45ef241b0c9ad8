#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "archive/wad.hpp"
#include "archive/zip.hpp"
#include "doom/level_lumps.hpp"

namespace sectorkit::doom {

/// A WAD, or a PK3 with WADs in it, seen as its levels.
class LevelFile {
 public:
  /// Throws InputError if the file is of another kind, or its directory is damaged.
  LevelFile(Blob bytes, std::string where);
  [[nodiscard]] static LevelFile open(const std::filesystem::path& path);

  [[nodiscard]] const std::string& where() const { return where_; }
  [[nodiscard]] const Blob& bytes() const { return bytes_; }
  [[nodiscard]] const std::vector<LevelLumps>& levels() const { return levels_; }

  /// A message for each WAD in a PK3 that could not be read. Such a WAD is left as it is.
  [[nodiscard]] const std::vector<std::string>& damaged() const { return damaged_; }

  /// Of those, the ones in the maps folder, by the name of the level that each would be.
  [[nodiscard]] const std::map<std::string, std::string>& lost_levels() const { return lost_; }

  /// The WAD that holds a level, and the PK3 around that, if any.
  [[nodiscard]] const archive::Wad& wad_of(std::size_t level) const {
    return wads_[wad_of_level_[level]].wad;
  }
  [[nodiscard]] const std::optional<archive::Zip>& zip() const { return zip_; }

  /// The levels whose names match any of the masks, in order; all, without masks. Throws
  /// InputError if the file has no level, or a mask matches none.
  [[nodiscard]] std::vector<std::size_t> select(std::span<const std::string> masks) const;
  /// The one level that the masks select. Throws InputError if there are several.
  [[nodiscard]] std::size_t select_one(std::span<const std::string> masks) const;

  /// The pieces of the file with these REJECT lumps, keyed by level, and no other change.
  [[nodiscard]] std::vector<Blob> with_rejects(const std::map<std::size_t, Blob>& tables) const;

 private:
  struct Member {
    archive::Wad wad;
    std::size_t entry = 0;  ///< In the PK3.
  };

  void add_wad(const Blob& bytes, const std::string& where, std::size_t entry);
  void add_wads_of_zip();

  Blob bytes_;
  std::string where_;
  std::optional<archive::Zip> zip_;
  std::vector<Member> wads_;
  std::vector<LevelLumps> levels_;
  std::vector<std::size_t> wad_of_level_;
  std::vector<std::string> damaged_;
  std::map<std::string, std::string> lost_;
};

}  // namespace sectorkit::doom
