#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "archive/stack.hpp"
#include "world/world.hpp"

namespace sectorkit::doom {

struct ScaledTexture {
  world::Texture texture;
  double x_scale = 1;  ///< Texels per map unit.
  double y_scale = 1;
};

/// The textures and flats of a stack, which must outlive the set. Threads may share it.
class TextureSet {
 public:
  /// Throws InputError if PNAMES, TEXTURE1 or TEXTURE2 is damaged.
  explicit TextureSet(const archive::Stack& stack);

  /// What a wall or a plane shows under a name. Either kind stands in for the other, as in later
  /// engines. One that is missing has no picture, and the commonest size.
  [[nodiscard]] ScaledTexture find(std::string_view name, bool for_flat) const;

 private:
  using Resources = std::unordered_map<std::string, const archive::Resource*>;

  struct Patch {
    int x = 0;
    int y = 0;
    std::string name;
  };
  struct Definition {
    int width = 0;
    int height = 0;
    double x_scale = 1;
    double y_scale = 1;
    std::vector<Patch> patches;
  };

  void read_definitions(const archive::Resource& list, const archive::Resource& names);
  [[nodiscard]] ScaledTexture composed(const std::string& name, const Definition& definition) const;
  [[nodiscard]] ScaledTexture single(std::string name, const archive::Resource& resource) const;

  std::shared_ptr<const image::Palette> palette_;
  std::unordered_map<std::string, Definition> definitions_;
  Resources flats_;
  Resources walls_;    ///< Pictures that are textures as they stand.
  Resources patches_;  ///< Anything but a flat can be one.
  Resources by_path_;
};

}  // namespace sectorkit::doom
