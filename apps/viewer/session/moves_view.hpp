#pragma once

#include <span>

#include "play/specials/machinery.hpp"
#include "project/trigger_details.hpp"
#include "viewer/session/messages.hpp"

namespace sectorkit::viewer {

/// A level's triggers, and what happens when they fire.
class MovesView {
 public:
  /// The firing of one of `groups`.
  struct Cue {
    std::uint32_t group = 0;
    std::int64_t tic = 0;
  };
  /// No cue is later than this, which is an hour.
  static constexpr std::int64_t last_tic = 35 * 3600;

  /// `machinery` must outlive this.
  explicit MovesView(const play::Machinery& machinery);

  [[nodiscard]] std::size_t size() const { return groups_.size(); }
  [[nodiscard]] std::vector<TriggerGroup> groups() const;
  /// From the level's start until the moves have ended, and two rounds of those that never do.
  /// The cues must be in order of time.
  [[nodiscard]] Timeline play(std::span<const Cue> cues) const;

 private:
  const play::Machinery& machinery_;
  project::TriggerDetails details_;
  std::vector<std::vector<const play::Trigger*>> groups_;
};

}  // namespace sectorkit::viewer
