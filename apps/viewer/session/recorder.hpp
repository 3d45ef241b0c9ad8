#pragma once

#include "play/simulation/simulation.hpp"
#include "viewer/session/messages.hpp"

namespace sectorkit::viewer {

/// Plays a level, and writes down the sectors that firings touch. Time stands still once that has
/// taken about a second.
class Recorder {
 public:
  /// `machinery` must outlive this and its tracks.
  explicit Recorder(const play::Machinery& machinery);

  void watch(std::uint32_t sector);
  play::Firing fire(const play::Trigger& trigger);
  void run_until(std::int64_t last_tic);
  /// Runs until it is settled, or this tic has come.
  void settle(std::int64_t last_tic);

  [[nodiscard]] std::int64_t tic() const { return simulation_.tic(); }
  /// Whether only perpetual movers and doors that wait for their timer are left.
  [[nodiscard]] bool is_settled() const;
  [[nodiscard]] std::vector<Track> tracks() const;

 private:
  struct Watched {
    std::uint32_t sector = 0;
    std::vector<Moment> moments;
  };

  void step();
  void note_all();

  play::Simulation simulation_;
  std::vector<play::SectorState> stored_;
  std::vector<std::uint8_t> is_watched_;
  std::vector<Watched> watched_;
  std::int64_t work_left_ = 30'000'000;  ///< In tics of one sector.
};

}  // namespace sectorkit::viewer
