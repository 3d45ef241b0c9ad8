#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "support/brush_map.hpp"

namespace sectorkit::test {

/// The doors, buttons and triggers of a map, as Quake's stock game code runs them on the normal
/// skill. It shares no code with the converter. A door takes no time to move, but waits as long.
class QuakeGame {
 public:
  struct Entity {
    const BrushMap::Entity* source = nullptr;
    std::string kind;
    Vec3 low;  ///< Of its brushes as they are built.
    Vec3 high;
    bool is_gone = false;
    int count = 0;
    double busy_until = -1;
    // Of a door: how far it is above where it was built.
    std::array<double, 2> ends{};  ///< At first, and when it has been used.
    bool is_used = false;
    bool swings = false;  ///< It has gone and come back, and can do so again.

    [[nodiscard]] std::string text(const std::string& key) const;
    [[nodiscard]] double number(const std::string& key, double otherwise = 0) const;
    [[nodiscard]] bool has_flag(int flag) const {
      return (static_cast<int>(number("spawnflags")) & flag) != 0;
    }
    [[nodiscard]] double offset() const { return ends[is_used ? 1 : 0]; }
  };

  /// What came of a player's deed.
  struct Outcome {
    std::set<std::size_t> doors;           ///< That have moved or are gone.
    std::vector<std::size_t> teleporters;  ///< That worked for a moment.
    std::vector<std::string> messages;
  };

  explicit QuakeGame(const BrushMap& map);

  /// Touches, takes or kills an entity, and waits until all is at rest.
  Outcome set_off(std::size_t index);
  /// Touches a trigger or a button, and waits only for so many seconds.
  void touch(std::size_t index, double seconds);
  [[nodiscard]] const std::vector<Entity>& entities() const { return entities_; }
  [[nodiscard]] const Entity& destination_of(const Entity& teleporter) const;

 private:
  struct Event {
    std::size_t entity = 0;
    bool is_return = false;  ///< Of a door. Otherwise its delay has passed.
  };

  void run_until(double end);
  void use(std::size_t index);
  void use_door(std::size_t index);
  void fire_later(std::size_t index);
  void fire(std::size_t index);

  std::vector<Entity> entities_;
  std::multimap<std::string, std::size_t> named_;
  std::multimap<double, Event> events_;
  std::map<std::size_t, bool> moved_;  ///< The doors of one deed, and whether they had been used.
  std::set<std::size_t> travelled_;    ///< The doors that were away for some time.
  double time_ = 0;
  Outcome outcome_;
};

}  // namespace sectorkit::test
