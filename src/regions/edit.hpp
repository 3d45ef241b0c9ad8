#pragma once

#include <array>
#include <deque>

#include "regions/regions.hpp"

/// Changes by hand. Each throws InputError, having changed nothing, if a number is out of range.
namespace sectorkit::regions {

/// Sets or clears the stored bit by which `camera` draws `drawn` and, if `symmetric`, its mirror.
/// For the mirror, a mask of 0 counts as everything.
void set_visible(Regions& regions, int camera, int drawn, bool visible, bool symmetric = false);

void make_all_visible(Regions& regions);
void make_self_only(Regions& regions);
/// If A draws B, B now draws A. A mask of 0 stays 0, and counts as everything if its region is in
/// use.
void make_symmetric(Regions& regions);

/// In cells across.
inline constexpr std::array brush_sizes{1, 3, 5, 9, 17};

/// Drags a square brush between two places in map units, which may be equal or off the grid.
void paint(Regions& regions, Vec3 from, Vec3 to, int region, int brush_size);

/// The new cells get region 0.
void grow(Regions& regions, const Growth& growth);

/// Regions with undo and redo.
class History {
 public:
  /// The oldest steps are forgotten when all of them together pass this many cells.
  static constexpr std::size_t max_kept_cells = std::size_t{1} << 28;

  /// The start counts as saved.
  explicit History(Regions start) : states_{start}, saved_(std::move(start)) {}

  [[nodiscard]] const Regions& current() const { return states_[position_]; }
  /// Makes `next` one step, unless nothing has changed.
  void commit(Regions next);

  [[nodiscard]] bool can_undo() const { return position_ > 0; }
  [[nodiscard]] bool can_redo() const { return position_ + 1 < states_.size(); }
  void undo() { position_ -= can_undo() ? 1 : 0; }
  void redo() { position_ += can_redo() ? 1 : 0; }

  [[nodiscard]] bool is_saved() const { return current() == saved_; }
  void mark_saved() { saved_ = current(); }

 private:
  std::deque<Regions> states_;
  std::size_t position_ = 0;
  Regions saved_;
};

}  // namespace sectorkit::regions
