#pragma once

#include <vector>

#include "check/doom/doom_rules.hpp"

// What the rules about textures share.
namespace sectorkit::check {

[[nodiscard]] bool is_sky(std::string_view flat);

enum class WallPart : std::uint8_t { lower, upper, middle };

/// One of the three textures on one side of a linedef.
struct Wall {
  std::uint32_t line = 0;
  bool is_front = true;
  WallPart part = WallPart::middle;

  /// Null if the linedef has no such side.
  [[nodiscard]] const doom::Sidedef* sidedef(const doom::Level& level) const;
  [[nodiscard]] std::string_view texture(const doom::Level& level) const;
  [[nodiscard]] bool is_bare(const doom::Level& level) const;
  /// The sector across the linedef, or `no_index`.
  [[nodiscard]] std::uint32_t far_sector(const doom::Level& level) const;
  /// As in "front upper".
  [[nodiscard]] std::string name() const;
};

/// The heights at which a part shows from `near`. Empty or wrong way round if it does not. `far` is
/// null for a solid wall.
[[nodiscard]] Interval<double> showing(const play::SectorState& near, const play::SectorState* far,
                                       WallPart part);

/// What a player makes of a wall without a texture.
enum class Bareness : std::uint8_t {
  unseen,
  trick,  ///< Flats fill the gap, as mappers intend for deep water and invisible platforms.
  fault,  ///< A hall of mirrors, or a hole in something solid.
};

class BareWalls {
 public:
  /// `context` must outlive this.
  explicit BareWalls(const CheckContext& context);

  [[nodiscard]] Bareness judge(const Wall& wall, const play::SectorState& near,
                               const play::SectorState* far) const;

  /// Whether no side of a sector has that texture on its outside.
  [[nodiscard]] bool is_all_bare(std::uint32_t sector, WallPart part) const {
    return outer_sides_[sector][static_cast<int>(part)][0] == 0;
  }

 private:
  const CheckContext& context_;
  /// Per sector and lower or upper part, how many of its outer sides have a texture, and how many
  /// none.
  std::vector<std::array<std::array<int, 2>, 2>> outer_sides_;
  std::vector<bool> is_faked_;  ///< Per sector, whether it is drawn at other heights than its own.
};

}  // namespace sectorkit::check
