#pragma once

#include <optional>
#include <vector>

#include "geometry/box.hpp"
#include "world/sector_finder.hpp"

namespace sectorkit::convert {

/// The player of all three Quakes, in units of the output.
inline constexpr double player_radius = 16;
inline constexpr double player_height = 56;
inline constexpr double player_step = 18;
/// The highest step of the source that a converted level lets the player up, in its own units.
inline constexpr double source_step = 24;

/// Where an upright box has room in a world. It sees the walls and movers that the world had when
/// it was made, and its planes as they are.
class Clearance {
 public:
  enum class State : std::uint8_t { start, most_open };

  struct Space {
    double floor = -world::unbounded;  ///< The highest under the box.
    double ceiling = world::unbounded;
    double lowest_floor = world::unbounded;

    [[nodiscard]] double height() const { return ceiling - floor; }
  };

  explicit Clearance(const world::World& world);

  /// The sector at a place that is open in that state; of several, the nearest in height.
  /// `no_index` if there is none.
  [[nodiscard]] std::uint32_t sector_at(world::Vec3 place, State state = State::start) const;
  /// Empty if a wall is in the way. The box must reach into `sector`.
  [[nodiscard]] std::optional<Space> space_in(std::uint32_t sector, const geometry::Box2& box,
                                              State state = State::start) const;

  /// `no_index` if the plane stays.
  [[nodiscard]] std::uint32_t mover_of(std::uint32_t sector, bool is_ceiling) const {
    return movers_[sector][is_ceiling ? 1 : 0];
  }
  /// All the heights that a plane has at a place, as it moves.
  [[nodiscard]] Interval<double> heights(std::uint32_t sector, bool is_ceiling,
                                         world::Vec3 place) const;
  [[nodiscard]] std::size_t sector_count() const { return bounds_.size(); }
  [[nodiscard]] const geometry::Box2& bounds(std::uint32_t sector) const { return bounds_[sector]; }
  [[nodiscard]] const world::SectorFinder& finder() const { return finder_; }

 private:
  [[nodiscard]] Interval<double> span(std::uint32_t sector, world::Vec3 place, State state) const;

  const world::World& world_;
  world::SectorFinder finder_;
  std::vector<std::array<std::uint32_t, 2>> movers_;
  std::vector<geometry::Box2> bounds_;
};

/// Whether a line passes through the inside of a box.
[[nodiscard]] bool passes_through(geometry::Point from, geometry::Point to,
                                  const geometry::Box2& box);

}  // namespace sectorkit::convert
