#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "regions/statistics.hpp"
#include "sectorkit/progress.hpp"

namespace sectorkit::regions {

enum class Layout : std::uint8_t {
  sight,   ///< Masks from real visibility, and the regions that draw least with them.
  single,  ///< One region, everything visible.
  blocks,  ///< Rectangles, visible within a distance.
  areas,   ///< Connected floors, visible within a distance.
};

/// In the order of Layout.
inline constexpr std::array<std::string_view, 4> layout_names{"sight", "single", "blocks", "areas"};

/// Takes any letter case. Throws InputError for any other word.
[[nodiscard]] Layout layout_named(std::string_view name);

/// In map units.
inline constexpr int max_margin = 1024;

struct Options {
  Layout layout = Layout::sight;
  int regions = max_regions;     ///< The most to make, from 1 to 32.
  std::optional<int> cell_size;  ///< Map units. By default it goes by the level's size.
  /// A grid to keep, in place of a new one. It grows if it does not hold the level.
  std::optional<Grid> grid;
  double distance = 12;  ///< Cells. In `blocks` and `areas`, closer regions draw each other.
  double margin = 64;    ///< Map units by which the camera may trail the player, in `sight`.
};

/// Every region in use draws itself. With `sight`, a camera draws every triangle and every cell
/// that can be seen from any place within the margin of it, with all doors open. The result
/// depends on the arguments alone. Throws InputError if an option is out of range.
[[nodiscard]] Regions generate(const MeshedLevel& meshed, const Options& options,
                               const Progress& progress = {});

/// A sentence on the most that one region draws. If that is heavy, it has advice on the options
/// from which the regions came.
[[nodiscard]] std::string describe_result(const Statistics& statistics,
                                          const std::optional<Options>& options);

}  // namespace sectorkit::regions
