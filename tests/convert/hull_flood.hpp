#pragma once

#include <deque>
#include <optional>

#include "convert/quake_game.hpp"

namespace sectorkit::test {

/// Where Quake's player gets in a map of one storey, by a flood of its box over a lattice. It sets
/// off all that it touches or can shoot, one thing at a time. It takes for granted that the player
/// can go back to any place, and is in time for any door.
class HullFlood {
 public:
  struct Settings {
    double spacing = 16;  ///< Of the lattice.
    bool leaps = false;   ///< Whether it may jump over gaps, to a floor at most 24 higher.
  };

  HullFlood(const BrushMap& map, Settings settings);

  /// Goes on until it touches an exit, and gives the name of the next map; or until it is stuck.
  std::optional<std::string> run();
  /// The floor of the place on the lattice that is nearest to this one, if the player got there.
  [[nodiscard]] std::optional<double> floor_at(double x, double y) const;
  [[nodiscard]] const QuakeGame& game() const { return game_; }

 private:
  /// The heights between which the player's feet are free at one place in plan.
  struct Gap {
    double floor = 0;
    double ceiling = 0;
    double deck = 0;  ///< As high as the floor can carry the player.
  };
  struct Piece {
    const BrushMap::Brush* brush = nullptr;
    std::size_t entity = 0;
    bool is_clip = false;
  };
  struct Tile {
    std::vector<Piece> pieces;
    std::vector<std::size_t> touchables;
  };
  struct Span {
    double low = 0;
    double high = 0;
    double deck = 0;
  };

  void add_to_tiles(std::size_t index);
  [[nodiscard]] Vec3 place_of(std::size_t node) const;
  [[nodiscard]] std::optional<std::size_t> node_at(Vec3 place) const;
  [[nodiscard]] std::size_t tile_at(Vec3 place) const;
  void find_spans(Vec3 place, double radius, double height);
  [[nodiscard]] std::optional<Gap> gap_at(Vec3 place, double lowest, double highest);
  [[nodiscard]] std::optional<Gap> stride(const Gap& from, Vec3 to);
  [[nodiscard]] std::optional<Gap> walk(Gap gap, Vec3 from, Vec3 to);
  [[nodiscard]] bool touches(const QuakeGame::Entity& entity, Vec3 place, const Gap& gap);
  [[nodiscard]] bool can_see(Vec3 from, Vec3 to, std::size_t target);

  void arrive(Vec3 feet);
  void enter(std::size_t node, const Gap& gap);
  bool touch_around(std::size_t node);
  void spread();
  bool set_off(std::size_t entity);
  void renew(const QuakeGame::Entity& door);
  bool shoot();
  bool leap();

  QuakeGame game_;
  Settings settings_;
  Vec3 corner_;
  std::size_t columns_ = 0;
  std::size_t rows_ = 0;
  std::size_t tile_columns_ = 0;
  std::vector<Tile> tiles_;
  std::vector<std::optional<Gap>> nodes_;
  std::vector<std::size_t> reached_;
  std::deque<std::size_t> open_;
  std::vector<std::size_t> ledges_;
  std::vector<bool> is_touched_;      ///< Per entity.
  std::vector<std::size_t> touched_;  ///< In order.
  std::vector<Span> spans_;
  std::optional<std::string> exit_;
};

}  // namespace sectorkit::test
