#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/game_options.hpp"
#include "doom/level_file.hpp"
#include "reject/sighting.hpp"

// What the commands that build and question tables have in common.

namespace sectorkit::cli {

/// `--game` and `--with`, and `--tight` for the commands that add it.
struct SightArguments {
  GameOptions game;
  bool tight = false;

  void declare_tight(Command& command);
  [[nodiscard]] reject::SightOptions options_for(const doom::LevelFile& input) const;
};

/// Adds `--options`.
void declare_options_file(Command& command, std::optional<std::string>& target);

/// The number of a sector. Throws InputError if `word` is none.
[[nodiscard]] std::uint32_t parse_sector(const std::string& word,
                                         std::string_view alternative = "");

/// As in "Efficiency: 40%". Only an empty table gets 0, and only a full one 100.
[[nodiscard]] std::string describe_efficiency(double percent);
/// As in "the table has 0 bytes, but needs 2 for 4 sectors".
[[nodiscard]] std::string describe_size(const reject::RejectTable& table);
/// As in "sector 3 sees sector 7: (64, 32) to (300.5, 96)".
[[nodiscard]] std::string describe(const reject::Sighting& sighting);
[[nodiscard]] Json to_json(const std::optional<reject::SightLine>& line);
[[nodiscard]] Json to_json(const std::vector<reject::Sighting>& sightings);

/// Reads these levels and calls `work` with each one's place in `levels`, side by side. Returns for
/// each the reason why it is damaged, or nothing. A mistake in the options is thrown on.
[[nodiscard]] std::vector<std::string> for_each_level(
    const doom::LevelFile& file, std::span<const std::size_t> levels,
    const std::function<void(std::size_t, const doom::Level&)>& work);

/// Prints the failures that are not empty and those of `file`. Returns whether there were any.
bool print_failures(const Console& console, const doom::LevelFile& file,
                    std::span<const std::string> failures);

}  // namespace sectorkit::cli
