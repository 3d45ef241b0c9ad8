#pragma once

#include <map>
#include <string>
#include <vector>

#include "play/simulation/state.hpp"

namespace sectorkit::risen3d {

/// The structures that ride on one floor.
struct Platform {
  std::vector<std::uint32_t> linedefs;
  std::vector<std::uint32_t> flats;  ///< The sectors whose flats they bound.
  double top = 0;                    ///< Where things stand on it, above that floor.
};

/// A level's structures, by the floors that would carry them.
class Platforms {
 public:
  explicit Platforms(const play::Machinery& machinery);

  /// Null if the motion carries nothing.
  [[nodiscard]] const Platform* carried_by(const play::Motion& motion) const;

  /// The other sectors on whose floors a sector's flats ride.
  [[nodiscard]] std::vector<std::uint32_t> carriers_of(std::uint32_t sector) const;

  /// A line for each of these that carries something, as in "sector 1 carries a 3D platform ...".
  [[nodiscard]] std::vector<std::string> describe(std::span<const play::Motion> motions) const;

 private:
  std::map<std::uint32_t, Platform> by_sector_;
};

}  // namespace sectorkit::risen3d
