#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "world/world.hpp"

namespace sectorkit::world {

/// Makes the movers and triggers of engines whose switches send signals on channels. Each sector
/// listens on the channel of its own number, and a loader numbers any others from there up.
class Wiring {
 public:
  /// A floor or a ceiling that goes between two heights, which count upwards from where it is
  /// stored.
  struct Motion {
    std::uint32_t sector = 0;
    bool is_ceiling = false;
    double from = 0;
    double to = 0;
    double speed = 0;            ///< Units per second; 0 for at once.
    double wait = -1;            ///< Seconds until it returns; negative if it stays.
    bool works_by_hand = false;  ///< Or by itself: whether it needs no signal.
    bool toggles = true;         ///< If it stays, whether the next signal sends it back.
    bool is_car =
        false;  ///< A floor that takes its ceiling along. That stays at the top of its way.
  };

  /// Puts each plane where it starts. Of a plane's motions, the first counts. The world must have
  /// its sectors and things, and outlive this.
  Wiring(World& world, std::span<const Motion> motions);

  /// Passes each signal of one channel on to another.
  void add_relay(std::uint32_t from, std::uint32_t to) { relays_.emplace(from, to); }
  /// A line with `sector` on its right.
  void add_switch(std::uint32_t channel, std::uint32_t sector, geometry::Segment line,
                  Trigger::Activation activation, bool repeats);
  /// Works when a player comes into a sector.
  void add_plate(std::uint32_t channel, std::uint32_t sector, bool repeats);

  /// What can only shut a way is left out. A door that nothing is known to open works by hand.
  void finish() &&;

 private:
  void shift(std::uint32_t sector, bool is_ceiling, double by);
  [[nodiscard]] Trigger trigger_at(std::uint32_t sector, geometry::Segment line) const;
  [[nodiscard]] std::vector<Trigger> triggers_around(std::uint32_t sector) const;
  [[nodiscard]] std::vector<std::uint32_t> sectors_on(std::uint32_t channel) const;
  [[nodiscard]] std::optional<Mover> mover_of(const Motion& motion, bool is_signalled) const;

  World& world_;
  std::vector<Motion> motions_;  ///< Each from 0.
  std::multimap<std::uint32_t, std::uint32_t> relays_;
  std::map<std::uint32_t, std::vector<Trigger>> senders_;  ///< By channel.
};

}  // namespace sectorkit::world
