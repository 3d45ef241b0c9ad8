#include "play/simulation/state.hpp"

#include <algorithm>

namespace sectorkit::play {

std::uint32_t SurroundingSearch::neighbour(std::uint32_t sector, const Border& border) const {
  const bool counts = is_vanilla() ? border.is_flagged : border.other != sector;
  return counts ? border.other : no_index;
}

double SurroundingSearch::extreme(int direction, std::uint32_t sector, Plane plane,
                                  double start) const {
  for (const Border& border : machinery_.borders(sector)) {
    const std::uint32_t other = neighbour(sector, border);
    if (other != no_index && (sectors_[other].height(plane) - start) * direction > 0) {
      start = sectors_[other].height(plane);
    }
  }
  return start;
}

double SurroundingSearch::next(int direction, std::uint32_t sector, Plane plane) const {
  const double own = sectors_[sector].height(plane);
  double found = own;
  for (const Border& border : machinery_.borders(sector)) {
    const std::uint32_t other = neighbour(sector, border);
    if (other == no_index) continue;
    const double height = sectors_[other].height(plane);
    if ((height - own) * direction > 0 && (found == own || (found - height) * direction > 0))
      found = height;
  }
  return found;
}

std::optional<int> SurroundingSearch::texture_height(std::uint32_t sector, Plane plane) const {
  const Machinery::ShortestTexture shortest =
      machinery_.shortest_texture(sector, plane, machinery_.rules().engine);
  if (shortest.has_unknown) return std::nullopt;
  if (!is_vanilla()) return shortest.height.value_or(32'000);
  if (!shortest.has_blank) return shortest.height;
  const int blank = machinery_.rules().definitions->first_texture_height;
  if (blank == 0) return std::nullopt;
  return std::min(blank, shortest.height.value_or(blank));
}

std::optional<double> SurroundingSearch::height_of(Goal goal, const Trigger& trigger,
                                                   std::uint32_t sector, Plane plane) const {
  const SectorState& own = sectors_[sector];
  const auto highest_floor = [&] {
    return extreme(1, sector, Plane::floor, is_vanilla() ? -500 : -32'000);
  };
  const auto lowest_ceiling = [&] {
    return extreme(-1, sector, Plane::ceiling, is_vanilla() ? 32'767 : 32'000);
  };
  const auto at = [&](double height) { return std::optional(height + goal.offset); };
  // clang-format off
  switch (goal.height) {
    case Height::start: return at(own.height(plane));
    case Height::floor: return at(own.floor);
    case Height::ceiling: return at(own.ceiling);
    case Height::lowest_floor: return std::min(own.floor, extreme(-1, sector, Plane::floor, own.floor) + goal.offset);
    case Height::highest_floor: return at(highest_floor());
    case Height::highest_floor_or_own: return at(std::max(highest_floor(), own.floor));
    case Height::turbo_floor: return at(highest_floor() + (highest_floor() == own.floor ? 0 : 8));
    case Height::next_higher_floor: return at(next(1, sector, Plane::floor));
    case Height::next_lower_floor: return at(next(-1, sector, Plane::floor));
    case Height::lowest_ceiling: return at(lowest_ceiling());
    case Height::lowest_ceiling_or_own: return at(std::min(lowest_ceiling(), own.ceiling));
    case Height::lowest_ceiling_or_floor: return at(std::min(lowest_ceiling(), own.floor));
    case Height::highest_ceiling: return at(extreme(1, sector, Plane::ceiling, is_vanilla() ? 0 : -32'000));
    case Height::next_higher_ceiling: return at(next(1, sector, Plane::ceiling));
    case Height::next_lower_ceiling: return at(next(-1, sector, Plane::ceiling));
    case Height::middle: return at((own.floor + own.ceiling) / 2);
    case Height::zero: return at(0);
    default: break;
  }
  // clang-format on
  if (goal.height == Height::front_floor && trigger.front != no_index)
    return at(sectors_[trigger.front].floor);
  if (goal.height != Height::by_texture) return std::nullopt;
  const std::optional<int> distance = texture_height(sector, plane);
  if (!distance) return std::nullopt;
  const double start = own.height(plane);
  return std::clamp(start + *distance * move_of(trigger.action, plane).direction,
                    std::min(start, -32'000.0), std::max(start, 32'000.0));
}

SurroundingSearch::ModelSearch SurroundingSearch::model_at(std::uint32_t sector, Plane plane,
                                                           double height) const {
  const std::span<const Border> borders = machinery_.borders(sector);
  std::size_t count = borders.size();
  bool has_ended = false;
  for (std::size_t i = 0; i < borders.size(); ++i) {
    has_ended |= i >= count;
    const std::uint32_t other = borders[i].other;
    if (other == no_index || (is_vanilla() && !borders[i].is_flagged)) continue;
    if (sectors_[other].height(plane) == height) return {other, has_ended};
    // The original engine goes on by the number of lines of the neighbour that it last looked at.
    if (is_vanilla()) count = machinery_.borders(other).size();
  }
  return {};
}

std::optional<int> SurroundingSearch::extreme_light(int direction, std::uint32_t sector) const {
  std::optional<int> found;
  for (const Border& border : machinery_.borders(sector)) {
    const std::uint32_t other = neighbour(sector, border);
    if (other != no_index && (!found || (sectors_[other].light - *found) * direction > 0)) {
      found = sectors_[other].light;
    }
  }
  return found;
}

}  // namespace sectorkit::play
