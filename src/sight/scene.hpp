#pragma once

#include "sight/filing.hpp"
#include "sight/gates.hpp"
#include "sight/kernels.hpp"
#include "sight/layout.hpp"
#include "sight/mesh.hpp"

namespace sectorkit::sight {

/// A plan made ready for questions. Each stage is built from those before it.
struct Scene {
  /// Throws InputError if the plan's lines cross past the limit.
  explicit Scene(const Plan& plan, const Kernels& chosen = best_kernels())
      : layout(plan), gates(plan, layout), mesh(layout), filing(layout, mesh), kernels(chosen) {}

  Layout layout;
  Gates gates;
  Mesh mesh;
  Filing filing;
  const Kernels& kernels;
};

}  // namespace sectorkit::sight
