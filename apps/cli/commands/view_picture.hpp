#pragma once

#include <cstdint>
#include <string>

#include "doom/map/level.hpp"

namespace sectorkit::cli {

/// Writes what a sector sees by the level's stored table, as the PNG or SVG that `path` names.
void write_view_picture(const std::string& path, const doom::Level& level, std::uint32_t sector);

}  // namespace sectorkit::cli
