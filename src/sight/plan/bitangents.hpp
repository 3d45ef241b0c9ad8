#pragma once

#include <cstdint>
#include <vector>

#include "sight/plan/hit_list.hpp"

namespace sectorkit::sight {

/// The vertices that a sight line can graze: convex corners of walls, and ends of gates.
class Pivots {
 public:
  /// The directions in which a line can pass a vertex that is on its right: after `right`, up to
  /// and including `left`.
  struct Pivot {
    std::uint32_t vertex;
    bool is_free;  ///< No wall is here, so any direction will do.
    Vec2 right;
    Vec2 left;

    [[nodiscard]] bool allows(Vec2 direction) const {
      return is_free || (is_left(right, direction) && !is_left(left, direction)) ||
             (!is_left(direction, left) && !is_left(left, direction) &&
              dot(left.point(), direction.point()) > 0);
    }
  };

  explicit Pivots(const Layout& layout);

  [[nodiscard]] const std::vector<Pivot>& all() const { return pivots_; }
  [[nodiscard]] const Pivot* at(std::uint32_t vertex) const {
    return vertex == no_index || index_[vertex] == no_index ? nullptr : &pivots_[index_[vertex]];
  }

 private:
  std::vector<Pivot> pivots_;
  std::vector<std::uint32_t> index_;
};

/// A line that has one pivot on its right and, farther on, another on its left. It is thought of as
/// turned a hair clockwise between the two, so that it is clear of both.
struct Bitangent {
  std::uint32_t from;
  std::uint32_t to;
  Path path;  ///< Between the two.
};

/// Finds bitangents, and what they join. For one thread.
class BitangentTracer {
 public:
  /// Labels before the first pivot and after the second, and the ways in which they see each other.
  struct Link {
    std::span<const std::uint32_t> before;
    std::span<const std::uint32_t> after;
    std::uint8_t ways;
  };

  BitangentTracer(const Scene& scene, const Pivots& pivots);

  /// The bitangents that start at a pivot. Over all pivots, each comes once, from its lower end.
  /// The result lasts until the next call.
  std::span<const Bitangent> find(const Pivots::Pivot& pivot);
  /// For one of those. The result lasts until the next call.
  std::span<const Link> links(const Bitangent& line);

 private:
  /// The labels along a ray, in stretches between gates.
  struct Ray {
    std::vector<std::uint32_t> labels;
    std::vector<std::uint32_t> ends;   ///< Per stretch, in `labels`.
    std::vector<std::uint32_t> gates;  ///< After each stretch but the last.

    [[nodiscard]] std::span<const std::uint32_t> stretch(std::size_t i) const {
      return {labels.data() + (i == 0 ? 0 : ends[i - 1]), labels.data() + ends[i]};
    }
  };
  struct Finder;
  struct Caster;

  void cast(std::uint32_t vertex, geometry::Point direction, Ray& ray);
  void list_gates_between(const Bitangent& line, geometry::Point direction);

  const Scene& scene_;
  const Pivots& pivots_;
  Sweep sweep_;
  HitList hits_;
  Trail trail_;
  std::vector<Bitangent> found_;
  Ray before_;
  Ray after_;
  std::vector<std::uint32_t> between_;
  std::vector<Link> links_;
  std::vector<std::uint32_t> stamps_;  ///< Per label, the last stretch that it was put in.
  std::uint32_t stamp_ = 0;
};

}  // namespace sectorkit::sight
