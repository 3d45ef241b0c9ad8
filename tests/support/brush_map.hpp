#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/vector.hpp"

namespace sectorkit::test {

using geometry::Vec3;

/// A .map read as a compiler reads it, with no help from the converter's code.
class BrushMap {
 public:
  struct Face {
    Vec3 normal;
    double distance = 0;
    std::string texture;
    std::array<Vec3, 2> axes;  ///< In texels per unit.
    std::array<double, 2> shifts{};
    std::uint32_t contents = 0;

    [[nodiscard]] double height_of(Vec3 place) const { return dot(normal, place) - distance; }
    [[nodiscard]] double texel(int axis, Vec3 place) const {
      return dot(axes[axis], place) + shifts[axis];
    }
  };
  struct Brush {
    std::vector<Face> faces;
    std::vector<Vec3> corners;
    Vec3 low;
    Vec3 high;
    int least_light = 0;

    [[nodiscard]] bool holds(Vec3 place) const;
  };
  struct Entity {
    std::map<std::string, std::string> keys;
    std::vector<Brush> brushes;

    [[nodiscard]] Vec3 origin() const;
  };

  /// Throws std::runtime_error if the syntax is wrong.
  explicit BrushMap(std::string_view text);
  BrushMap(const BrushMap&) = delete;
  BrushMap& operator=(const BrushMap&) = delete;

  [[nodiscard]] const std::vector<Entity>& entities() const { return entities_; }
  [[nodiscard]] std::vector<const Entity*> of_class(const std::string& name) const;

  /// What is wrong with the first brush that has no volume, or a face that is repeated or does not
  /// touch it; empty if all are sound.
  [[nodiscard]] std::string first_fault() const;

  // The rest see only the brushes that seal: the world's, without clips, liquids and details.

  [[nodiscard]] bool is_solid(Vec3 place) const;
  /// The face that a way meets first; null if it is clear.
  [[nodiscard]] const Face* first_hit(Vec3 from, Vec3 to) const;
  /// Whether a flood from the point entities gets outside. It goes from node to node of a lattice,
  /// and from each of them also sends a ray, which finds cracks that are finer than `step`.
  [[nodiscard]] bool leaks(double step) const;

 private:
  static constexpr double cell_size = 128;

  [[nodiscard]] static std::array<int, 2> cell_of(Vec3 place);
  [[nodiscard]] bool is_outside(Vec3 place) const;

  std::vector<Entity> entities_;
  Vec3 low_;
  Vec3 high_;
  std::map<std::array<int, 2>, std::vector<const Brush*>> cells_;
};

}  // namespace sectorkit::test
