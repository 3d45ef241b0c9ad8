#pragma once

#include "reject/query/verify.hpp"
#include "viewer/session/level_map.hpp"

namespace sectorkit::viewer {

/// What `verify` finds in a level's stored table. That can take seconds, so clicks do not wait.
class StoredTable {
 public:
  /// Finds nothing in a level that has no table. Throws Cancelled.
  StoredTable(const OpenLevel& level, const Progress& progress);

  [[nodiscard]] TableSearch summary() const;
  /// Adds blind spots and effects to the blocks of all sectors.
  void mark(std::uint32_t chosen, std::span<MarkBlock> blocks) const;
  [[nodiscard]] std::span<const reject::Sighting> blind_spots() const { return found_.blind_spots; }
  /// In either order. Null if the pair is none.
  [[nodiscard]] const reject::Sighting* blind_spot_of(reject::SectorPair pair) const;

 private:
  /// A sector that there is something to say about, for another one.
  struct Remark {
    std::uint32_t sector = 0;
    Mark mark = effect;
    std::uint32_t sighting = 0;  ///< Among the effects or the blind spots.
  };

  reject::Verification found_;
  Lists<Remark> remarks_;
  std::string verdict_;
};

}  // namespace sectorkit::viewer
