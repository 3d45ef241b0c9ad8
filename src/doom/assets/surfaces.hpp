#pragma once

#include <array>
#include <map>
#include <string>
#include <unordered_map>

#include "doom/assets/scrollers.hpp"
#include "doom/assets/sector_lights.hpp"
#include "doom/assets/sector_shapes.hpp"
#include "doom/assets/textures.hpp"
#include "doom/map/level.hpp"
#include "world/world.hpp"

namespace sectorkit::doom {

[[nodiscard]] bool is_sky_flat(std::string_view name);

/// Places textures as the engines do, and lists those that it uses in a world.
class Surfaces {
 public:
  /// The first three must outlive this.
  Surfaces(const Level& level, const TextureSet& textures, std::vector<world::Texture>& used,
           play::Game game = play::Game::doom)
      : level_(level),
        textures_(textures),
        used_(used),
        scrollers_(level, game),
        flickers_(flickers_of(level, game)) {}

  /// One of the level's sectors, without its walls.
  [[nodiscard]] world::Sector sector(std::uint32_t index);

  /// `drop` is how far its light falls when it flickers.
  [[nodiscard]] world::Surface flat(const Sector& sector, bool is_ceiling, int drop = 0);
  [[nodiscard]] world::Wall wall(const OutlineEdge& edge);

  /// A texture that has its top left corner at `anchor`, and runs along `direction`. Without a
  /// name it is not drawn.
  [[nodiscard]] world::Surface upright(std::string_view name, world::Vec3 anchor,
                                       world::Vec3 direction, int light, bool is_flat = false);

 private:
  struct Entry {
    std::uint32_t index = 0;
    double x_scale = 1;
    double y_scale = 1;
    bool pans_in_map_units = false;
  };
  /// One of a sidedef's three textures, with the height of its top or, if pegged, its bottom.
  struct Part {
    std::string_view name;
    std::string_view suffix;  ///< Of its UDMF fields.
    double height = 0;
    bool stands = false;
  };
  struct Placed {
    world::Surface surface;
    double bottom = 0;
    double top = 0;
  };

  [[nodiscard]] Entry entry(std::string_view name, bool for_flat);
  [[nodiscard]] std::uint32_t scrolling(std::uint32_t texture, world::Vec2 speed);
  [[nodiscard]] Placed place(const OutlineEdge& edge, const Sidedef& side, const Part& part);
  void add_steps(world::Wall& wall, const OutlineEdge& edge, const Sidedef& side,
                 std::uint32_t flags);
  void add_middle(world::Wall& wall, const OutlineEdge& edge, const Sidedef& side);
  [[nodiscard]] world::Surface stand_in(const OutlineEdge& edge, const Sector& sector,
                                        bool is_ceiling);

  const Level& level_;
  const TextureSet& textures_;
  std::vector<world::Texture>& used_;
  std::array<std::unordered_map<std::string, Entry>, 2> entries_;  ///< For walls and for flats.
  Scrollers scrollers_;
  /// The copy in `used_` of a texture at a speed.
  std::map<std::pair<std::uint32_t, world::Vec2>, std::uint32_t> scrolling_;
  std::vector<SectorFlicker> flickers_;
};

/// A number of a UDMF field, or `otherwise` where it is absent or absurdly large.
[[nodiscard]] double number_or(const Fields& fields, std::string_view key, double otherwise,
                               std::string_view suffix = {});

}  // namespace sectorkit::doom
