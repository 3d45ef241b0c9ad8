#pragma once

#include <array>
#include <nlohmann/json.hpp>
#include <vector>

#include "geometry/vector.hpp"
#include "sectorkit/blob.hpp"

namespace sectorkit::convert {

/// glTF has y up, so (x, y, z) becomes (x, z, -y).
[[nodiscard]] inline std::array<float, 3> y_up(geometry::Vec3 place) {
  return {static_cast<float>(place.x), static_cast<float>(place.z),
          static_cast<float>(0 - place.y)};
}

/// The JSON and the buffer of a binary glTF. Each `add` returns the number of what it added.
class GlbFile {
 public:
  using Json = nlohmann::json;

  /// OpenGL's numbers for what a buffer view feeds.
  enum Target : int { no_target = 0, vertices = 34962, indices = 34963 };

  GlbFile();

  [[nodiscard]] Json& root() { return root_; }
  /// To one of the root's lists, such as "nodes".
  std::size_t add(const char* list, Json item);
  std::size_t add_view(const Blob& data, Target target = no_target);

  // Accessors. Those of places and times have their bounds, as glTF demands.
  std::size_t add_places(std::vector<std::array<float, 3>> places, Target target);
  std::size_t add_times(std::vector<float> times);
  std::size_t add_texels(std::vector<std::array<float, 2>> texels);
  std::size_t add_colours(std::vector<std::array<std::uint16_t, 4>> colours);
  std::size_t add_indices(std::vector<std::uint32_t> corners);

  /// The file, in pieces.
  [[nodiscard]] std::vector<Blob> finish() &&;

 private:
  template <class T>
  std::size_t add_accessor(std::vector<T> values, const char* type, int component, Target target,
                           Json more = Json::object());

  Json root_;
  std::vector<Blob> pieces_;
  std::int64_t buffer_size_ = 0;
};

}  // namespace sectorkit::convert
