#pragma once

#include <cmath>
#include <optional>
#include <span>
#include <string_view>

#include "play/specials/machinery.hpp"

namespace sectorkit::play {

/// What actions can change in a sector. Specials that flicker or glow leave `light` as it is.
struct SectorState {
  double floor = 0;
  double ceiling = 0;
  std::string_view floor_flat;
  std::string_view ceiling_flat;
  int special = 0;
  int light = 0;

  [[nodiscard]] double height(Plane plane) const { return plane == Plane::floor ? floor : ceiling; }
  [[nodiscard]] std::string_view flat(Plane plane) const {
    return plane == Plane::floor ? floor_flat : ceiling_flat;
  }
  bool operator==(const SectorState&) const = default;
};

/// One plane's move, as it was fixed when its action started.
struct Motion {
  enum class Role : std::uint8_t { tagged, step, ring };

  std::uint32_t sector = 0;
  Plane plane = Plane::floor;
  Role role = Role::tagged;
  double from = 0;
  double to = 0;
  std::optional<double> back;  ///< The other end, if it returns.
  int direction = 1;
  double speed = 0;
  std::uint32_t model = no_index;  ///< The sector that gives a donut its height.

  /// Whether the goal is on the wrong side, so that the plane is there after one tic.
  [[nodiscard]] bool jumps() const { return (to - from) * direction < 0; }
  [[nodiscard]] bool goes_anywhere() const { return to != from || back.value_or(from) != from; }
  /// Engines take one more tic to notice that a plane has arrived.
  [[nodiscard]] int tics(double start, double end, int way) const {
    return static_cast<int>(std::floor(std::max(0.0, (end - start) * way) / speed)) + 1;
  }
  [[nodiscard]] int tics() const { return tics(from, to, direction); }
  /// Of a move that goes on for ever, and rests for `wait` tics at each end.
  [[nodiscard]] int period(int wait) const {
    return 2 * (tics(back.value_or(from), to, direction) + wait);
  }
  bool operator==(const Motion&) const = default;
};

/// A new flat for a plane, and perhaps a new special for its sector.
struct FlatChange {
  std::uint32_t sector = 0;
  Plane plane = Plane::floor;
  std::uint32_t model = 0;
  std::string_view flat;
  std::optional<int> special;

  bool operator==(const FlatChange&) const = default;
};

/// The heights, models and light levels that the level's engine finds in one state.
class SurroundingSearch {
 public:
  SurroundingSearch(const Machinery& machinery, std::span<const SectorState> sectors)
      : machinery_(machinery), sectors_(sectors) {}

  /// The sector across a border, if this engine counts it as a neighbour; else `no_index`.
  [[nodiscard]] std::uint32_t neighbour(std::uint32_t sector, const Border& border) const;

  /// None if the goal needs a texture whose height is not known, or is not modelled.
  [[nodiscard]] std::optional<double> height_of(Goal goal, const Trigger& trigger,
                                                std::uint32_t sector, Plane plane) const;

  struct ModelSearch {
    std::uint32_t model = no_index;
    bool is_missed = false;  ///< Whether the engine's search ends before it gets there.
  };
  /// The first neighbour that has `plane` at `height`, if any.
  [[nodiscard]] ModelSearch model_at(std::uint32_t sector, Plane plane, double height) const;

  /// The brightest (1) or darkest (-1) neighbour's light, if there is a neighbour.
  [[nodiscard]] std::optional<int> extreme_light(int direction, std::uint32_t sector) const;

 private:
  [[nodiscard]] bool is_vanilla() const { return machinery_.rules().engine == Engine::vanilla; }
  /// The highest (1) or lowest (-1) of `start` and the neighbours' planes.
  [[nodiscard]] double extreme(int direction, std::uint32_t sector, Plane plane,
                               double start) const;
  [[nodiscard]] double next(int direction, std::uint32_t sector, Plane plane) const;
  [[nodiscard]] std::optional<int> texture_height(std::uint32_t sector, Plane plane) const;

  const Machinery& machinery_;
  std::span<const SectorState> sectors_;
};

}  // namespace sectorkit::play
