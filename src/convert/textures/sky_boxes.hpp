#pragma once

#include <array>
#include <map>
#include <mutex>
#include <string>

#include "world/world.hpp"

namespace sectorkit::convert {

/// A sky as the six faces of a cube around the viewer.
struct SkyBox {
  struct Face {
    std::string_view suffix;  ///< As the Quakes name it.
    world::Vec3 ahead;
    world::Vec3 right;
    world::Vec3 up;
  };
  static constexpr std::array<Face, 6> faces{{{"rt", {1, 0, 0}, {0, -1, 0}, {0, 0, 1}},
                                              {"bk", {0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
                                              {"lf", {-1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                              {"ft", {0, -1, 0}, {-1, 0, 0}, {0, 0, 1}},
                                              {"up", {0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
                                              {"dn", {0, 0, -1}, {0, -1, 0}, {1, 0, 0}}}};
  /// The only size that all of the games take.
  static constexpr int side = 256;

  /// Has a digest of the picture, so that the skies of many games can share a folder.
  std::string name;
  std::array<image::Picture, 6> pictures;
};

/// The sky that most of a world's sectors show; null if there is none.
[[nodiscard]] const world::Texture* main_sky(const world::World& world);

/// Makes the box of each sky once. Threads may share it.
class SkyBoxes {
 public:
  /// Null if its picture is missing or damaged. The result lives as long as this.
  const SkyBox* add(const world::Texture& sky);

  /// By the names of their textures. Only once no thread is adding.
  [[nodiscard]] const std::map<std::string, SkyBox>& all() const { return boxes_; }

 private:
  std::mutex mutex_;
  std::map<std::string, SkyBox> boxes_;
};

}  // namespace sectorkit::convert
