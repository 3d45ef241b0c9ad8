#pragma once

#include <span>
#include <vector>

#include "check/limits/standpoint.hpp"
#include "check/limits/view_counter.hpp"

namespace sectorkit::check {

enum class RendererLimit : std::uint8_t { visplanes, drawsegs };

/// In map units. Overflows of one limit that are nearer than this count as one.
inline constexpr int overflow_reach = 256;

/// A view that needs more than the original engine has.
struct Overflow {
  RendererLimit limit = RendererLimit::visplanes;
  View view;
  std::uint32_t sector = 0;
  int count = 0;
  /// What must have fired, in order. None of them can be left out, and those that go back by
  /// themselves must be at the far end of their travel.
  std::vector<const play::Trigger*> fired;
};

struct Overflows {
  std::vector<Overflow> found;  ///< Of each limit, the worst first.
  /// Whether so much of the level overflows that it cannot be meant for the original engine. The
  /// search then gives only the worst view that it has met.
  bool is_everywhere = false;
  std::size_t views = 0;  ///< How many were counted.
};

/// The sectors once these have fired, each when the moves before it have ended. A plane that goes
/// back by itself stays at the far end.
[[nodiscard]] std::vector<play::SectorState> sectors_after(
    const play::Machinery& machinery, std::span<const play::Trigger* const> fired);

/// Searches the views from these places. What it finds does overflow, and it may miss some.
[[nodiscard]] Overflows find_overflows(const play::Machinery& machinery, const doom::Nodes& tree,
                                       std::span<const Standpoint> places);

}  // namespace sectorkit::check
