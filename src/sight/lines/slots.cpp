// A linear program in two unknowns, a line's height and slope. The least and the greatest slope
// that pass all slots are found first, and then a slope and a height between their bounds.

#include "sight/lines/slots.hpp"

#include <algorithm>

namespace sectorkit::sight {
namespace {

/// The value nearest 0 that is `margin` inside both bounds; their middle if they are too close.
double nearest_zero(double least, double most, double margin) {
  if (most - least <= 2 * margin) return (least + most) / 2;
  return std::min(std::max(0.0, least + margin), most - margin);
}

/// The least slope of a line that passes under each slot's top and over each later one's bottom,
/// or -1e9; with `sign` -1, the same upside down. Each round takes the two slots that the slope so
/// far misses by most (Dinkelbach's method), and there are few rounds.
double least_slope_through(std::span<const Slot> slots, double sign) {
  const auto under = [&](const Slot& slot) { return sign > 0 ? slot.top : -slot.bottom; };
  const auto over = [&](const Slot& slot) { return sign > 0 ? slot.bottom : -slot.top; };
  const auto between = [&](const Slot& a, const Slot& b) {
    return (over(b) - under(a)) / (b.distance - a.distance);
  };
  double slope = std::max(-1e9, between(slots.front(), slots.back()));
  while (slope < 1e9) {
    const Slot* lintel = slots.data();
    std::array worst{lintel, lintel};
    double worst_miss = 0;
    for (const Slot& slot : slots.subspan(1)) {
      const double climb = slope * (slot.distance - lintel->distance);
      if (const double miss = over(slot) - under(*lintel) - climb; miss > worst_miss) {
        worst_miss = miss;
        worst = {lintel, &slot};
      }
      if (under(slot) - under(*lintel) < climb) lintel = &slot;
    }
    if (worst_miss == 0 || !(between(*worst[0], *worst[1]) > slope)) break;
    slope = between(*worst[0], *worst[1]);
  }
  return slope;
}

}  // namespace

std::optional<std::array<double, 2>> thread(std::span<const Slot> slots) {
  const double least_slope = least_slope_through(slots, 1);
  const double most_slope = -least_slope_through(slots, -1);
  if (least_slope > most_slope) return std::nullopt;
  // As level as it can be while keeping clear of both extremes.
  const double slope = nearest_zero(least_slope, most_slope, (most_slope - least_slope) / 4);
  double bottom = slots[0].bottom;
  double top = slots[0].top;
  for (const Slot& slot : slots) {
    bottom = std::max(bottom, slot.bottom - slope * (slot.distance - slots[0].distance));
    top = std::min(top, slot.top - slope * (slot.distance - slots[0].distance));
  }
  if (bottom > top) return std::nullopt;
  const double start = nearest_zero(bottom, top, 32);
  return std::array{start, start + slope * (slots.back().distance - slots[0].distance)};
}

}  // namespace sectorkit::sight
