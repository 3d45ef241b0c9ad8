#pragma once

#include <optional>
#include <vector>

#include "reject/table.hpp"
#include "sectorkit/game.hpp"

namespace sectorkit::reject {

[[nodiscard]] std::vector<std::uint32_t> visible_from(const RejectTable& table,
                                                      std::uint32_t looker);

/// How many ordered pairs are hidden one way only, or from themselves.
[[nodiscard]] std::uint64_t count_effects(const RejectTable& table);

struct SparedTests {
  std::size_t monsters = 0;
  /// Of the tests from each monster's starting place to a target anywhere on the level's floor,
  /// the share that the table answers. Absent without monsters or floor.
  std::optional<double> percent;
};

[[nodiscard]] SparedTests spared_tests(const RejectTable& table, const doom::Level& level,
                                       play::Game game);

}  // namespace sectorkit::reject
