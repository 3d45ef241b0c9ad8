#pragma once

#include <optional>

#include "reject/table.hpp"

namespace sectorkit::reject {

/// What RMB's EFFECT program does. It knows no rooms.
struct SimpleEffect {
  bool is_blind = false;  ///< If not, it is SAFE.
  bool sees_itself = false;
  std::optional<std::uint32_t> sector;  ///< Absent for all.
};

/// `table` with the effect. One of the wrong size counts as hiding nothing.
[[nodiscard]] RejectTable with_effect(const RejectTable& table, const SimpleEffect& effect);

}  // namespace sectorkit::reject
