#pragma once

#include <xsimd/xsimd.hpp>

#include "sight/simd/beam_flow.hpp"

namespace sectorkit::sight {

/// Carries a superset of each beam's unblocked rays from triangle to triangle, one beam a lane.
/// Lanes do not affect each other, so every `Arch` gives the same result.
template <class Arch>
class BeamFlower {
  using Floats = xsimd::batch<float, Arch>;
  using Mask = xsimd::batch_bool<float, Arch>;

 public:
  static constexpr std::size_t lanes = Floats::size;

  [[gnu::flatten]] static std::size_t run(const BeamFlow& flow) {
    BeamFlower flower(flow);
    flower.start();
    while (flower.queue_size_ != 0) flower.leave(flow.queue[--flower.queue_size_]);
    for (std::uint32_t i = 0; i < flower.state_count_; ++i) flow.slots[flow.passed[i]] = 0;
    return flower.label_count_;
  }

 private:
  /// The height at which a ray starts falls in one of these bands.
  static constexpr int bands = 3;
  static constexpr float far = 1e30F;
  /// Covers the rounding of heights and slopes.
  static constexpr float height_margin = 1.0F / 16;
  static constexpr std::uint32_t is_queued = 1U << 31;

  /// A bound on a ray's slope, linear in its starting height, by its values at a band's two ends.
  struct Bound {
    Floats at_bottom;
    Floats at_top;
  };

  struct Rays {
    Floats least_y, most_y;  ///< At the beam's `least_t`.
    Floats least_drift, most_drift;
    Bound low[bands];
    Bound high[bands];
    Floats lanes;  ///< In each lane that has rays its bit, as a number; else 0.
  };
  static_assert(sizeof(Rays) <= BeamFlow::state_size * sizeof(Floats));

  explicit BeamFlower(const BeamFlow& flow)
      : flow_(flow), states_(reinterpret_cast<Rays*>(flow.states)) {}

  template <class Value>
  [[nodiscard]] Floats per_beam(Value value) const {
    alignas(32) float values[lanes];
    for (std::size_t i = 0; i < lanes; ++i)
      values[i] = value(flow_.beams[i < flow_.beam_count ? i : 0]);
    return Floats::load_aligned(values);
  }

  void start() {
    const auto exit = [&](const Beam& beam) -> const Exit& { return flow_.exits[beam.exit]; };
    least_t_ = per_beam([&](const Beam& beam) { return beam.least_t; });
    length_ = per_beam([&](const Beam& beam) { return beam.most_t - beam.least_t; });
    overhang_ = per_beam([&](const Beam& beam) { return beam.overhang; });
    const Floats bottom = per_beam([&](const Beam& beam) {
      return exit(beam).opening.bottom.height - exit(beam).opening.bottom.give * beam.overhang -
             height_margin;
    });
    const Floats top = per_beam([&](const Beam& beam) {
      return exit(beam).opening.top.height + exit(beam).opening.top.give * beam.overhang +
             height_margin;
    });
    for (int i = 0; i <= bands; ++i)
      heights_[i] = bottom + (top - bottom) * (static_cast<float>(i) / bands);

    Rays rays;
    rays.least_drift = per_beam([&](const Beam& beam) { return exit(beam).least_drift; });
    rays.most_drift = per_beam([&](const Beam& beam) { return exit(beam).most_drift; });
    rays.least_y = per_beam([](const Beam& beam) { return beam.least_y; }) -
                   max(rays.most_drift, Floats(0.0F)) * length_;
    rays.most_y = per_beam([](const Beam& beam) { return beam.most_y; }) -
                  min(rays.least_drift, Floats(0.0F)) * length_;
    for (int i = 0; i < bands; ++i) {
      rays.low[i] = {Floats(-far), Floats(-far)};
      rays.high[i] = {Floats(far), Floats(far)};
    }
    alignas(32) constexpr float all_bits[] = {1, 2, 4, 8, 16, 32, 64, 128};
    const Floats bits = Floats::load_aligned(all_bits);
    for (std::size_t i = 0; i < flow_.beam_count; ++i) {
      rays.lanes = select(bits == Floats(static_cast<float>(1 << i)), bits, Floats(0.0F));
      const Exit& first = exit(flow_.beams[i]);
      note(first.label, static_cast<std::uint8_t>(1 << i));
      arrive(first.triangle, rays);
    }
  }

  void leave(std::uint32_t triangle) {
    flow_.slots[triangle] &= ~is_queued;
    const Rays& inside = states_[flow_.slots[triangle] - 1];
    const Exit* const end = flow_.exits + flow_.first_exits[triangle + 1];
    for (const Exit* exit = flow_.exits + flow_.first_exits[triangle]; exit != end; ++exit) {
      Rays& rays = states_[state_count_];
      Mask has_rays = pass_between_ends(inside, *exit, rays);
      if (!any(has_rays)) continue;
      if (exit->label == 0xffffffff) {
        for (int i = 0; i < bands; ++i) {
          rays.low[i] = inside.low[i];
          rays.high[i] = inside.high[i];
        }
        rays.lanes = select(has_rays, inside.lanes, Floats(0.0F));
      } else {
        has_rays = has_rays & pass_opening(inside, *exit, rays);
        if (!any(has_rays)) continue;
        rays.lanes = select(has_rays, inside.lanes, Floats(0.0F));
        note(exit->label, static_cast<std::uint8_t>(hadd(rays.lanes)));
      }
      arrive(exit->triangle, rays);
    }
  }

  /// Narrows the rays to those that have the exit's ends on either side.
  Mask pass_between_ends(const Rays& inside, const Exit& exit, Rays& rays) const {
    const Floats right_run = Floats(exit.right_t) - least_t_;
    const Floats left_run = Floats(exit.left_t) - least_t_;
    const Floats right_y(exit.right_y - flow_.margin);
    const Floats left_y(exit.left_y + flow_.margin);
    Floats least = max(inside.least_drift, Floats(exit.least_drift));
    Floats most = min(inside.most_drift, Floats(exit.most_drift));
    const Floats least_y = max(inside.least_y, right_y - max(least * right_run, most * right_run));
    const Floats most_y = min(inside.most_y, left_y - min(least * left_run, most * left_run));
    const Floats one(1.0F);
    least = select(right_run > one, max(least, (right_y - most_y) / max(right_run, one)), least);
    most = select(left_run > one, min(most, (left_y - least_y) / max(left_run, one)), most);
    rays.least_y = least_y;
    rays.most_y = most_y;
    rays.least_drift = least;
    rays.most_drift = most;
    return (inside.lanes > Floats(0.0F)) & (least <= most) & (least_y <= most_y);
  }

  /// Narrows the rays' slopes to those that pass over the exit's bottom and under its top.
  Mask pass_opening(const Rays& inside, const Exit& exit, Rays& rays) const {
    Floats nearest = min(Floats(exit.right_t), Floats(exit.left_t)) - least_t_;
    Floats farthest = max(Floats(exit.right_t), Floats(exit.left_t)) - least_t_;
    const Floats least_y =
        rays.least_y + min(rays.least_drift * nearest, rays.least_drift * farthest);
    const Floats most_y = rays.most_y + max(rays.most_drift * nearest, rays.most_drift * farthest);
    const Floats a = (least_y - exit.right_y) * exit.t_per_y;
    const Floats b = (most_y - exit.right_y) * exit.t_per_y;
    const Floats right_run = Floats(exit.right_t) - least_t_;
    nearest = max(nearest - flow_.margin, right_run + min(a, b) - exit.t_spread) - length_;
    farthest = min(farthest + flow_.margin, right_run + max(a, b) + exit.t_spread);
    const Floats tiny(1e-9F);
    const Floats per_nearest = Floats(1.0F) / max(nearest, tiny);
    const Floats per_farthest = Floats(1.0F) / max(farthest, tiny);

    const Opening& opening = exit.opening;
    const Floats bottom =
        Floats(opening.bottom.height - height_margin) - overhang_ * opening.bottom.give;
    const Floats top = Floats(opening.top.height + height_margin) + overhang_ * opening.top.give;
    // The least slope is concave in the starting height, so the chord between two values is safe.
    const auto low_at = [&](int i) {
      return min((bottom - heights_[i]) * per_nearest, (bottom - heights_[i]) * per_farthest);
    };
    const auto high_at = [&](int i) {
      return max((top - heights_[i]) * per_nearest, (top - heights_[i]) * per_farthest);
    };
    Bound low{{}, low_at(0)};
    Bound high{{}, high_at(0)};
    Mask has_rays(false);
    for (int i = 0; i < bands; ++i) {
      low = {low.at_top, low_at(i + 1)};
      high = {high.at_top, high_at(i + 1)};
      const Bound old_low = inside.low[i];
      const Bound old_high = inside.high[i];
      const Mask is_open =
          leave_room(low, old_high) & leave_room(old_low, high) & leave_room(old_low, old_high);
      // Of two bounds, keep the one that is tighter in the middle of the band.
      const Mask takes_low = low.at_bottom + low.at_top > old_low.at_bottom + old_low.at_top;
      const Mask takes_high = high.at_bottom + high.at_top < old_high.at_bottom + old_high.at_top;
      rays.low[i] = choose(is_open, choose(takes_low, low, old_low), {Floats(far), Floats(far)});
      rays.high[i] =
          choose(is_open, choose(takes_high, high, old_high), {Floats(-far), Floats(-far)});
      has_rays = has_rays | is_open;
    }
    return has_rays & (bottom <= top);
  }

  static Mask leave_room(const Bound& low, const Bound& high) {
    return (low.at_bottom <= high.at_bottom) | (low.at_top <= high.at_top);
  }
  static Bound choose(Mask first, const Bound& a, const Bound& b) {
    return {select(first, a.at_bottom, b.at_bottom), select(first, a.at_top, b.at_top)};
  }

  /// Adds rays to those in a triangle, and queues that if it gains any.
  void arrive(std::uint32_t triangle, const Rays& rays) {
    std::uint32_t& slot = flow_.slots[triangle];
    if (slot == 0) {
      if (&rays != &states_[state_count_]) states_[state_count_] = rays;
      flow_.passed[state_count_] = triangle;
      slot = ++state_count_;
    } else if (slot >= is_queued) {
      merge<false>(states_[slot - is_queued - 1], rays);
      return;
    } else if (!merge<true>(states_[slot - 1], rays)) {
      return;
    }
    slot |= is_queued;
    std::size_t at = queue_size_++;
    for (; at != 0 && flow_.queue[at - 1] < triangle; --at) flow_.queue[at] = flow_.queue[at - 1];
    flow_.queue[at] = triangle;
  }

  template <bool ReportsGrowth>
  static bool merge(Rays& all, const Rays& more) {
    const Mask is_new = all.lanes < more.lanes;
    const Mask has_more = more.lanes > Floats(0.0F);
    Mask grew = is_new;
    const auto take = [&](Mask is_wider, Floats& value, Floats other) {
      const Mask takes = is_new | (has_more & is_wider);
      value = select(takes, other, value);
      if constexpr (ReportsGrowth) grew = grew | takes;
    };
    const auto lower = [&](Floats& value, Floats other) { take(other < value, value, other); };
    const auto raise = [&](Floats& value, Floats other) { take(other > value, value, other); };
    lower(all.least_y, more.least_y);
    raise(all.most_y, more.most_y);
    lower(all.least_drift, more.least_drift);
    raise(all.most_drift, more.most_drift);
    for (int i = 0; i < bands; ++i) {
      lower(all.low[i].at_bottom, more.low[i].at_bottom);
      lower(all.low[i].at_top, more.low[i].at_top);
      raise(all.high[i].at_bottom, more.high[i].at_bottom);
      raise(all.high[i].at_top, more.high[i].at_top);
    }
    all.lanes = max(all.lanes, more.lanes);
    return any(grew);
  }

  void note(std::uint32_t label, std::uint8_t beams) {
    flow_.labels[label_count_] = label;
    label_count_ += static_cast<std::size_t>(flow_.reached[label] == 0);
    flow_.reached[label] |= beams;
  }

  const BeamFlow& flow_;
  Rays* states_;
  std::uint32_t state_count_ = 0;
  std::size_t queue_size_ = 0;  ///< The queue is in falling order.
  std::size_t label_count_ = 0;
  Floats least_t_;
  Floats length_;
  Floats overhang_;
  Floats heights_[bands + 1];
};

}  // namespace sectorkit::sight
