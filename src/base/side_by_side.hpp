#pragma once

#include <functional>

namespace sectorkit {

/// Runs both. A thread that is done with `shorter` joins the work that is nested in `longer`. Of
/// two exceptions, rethrows that of `longer`.
void side_by_side(const std::function<void()>& longer, const std::function<void()>& shorter);

}  // namespace sectorkit
