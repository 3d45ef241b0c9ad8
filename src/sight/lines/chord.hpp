#pragma once

#include <cstdint>
#include <vector>

#include "sight/heights/height_limits.hpp"
#include "sight/lines/sight_lines.hpp"
#include "sight/scene/scene.hpp"

namespace sectorkit::sight {

/// One real line from wall to wall, and the borders and gates that it crosses.
class Chord {
 public:
  struct Crossing {
    double distance;     ///< From the origin, in map units.
    std::uint32_t half;  ///< The line goes on to the right of this.
  };

  /// `near` is a vertex of a border or gate, from which `origin` is sought. The chord has no
  /// crossings if `origin` is not strictly inside a triangle.
  Chord(const Scene& scene, std::uint32_t near, Vec2 origin, Vec2 direction);

  [[nodiscard]] const std::vector<Crossing>& crossings() const { return crossings_; }
  [[nodiscard]] std::int64_t edges_tested() const { return edges_tested_; }

  /// A line from the stretch before crossing `first` to the one after crossing `last`. With
  /// `limits`, only one that passes the openings on the way.
  [[nodiscard]] std::optional<SightLine> line_across(std::size_t first, std::size_t last,
                                                     const HeightLimits* limits) const;

 private:
  [[nodiscard]] Vec2 position(double distance) const;
  double trace(const Scene& scene, std::uint32_t triangle, double sign);

  const Layout& layout_;
  Vec2 origin_;
  Vec2 reach_;  ///< Along the chord, to a point outside any mesh.
  double start_ = 0;
  double end_ = 0;
  std::int64_t edges_tested_ = 0;
  std::vector<Crossing> crossings_;
};

}  // namespace sectorkit::sight
