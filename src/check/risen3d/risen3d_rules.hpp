#pragma once

#include <map>

#include "check/doom/doom_rules.hpp"
#include "risen3d/collision.hpp"

// The rules for Risen3D's structures, which `check_risen3d` calls.
namespace sectorkit::check {

/// Vertices and things this near to where they would line up are taken for slips, in map units.
inline constexpr double near_miss = 4;
/// Places this near to each other are one.
inline constexpr double hair = 1e-3;

/// The 3D lines of one height.
struct Layer {
  std::vector<const risen3d::Line*> lines;  ///< In order.
  risen3d::Stacks stacks;                   ///< Of those.
};
using Layers = std::map<double, Layer>;

void check_entries(const risen3d::Model& model, const risen3d::TextureLookup& textures,
                   Findings& findings);
void check_structures(const risen3d::Model& model, const risen3d::Collision& collision,
                      const Layers& by_base, const Layers& by_top, Findings& findings);
void check_ends(const risen3d::Model& model, const Layers& by_base, Findings& findings);
void check_flats(const risen3d::Model& model, Findings& findings);
void check_things(const risen3d::Model& model, const risen3d::Collision& collision,
                  Findings& findings);
void check_ladders(const risen3d::Model& model, const risen3d::Collision& collision,
                   Findings& findings);
void check_lifts(const risen3d::Model& model, const play::Machinery& machinery, Findings& findings);

}  // namespace sectorkit::check
