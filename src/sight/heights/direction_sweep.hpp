#pragma once

#include <cstdint>
#include <vector>

#include "sight/heights/portal_mesh.hpp"
#include "sight/simd/beam_flow.hpp"

namespace sectorkit::sight {

/// The portal mesh as the rays between two close directions cross it.
class DirectionSweep {
 public:
  /// The directions are numbered counterclockwise from east, and this many make a full turn.
  static constexpr std::uint32_t count = 128;

  explicit DirectionSweep(const PortalMesh& portal_mesh) : portal_mesh_(portal_mesh) {}

  void set_direction(std::uint32_t direction);

  /// Cuts the borders of the labels that `is_source` flags into beams, and orders those so that
  /// neighbours in the list mostly run through the same triangles.
  [[nodiscard]] Lists<Beam> cut_beams(std::span<const std::uint8_t> is_source) const;

  /// Triangle by triangle, from front to back.
  [[nodiscard]] const Exit* exits() const { return exits_.data(); }
  [[nodiscard]] const std::uint32_t* first_exits() const { return first_exits_.data(); }

 private:
  void order_triangles(Heading middle);
  void add_exit(std::uint32_t triangle, int side, bool right_crosses, bool left_crosses);

  const PortalMesh& portal_mesh_;
  Vec2 axis_;
  float max_drift_ = 0;
  std::vector<std::uint32_t> order_;
  std::vector<std::uint32_t> ranks_;
  std::vector<Exit> exits_;
  std::vector<std::uint32_t> first_exits_;
  std::vector<std::array<std::uint32_t, 2>> borders_;  ///< An exit, and the label behind it.
};

}  // namespace sectorkit::sight
