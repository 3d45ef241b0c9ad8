#pragma once

#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "sectorkit/convert_options.hpp"
#include "world/world.hpp"

namespace sectorkit::convert {

/// The games tell these apart by a texture's name, so each is a texture of its own.
enum class Use : std::uint8_t { opaque, masked, sky, liquid };

[[nodiscard]] Use use_of(const world::Surface& surface);

/// A texture as it is written.
struct Material {
  std::string name;  ///< Legal in the target and in a path; without a folder.
  Use use = Use::opaque;
  int width = 64;  ///< Legal in the target.
  int height = 64;
  world::Texture source;
  std::string next_frame;       ///< The material that follows it, if it is a frame of an animation.
  bool is_later_frame = false;  ///< Maps name only the first.
};

/// Lower-case letters, digits, `_` and `-`, no longer than `limit`. A name that had to change in
/// more than its letter case ends in a digest of the original, which keeps it apart from others.
[[nodiscard]] std::string safe_name(std::string_view name, std::size_t limit);

/// `stem`, cut to leave room within `limit`, and a digest of `original`.
[[nodiscard]] std::string with_digest(const std::string& stem, std::string_view original,
                                      std::size_t limit);

/// `name` itself if a file may be called that on every system, and otherwise its `safe_name`.
[[nodiscard]] std::string file_stem(std::string_view name);

/// The materials that the levels of one conversion use. Threads may share it.
class Materials {
 public:
  /// The games that keep their textures in a WAD tell their uses by prefixes.
  Materials(Format format, TextureKind kind, bool is_for_wad = false)
      : format_(format), kind_(kind), uses_prefixes_(is_for_wad || is_quake(format)) {}

  /// The result lives as long as this, and does not depend on what else was added.
  const Material& add(const world::Texture& texture, Use use);
  /// A plain texture that compilers know by its name, such as "clip".
  const Material& add_tool(const std::string& name);

  /// By name. Only once no thread is adding.
  [[nodiscard]] const std::map<std::string, Material>& all() const { return materials_; }

 private:
  /// `frame` is its number in an animation.
  [[nodiscard]] std::string name_of(std::string_view source, Use use,
                                    std::optional<std::size_t> frame = {}) const;
  [[nodiscard]] Material sized(Material material) const;
  const Material& keep(Material&& material);

  Format format_;
  TextureKind kind_;
  bool uses_prefixes_;
  std::mutex mutex_;
  std::map<std::string, Material> materials_;
};

}  // namespace sectorkit::convert
