#pragma once

#include <span>
#include <string_view>

#include "geometry/arrangement.hpp"
#include "world/world.hpp"

namespace sectorkit::world {

/// The most sectors that may lie over one place.
inline constexpr std::size_t max_storeys = 256;

/// Sectors as seen from above: the faces into which all their walls cut the plane.
class SectorArrangement {
 public:
  /// `sectors` must outlive the arrangement. Throws InputError past `max_storeys`.
  SectorArrangement(std::span<const Sector> sectors, std::string_view where);

  [[nodiscard]] const geometry::Arrangement& lines() const { return lines_; }
  /// The half-edges around a face and its holes.
  [[nodiscard]] std::span<const std::uint32_t> border_of(std::uint32_t face) const {
    return borders_[face];
  }
  /// The sectors over a face, in order of number. None in the void.
  [[nodiscard]] std::span<const std::uint32_t> sectors_of(std::uint32_t face) const {
    return sectors_[face];
  }
  /// Those on the right of a half-edge.
  [[nodiscard]] std::span<const std::uint32_t> sectors_beside(std::uint32_t half) const {
    return sectors_[lines_.faces[half]];
  }
  /// A sector's wall along a half-edge, or else against it; null if it has neither.
  [[nodiscard]] const Wall* wall_of(std::uint32_t sector, std::uint32_t half) const;
  /// Any wall along a half-edge or against it.
  [[nodiscard]] const Wall& wall_of(std::uint32_t half) const {
    return *owners_[owners_[half].empty() ? geometry::Arrangement::twin(half) : half][0].wall;
  }
  /// Whether a wall along a half-edge has its neighbour behind it there.
  [[nodiscard]] bool leads_on(const Wall& wall, std::uint32_t half) const;
  /// The half-edges along one of a sector's walls.
  [[nodiscard]] std::span<const std::uint32_t> path_of(std::uint32_t sector,
                                                       std::uint32_t wall) const {
    return lines_.paths[first_walls_[sector] + wall];
  }

 private:
  struct Owner {
    std::uint32_t sector = 0;
    const Wall* wall = nullptr;
  };

  void find_sectors(std::string_view where);

  geometry::Arrangement lines_;
  std::vector<std::uint32_t> first_walls_;
  Lists<Owner> owners_;
  Lists<std::uint32_t> borders_;
  Lists<std::uint32_t> sectors_;
};

}  // namespace sectorkit::world
