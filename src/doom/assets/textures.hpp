#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "archive/stack.hpp"
#include "doom/assets/animations.hpp"
#include "world/world.hpp"

namespace sectorkit::doom {

inline constexpr double tics_per_second = 35;

struct Composition;
struct TextureDefinition;

struct ScaledTexture {
  world::Texture texture;
  double x_scale = 1;  ///< Texels per map unit.
  double y_scale = 1;
  bool pans_in_map_units = false;  ///< Otherwise a wall's offsets count texels.
};

struct SpritePicture {
  world::Texture texture;
  std::array<int, 2> origin{};  ///< The texel that is at its thing's foot.
};

/// The textures and flats of a stack, which must outlive the set. Threads may share it.
class TextureSet {
 public:
  explicit TextureSet(const archive::Stack& stack);

  /// One for each palette or list of textures that is damaged, and was left out.
  [[nodiscard]] const std::vector<std::string>& notices() const { return notices_; }

  /// What a wall or a plane shows under a name. Either kind stands in for the other, as in later
  /// engines. One that is missing has no picture, and the commonest size.
  [[nodiscard]] ScaledTexture find(std::string_view name, bool for_flat) const;

  /// A sprite's frame, as in "TROOA", from the front. Empty if it is missing or damaged.
  [[nodiscard]] std::optional<SpritePicture> find_sprite(std::string_view frame) const;

 private:
  using Resource = archive::Resource;

  /// A lump that is the picture, or one that defines it.
  struct Source {
    const Resource* lump = nullptr;
    std::shared_ptr<const TextureDefinition> definition;

    bool operator==(const Source&) const = default;
  };
  using Sources = std::unordered_map<std::string, Source>;

  void add_picture(const Resource& lump, const std::string& name);
  void add_list(const Resource& list, const Resource& names);
  void add_text(const Resource& text);
  [[nodiscard]] std::vector<TextureDefinition> read_text(
      const Resource& text, int depth, std::unordered_set<const Resource*>& seen) const;
  [[nodiscard]] ScaledTexture find_still(const std::string& name, bool for_flat) const;
  [[nodiscard]] const Source* find_patch(const std::string& name, const Source& user) const;
  [[nodiscard]] Composition compose(const std::string& name, const Source* source, int depth,
                                    std::size_t& parts) const;
  [[nodiscard]] ScaledTexture texture_of(const std::string& name, const Source& source) const;

  std::shared_ptr<const image::Palette> palette_;
  Sources walls_;
  Sources flats_;
  Sources others_;      ///< Definitions of sprites and graphics, and files of any other folder.
  Sources patches_;     ///< With the lumps that are in no folder.
  Sources flat_lumps_;  ///< Also those that a definition overrides, and may have as its patch.
  Sources by_path_;
  Sources sprites_;                                           ///< By frame, as seen from the front.
  std::array<std::vector<Animations::Listing>, 2> listings_;  ///< Of walls and of flats.
  Animations animations_;
  std::vector<std::string> notices_;
};

}  // namespace sectorkit::doom
