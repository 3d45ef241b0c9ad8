#pragma once

#include "regions/generate.hpp"

/// The layouts behind `generate`. Each gets regions whose grid holds the level, whose cells are all
/// `no_region` and whose masks are 0. It may leave cells that way where no camera goes.
namespace sectorkit::regions {

inline constexpr std::uint8_t no_region = 0xff;

void lay_out_blocks(Regions& regions, const Options& options);
void lay_out_areas(Regions& regions, const MeshedLevel& meshed, const Options& options);
void lay_out_by_sight(Regions& regions, const MeshedLevel& meshed, const Options& options,
                      const Progress& progress);

/// Gives each cell without a region that of the nearest cell with one, or else 0.
void fill_gaps(Regions& regions);

/// The least cell size, of `least` times a power of two, at which `sight` is quick on a level.
[[nodiscard]] double quick_cell_size(const MeshedLevel& meshed, double least,
                                     double most_floor_cells);

}  // namespace sectorkit::regions
