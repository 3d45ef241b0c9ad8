#pragma once

#include <vector>

#include "check/doom/doom_check.hpp"
#include "play/bounds/height_ranges.hpp"
#include "play/simulation/simulation.hpp"

// Each file of rules has one function here, which `check_level` calls.
namespace sectorkit::check {

using Findings = std::vector<Finding>;

/// A finding at a linedef, whose message goes on from "linedef N".
[[nodiscard]] Finding at_linedef(Severity severity, std::string code, std::uint32_t linedef,
                                 std::string_view message);

/// As in "; likewise 4, 7 and 20 more", for the linedefs after the first. Empty if there are none.
[[nodiscard]] std::string likewise(std::span<const std::uint32_t> linedefs);

/// A trigger, and what it does when it is the first to fire.
struct TriggerPreview {
  const play::Trigger& trigger;
  const play::Action& action;
  play::Firing firing;

  /// A finding at this trigger, whose message goes on from the trigger's name.
  [[nodiscard]] Finding finding(Severity severity, std::string code, std::string_view message,
                                std::uint32_t sector = no_index) const;
};

/// What the rules about actions share.
struct CheckContext {
  explicit CheckContext(const play::Machinery& of);

  /// Whether no other kind of trigger moves this plane, so that it is as stored when a move starts.
  [[nodiscard]] bool has_one_mover(const play::Motion& motion) const {
    return movers[motion.sector][static_cast<int>(motion.plane)] == 1;
  }
  [[nodiscard]] bool is_vanilla() const {
    return machinery.rules().engine == play::Engine::vanilla;
  }

  const play::Machinery& machinery;
  const doom::Level& level;
  play::Simulation start;
  play::HeightRanges heights;
  std::vector<TriggerPreview> previews;
  /// Per sector and plane, the number of different specials that move it.
  std::vector<std::array<int, 2>> movers;
};

void check_geometry(const doom::Level& level, Findings& findings);
void check_table(const doom::Level& level, const BlindSpots& blind_spots, Findings& findings);
void check_triggers(const CheckContext& context, Findings& findings);
void check_moves(const CheckContext& context, Findings& findings);
void check_chains(const CheckContext& context, Findings& findings);
void check_risen3d(const CheckContext& context, Findings& findings);
void check_exposed_walls(const CheckContext& context, Findings& findings);

}  // namespace sectorkit::check
