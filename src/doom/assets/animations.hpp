#pragma once

#include <array>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "sectorkit/blob.hpp"

namespace sectorkit::doom {

/// Which textures and flats follow one another. An animation is given by its first and last frame,
/// and has all that a file lists between them.
class Animations {
 public:
  /// The names of one list of textures, or of one file's flats, in order and in capitals.
  using Listing = std::vector<std::string>;

  struct Cycle {
    std::vector<std::string> later_frames;
    int tics = 0;  ///< For each frame.
  };

  Animations() = default;
  /// `listings` are those of walls, then those of flats. `animated` is Boom's lump of that name.
  /// Where it is empty, the animations are Doom's and Heretic's own.
  Animations(const std::array<std::vector<Listing>, 2>& listings, const Blob& animated);

  /// Null for a still picture.
  [[nodiscard]] const Cycle* cycle_of(const std::string& name, bool is_flat) const;

 private:
  void add(std::span<const Listing> listings, bool is_flat, std::string_view first,
           std::string_view last, int tics);

  std::array<std::unordered_map<std::string, Cycle>, 2> cycles_;
};

}  // namespace sectorkit::doom
