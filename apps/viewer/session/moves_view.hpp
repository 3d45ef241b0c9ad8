#pragma once

#include <span>

#include "play/specials/machinery.hpp"
#include "project/trigger_details.hpp"
#include "viewer/session/messages.hpp"

namespace sectorkit::viewer {

/// A level's triggers, and what happens when they fire.
class MovesView {
 public:
  /// The firing of one of the groups.
  struct Cue {
    std::uint32_t group = 0;
    std::int64_t tic = 0;
  };
  /// No cue is later than this, which is an hour.
  static constexpr std::int64_t last_tic = 35 * 3600;

  /// `machinery` must outlive this.
  explicit MovesView(const play::Machinery& machinery);

  [[nodiscard]] std::size_t size() const { return groups_.size(); }
  /// Its size follows that of the level, however many triggers share their sectors.
  [[nodiscard]] TriggerList list() const;
  [[nodiscard]] TriggerOutcome outcome(std::uint32_t group) const;
  /// From the level's start until the moves have ended, and two rounds of those that never do.
  /// The cues must be in order of time.
  [[nodiscard]] Timeline play(std::span<const Cue> cues) const;

  /// The groups whose outcomes and firings an export holds: in any real level, all. Otherwise as
  /// many as take a few seconds, those with the fewest sectors first.
  [[nodiscard]] Numbers affordable() const;

 private:
  const play::Machinery& machinery_;
  project::TriggerDetails details_;
  std::vector<std::vector<const play::Trigger*>> groups_;
};

}  // namespace sectorkit::viewer
