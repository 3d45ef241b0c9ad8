#pragma once

#include "image/drawing.hpp"
#include "reject/table.hpp"

namespace sectorkit::reject {

/// A map of a level, coloured by what a table lets one of its sectors see and be seen by.
[[nodiscard]] image::Drawing draw_view(const doom::Level& level, const RejectTable& table,
                                       std::uint32_t sector);

}  // namespace sectorkit::reject
