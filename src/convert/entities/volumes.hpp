#pragma once

#include "convert/clearance.hpp"
#include "convert/entities/wiring.hpp"

namespace sectorkit::convert {

/// Finds where a player must be to set off a trigger. Quake and Quake II take a trigger's brushes
/// for the upright box around them, so a slanted line gets several.
class Volumes {
 public:
  /// For a line that is used.
  struct Reach {
    std::vector<Volume> volumes;
    bool is_at_hand = false;  ///< Whether the player can walk right up to it.
    double floor = 0;         ///< That the player then stands on.
  };

  Volumes(const world::World& world, const Clearance& clearance, const Options& options)
      : world_(world), clearance_(clearance), options_(options) {}

  /// For a line that is crossed either way.
  [[nodiscard]] std::vector<Volume> on_line(const world::Trigger& line) const;
  /// For one that is only crossed from the front: not touched by a player who walks along it.
  [[nodiscard]] std::vector<Volume> behind_line(const world::Trigger& line) const;
  /// They reach as far as they must for the player to touch them, and at least `depth` units of
  /// the output.
  [[nodiscard]] Reach before_line(const world::Trigger& line, double depth) const;
  /// For coming into a sector.
  [[nodiscard]] std::vector<Volume> in_sector(std::uint32_t sector) const;

  /// The heights that may be open on either side of a line.
  [[nodiscard]] Interval<double> heights_beside(const world::Trigger& line) const;

 private:
  struct Stand {
    double gap = 0;    ///< Between the line and the farthest box that cannot walk nearer.
    double floor = 0;  ///< Of the nearest box.
    Interval<double> heights;
  };

  /// Empty if the player's box, with `slack` on each side, fits nowhere in front of the line's
  /// middle.
  [[nodiscard]] std::optional<Stand> stand_before(const world::Trigger& line,
                                                  Clearance::State state, double slack) const;
  [[nodiscard]] std::vector<Volume> along(const world::Trigger& line, double offset) const;

  const world::World& world_;
  const Clearance& clearance_;
  const Options& options_;
};

}  // namespace sectorkit::convert
