#pragma once

#include <cstdint>
#include <vector>

#include "sight/beam_flow.hpp"
#include "sight/mesh.hpp"
#include "sight/relief.hpp"

namespace sectorkit::sight {

/// What the pass with heights works on: a mesh of all borders, with their openings.
struct Terrain {
  Terrain(const Layout& its_layout, const Relief& its_relief);

  const Layout& layout;
  const Relief& relief;
  Mesh mesh;
  std::vector<std::uint32_t> triangles;  ///< Those that can be reached from a border.
  Vec centre;
  float margin = 0;  ///< Covers the rounding of places relative to the centre, in map units.
};

/// The terrain as the rays between two close directions cross it.
class Course {
 public:
  /// The directions are numbered counterclockwise from east, and this many make a full turn.
  static constexpr std::uint32_t count = 128;

  explicit Course(const Terrain& terrain) : terrain_(terrain) {}

  void set_direction(std::uint32_t direction);

  /// Cuts the borders of the labels that `is_source` flags into beams, and orders those so that
  /// neighbours in the list mostly run through the same triangles.
  [[nodiscard]] Lists<Beam> cut_beams(std::span<const std::uint8_t> is_source) const;

  [[nodiscard]] const Lists<Exit>& exits() const { return exits_; }

 private:
  struct Place {
    float t;
    float y;
  };

  [[nodiscard]] Place place_of(Vec point) const;
  void order_triangles();
  void add_exit(std::uint32_t side, std::vector<Exit>& exits);

  const Terrain& terrain_;
  Vec axis_;  ///< As long as one step of the grid is in map units.
  Vec right_;
  Vec left_;
  float max_drift_ = 0;
  std::vector<std::uint32_t> order_;
  std::vector<std::uint32_t> ranks_;
  Lists<Exit> exits_;
  std::vector<std::uint32_t> labels_behind_;  ///< Per exit.
};

}  // namespace sectorkit::sight
