#include "support/sight_oracle.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <random>
#include <set>
#include <utility>

#include "base/disjoint_sets.hpp"

namespace sectorkit::test {
namespace {

using Real = long double;
using Place = std::complex<Real>;
using sight::Plan;

constexpr Real same_place = 1e-9L;

Real cross(Place a, Place b) { return a.real() * b.imag() - a.imag() * b.real(); }
Place place_of(geometry::Point p) { return {geometry::to_units(p.x), geometry::to_units(p.y)}; }
bool has(const std::vector<std::uint32_t>& list, std::uint32_t value) {
  return std::ranges::count(list, value) != 0;
}

bool are_collinear(const sight::Line& a, const sight::Line& b) {
  const auto [from, to] = a.segment;
  return side_of(from, to, b.segment.from) == 0 && side_of(from, to, b.segment.to) == 0;
}

struct Crossing {
  Real distance;
  Real fraction;  ///< Along the line.
  std::uint32_t line;
  bool from_front;
};

/// The crossings at one place: overlapping lines are crossed together.
using Step = std::vector<Crossing>;

std::vector<Step> steps_along(const Plan& plan, Place origin, Place direction) {
  std::vector<Crossing> crossings;
  for (std::uint32_t i = 0; i < plan.lines.size(); ++i) {
    const Place a = place_of(plan.lines[i].segment.from) - origin;
    const Place b = place_of(plan.lines[i].segment.to) - origin;
    const Real side_a = cross(direction, a);
    const Real side_b = cross(direction, b);
    if ((side_a > 0) == (side_b > 0)) continue;
    crossings.push_back(
        {cross(a, b) / (side_b - side_a), side_a / (side_a - side_b), i, side_a > 0});
  }
  std::ranges::sort(crossings, {}, &Crossing::distance);
  std::vector<Step> steps;
  for (const Crossing& crossing : crossings) {
    if (steps.empty() ||
        !are_collinear(plan.lines[crossing.line], plan.lines[steps.back()[0].line]))
      steps.emplace_back();
    steps.back().push_back(crossing);
  }
  return steps;
}

/// Follows one line of sight from its start.
class Walker {
 public:
  explicit Walker(const Plan& plan) : plan_(plan), rules_(plan.rules) {}

  bool gets_past(const Step& step) {
    bool enters_door = false;
    bool leaves_door = false;
    for (const Crossing& c : step) {
      const sight::Line& line = plan_.lines[c.line];
      if (line.is_wall || has(rules_.opaque_lines, c.line) ||
          has(c.from_front ? rules_.seen_from_back_only : rules_.seen_from_front_only, c.line)) {
        return false;
      }
      for (const auto& [first, second] : rules_.sequences) {
        if (second == c.line && has(crossed_, first)) return false;
      }
      leaves_door |=
          line.front != line.back && has(rules_.doors, c.from_front ? line.front : line.back);
      enters_door |=
          line.front != line.back && has(rules_.doors, c.from_front ? line.back : line.front);
    }
    for (const Crossing& c : step) crossed_.push_back(c.line);
    if (leaves_door && std::exchange(is_in_door_, false)) ++doors_;
    is_in_door_ |= enters_door;
    return doors_ <= rules_.max_doors.value_or(doors_);
  }

 private:
  const Plan& plan_;
  const sight::PathRules& rules_;
  std::vector<std::uint32_t> crossed_;
  bool is_in_door_ = false;
  int doors_ = 0;
};

/// The ends of all lines, and the places where two cross.
std::vector<Place> special_places(const Plan& plan) {
  std::vector<Place> places;
  const auto add = [&](Place p) {
    if (std::ranges::none_of(places, [&](Place q) { return std::norm(p - q) < same_place; }))
      places.push_back(p);
  };
  for (const sight::Line& line : plan.lines) {
    const Place from = place_of(line.segment.from);
    const Place along = place_of(line.segment.to) - from;
    add(from);
    add(from + along);
    for (const Step& step : steps_along(plan, from, along)) {
      if (step[0].distance > 0 && step[0].distance < 1) add(from + along * step[0].distance);
    }
  }
  return places;
}

/// Numbers the sides of the pieces into which the special places cut the lines, from 1 up.
class Sides {
 public:
  Sides(const Plan& plan, const std::vector<Place>& places) {
    for (const sight::Line& line : plan.lines) {
      const Place from = place_of(line.segment.from);
      const Place along = place_of(line.segment.to) - from;
      std::vector<Real>& cuts = cuts_.emplace_back();
      for (const Place p : places) {
        if (along != Place() && std::abs(cross(along, p - from)) < same_place)
          cuts.push_back(((p - from) / along).real());
      }
      first_.push_back(size32(areas));
      for (std::size_t i = 0; i <= cuts.size(); ++i)
        areas.insert(areas.end(), {line.front, line.back});
    }
  }

  [[nodiscard]] std::uint32_t at(const Crossing& c, bool is_beyond) const {
    const auto piece =
        std::ranges::count_if(cuts_[c.line], [&](Real cut) { return cut < c.fraction; });
    return first_[c.line] + 2 * static_cast<std::uint32_t>(piece) +
           (c.from_front == is_beyond ? 1 : 0);
  }

  std::vector<std::uint32_t> areas{no_index};

 private:
  std::vector<std::vector<Real>> cuts_;
  std::vector<std::uint32_t> first_;
};

struct Planes {
  double floor;
  double ceiling;
};

/// The slopes that are still open from an eye, narrowed as the engines do.
struct Fan {
  double eye;
  double low = -1e18;
  double high = 1e18;

  bool gets_past(Planes a, Planes b, double distance) {
    if (a.floor == b.floor && a.ceiling == b.ceiling) return true;
    const double bottom = std::max(a.floor, b.floor);
    const double top = std::min(a.ceiling, b.ceiling);
    if (a.floor != b.floor) low = std::max(low, (bottom - eye) / distance);
    if (a.ceiling != b.ceiling) high = std::min(high, (top - eye) / distance);
    return bottom < top && low < high;
  }
};

}  // namespace

BitMatrix slow_visible(const Plan& plan) {
  const std::vector<Place> places = special_places(plan);
  const Sides sides(plan, places);
  DisjointSets faces(sides.areas.size());
  BitMatrix sides_in_view(sides.areas.size());

  // What a line crosses changes only when it passes a special place. Any line can be turned left
  // until it is about to meet two, so these lines stand for all.
  const Place slightly_right = std::polar(1.0L, -1e-7L);
  for (std::size_t i = 0; i < places.size(); ++i) {
    for (std::size_t j = 0; j < places.size(); ++j) {
      if (i == j) continue;
      const Place direction =
          (places[j] - places[i]) / std::abs(places[j] - places[i]) * slightly_right;
      const std::vector<Step> steps =
          steps_along(plan, places[i] + (places[j] - places[i]) * 0.48712L, direction);
      std::vector<std::uint32_t> stretches{0};
      for (const Step& step : steps) {
        for (const Crossing& c : step) faces.join(stretches.back(), sides.at(c, false));
        stretches.push_back(sides.at(step[0], true));
        for (const Crossing& c : step) faces.join(stretches.back(), sides.at(c, true));
      }
      faces.join(stretches.back(), 0);
      for (std::size_t from = 0; from < stretches.size(); ++from) {
        Walker walker(plan);
        for (std::size_t to = from;
             to == from || (to < stretches.size() && walker.gets_past(steps[to - 1])); ++to) {
          sides_in_view.set(stretches[from], stretches[to]);
        }
      }
    }
  }

  std::vector<std::set<std::uint32_t>> areas_of_face(sides.areas.size());
  for (std::uint32_t side = 0; side < sides.areas.size(); ++side) {
    if (sides.areas[side] != no_index) areas_of_face[faces.find(side)].insert(sides.areas[side]);
  }
  BitMatrix visible(plan.area_count);
  for (std::uint32_t area = 0; area < plan.area_count; ++area) visible.set(area, area);
  for (std::uint32_t side = 0; side < sides.areas.size(); ++side) {
    for_each_bit(sides_in_view.row(side), [&](std::uint32_t other) {
      for (const std::uint32_t looker : areas_of_face[faces.find(side)]) {
        for (const std::uint32_t target : areas_of_face[faces.find(other)])
          visible.set(looker, target);
      }
    });
  }
  return visible;
}

BitMatrix sampled_visible(const Plan& plan, std::span<const sight::AreaHeights> heights,
                          int lines) {
  std::mt19937 random(1);
  const auto edgy = [&] {
    const double u = std::pow(std::uniform_real_distribution(0.03, 0.8)(random), 3);
    return random() % 2 == 0 ? u : 1 - u;
  };
  const auto on_any_line = [&] {
    const auto [from, to] = plan.lines[random() % plan.lines.size()].segment;
    return place_of(from) + (place_of(to) - place_of(from)) * Real{edgy()} +
           Place(edgy(), edgy()) / 64.0L;
  };
  const auto area_at = [&](const Step& step, bool is_beyond) {
    const Crossing& c = step[random() % step.size()];
    return c.from_front == is_beyond ? plan.lines[c.line].back : plan.lines[c.line].front;
  };
  BitMatrix visible(plan.area_count);
  std::vector<Planes> state(heights.size());
  for (int i = 0; i < lines && !plan.lines.empty(); ++i) {
    const auto pick = [&](Interval<int> range) {
      return range.least +
             32.0 * static_cast<int>(random() % ((range.most - range.least) / 32 + 1));
    };
    for (std::size_t area = 0; area < state.size(); ++area)
      state[area] = {pick(heights[area].floor), pick(heights[area].ceiling)};
    const Place origin = on_any_line();
    const std::vector<Step> steps = steps_along(plan, origin, on_any_line() - origin);
    for (std::size_t from = 1; from < steps.size(); ++from) {
      const std::uint32_t looker =
          random() % 2 == 0 ? area_at(steps[from - 1], true) : area_at(steps[from], false);
      if (looker == no_index) continue;
      const auto span_of = [&](std::uint32_t area) {
        return Planes{state[area].floor - heights[area].overhang,
                      state[area].ceiling + heights[area].overhang};
      };
      const auto spot_after = [&](std::size_t step) {
        return std::lerp(steps[step].front().distance, steps[step + 1].front().distance, edgy());
      };
      const Real start = spot_after(from - 1);
      const Planes own = span_of(looker);
      Fan fan{std::lerp(own.floor, own.ceiling, edgy())};
      for (std::size_t at = from; own.floor < own.ceiling && at + 1 < steps.size(); ++at) {
        const bool is_open = std::ranges::all_of(steps[at], [&](const Crossing& c) {
          const sight::Line& line = plan.lines[c.line];
          return !line.is_wall &&
                 (!line.is_tested() || fan.gets_past(state[line.front], state[line.back],
                                                     static_cast<double>(c.distance - start)));
        });
        if (!is_open) break;
        const std::uint32_t target =
            random() % 2 == 0 ? area_at(steps[at], true) : area_at(steps[at + 1], false);
        if (target == no_index) continue;
        const auto run = static_cast<double>(spot_after(at) - start);
        if (std::max(span_of(target).floor, fan.eye + fan.low * run) <
            std::min(span_of(target).ceiling, fan.eye + fan.high * run)) {
          visible.set(looker, target);
        }
      }
    }
  }
  return visible;
}

bool is_clear(const Plan& plan, const sight::SightLine& line) {
  const Place from(line.from.x, line.from.y);
  const Place along = Place(line.to.x, line.to.y) - from;
  Walker walker(plan);
  return std::ranges::all_of(
      steps_along(plan, from, along / std::abs(along)), [&](const Step& step) {
        return step[0].distance < 0 || step[0].distance > std::abs(along) || walker.gets_past(step);
      });
}

}  // namespace sectorkit::test
