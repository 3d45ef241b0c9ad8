#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sectorkit::jedi {

/// One class of an item in an INF file. Names are in capitals.
struct InfItem {
  enum Event : std::uint32_t {
    crossing = 0x3,
    entry = 0x4,
    nudge = 0x30,
    explosion = 0x40,
    shot = 0x100
  };

  struct Stop {
    enum class Kind : std::uint8_t { absolute, above_floor, other_floor };

    Kind kind = Kind::absolute;
    double height = 0;   ///< Upwards, unlike a level's altitudes.
    std::string sector;  ///< For `other_floor`.
    double delay = 4;    ///< Seconds; negative if it waits for a signal.
    bool is_final = false;
  };

  std::string sector;
  std::optional<std::int64_t> wall;
  bool is_elevator = false;  ///< Otherwise it is a trigger.
  std::string kind;          ///< As in "MOVE_FLOOR" or "SWITCH1". A trigger may have none.
  std::vector<Stop> stops;
  std::int64_t first_stop = 0;
  std::optional<double> speed;
  std::optional<std::uint32_t> events;
  std::vector<std::string> slaves;
  std::vector<std::string> clients;  ///< The sectors that it sends any message to.
};

/// Reads the elevators and triggers of the `.INF` file that goes with a level. Like the game, it
/// passes over what it does not understand. Throws InputError if the text is no such file.
[[nodiscard]] std::vector<InfItem> read_inf(std::string_view text, const std::string& where);

}  // namespace sectorkit::jedi
