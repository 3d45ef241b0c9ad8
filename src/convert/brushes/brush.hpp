#pragma once

#include <array>
#include <memory_resource>
#include <span>
#include <unordered_map>
#include <vector>

#include "sectorkit/convert_options.hpp"
#include "world/world.hpp"

namespace sectorkit::convert {

using geometry::Point;
using geometry::Vec3;

/// The light, as Quake's compilers count it, in which a texture is shown as it is.
inline constexpr double full_lamp = 248;

/// Whether brushes carry their own light. Only Quake's compilers can do that, and others get lamps.
[[nodiscard]] inline bool has_light_groups(const Options& options) {
  return is_quake(options.format) && options.textures != TextureKind::wad3 && !options.skip.lights;
}

/// The different ways in which brush faces are textured. Surfaces that differ only by whole repeats
/// of their picture are one. So are those that differ in their light, unless `keeps_light`.
class TexInfos {
 public:
  TexInfos(const world::World& world, bool keeps_light);

  /// The number of a surface; `no_index` for one that is not drawn.
  [[nodiscard]] std::uint32_t add(const world::Surface& surface);
  [[nodiscard]] const world::Surface& operator[](std::uint32_t texinfo) const {
    return surfaces_[texinfo];
  }
  [[nodiscard]] std::size_t size() const { return surfaces_.size(); }
  [[nodiscard]] std::span<const world::Texture> textures() const { return textures_; }

 private:
  using Key = std::array<std::int64_t, 10>;
  struct Hash {
    std::size_t operator()(const Key& key) const;
  };

  std::span<const world::Texture> textures_;
  bool keeps_light_;
  std::vector<world::Surface> surfaces_;
  std::pmr::monotonic_buffer_resource memory_;
  std::pmr::unordered_map<Key, std::uint32_t, Hash> numbers_{&memory_};
};

struct BrushFace {
  std::array<Vec3, 3> points;  ///< As in a `world::Face`.
  /// With `no_index`, a face of a structural brush borrows a texture and any other is not drawn.
  std::uint32_t texinfo = no_index;
};

enum class Contents : std::uint8_t {
  structural,
  solid,
  passable,
  clip,
  ladder,
  liquid,
  barrier,
  trigger,
  slime,  ///< Hurts whoever wades in it, and is not drawn.
};

/// In the world's own coordinates.
struct Brush {
  std::vector<BrushFace> faces;
  Contents contents = Contents::structural;
  std::uint32_t mover = no_index;
  double bottom = 0;
  double top = 0;
};

/// Adds a solid without its needless faces, unless it has no volume.
void add_solid(std::vector<Brush>& brushes, const world::Solid& solid, TexInfos& texinfos);

/// Each as often as faces meet at it.
[[nodiscard]] std::vector<Vec3> corners_of(const Brush& brush);

/// Drops the faces that do not touch a brush, and sets its heights. False if it has no volume.
[[nodiscard]] bool trim(Brush& brush);

}  // namespace sectorkit::convert
