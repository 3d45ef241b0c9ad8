#pragma once

#include "check/doom_rules.hpp"
#include "risen3d/collision.hpp"

// The rules for Risen3D's structures, which `check_risen3d` calls.
namespace sectorkit::check {

/// Vertices and things this near to where they would line up are taken for slips, in map units.
inline constexpr double near_miss = 4;

/// A finding at a linedef, whose message goes on from "linedef N".
[[nodiscard]] Finding at_linedef(Severity severity, std::string code, std::uint32_t linedef,
                                 std::string_view message);

void check_entries(const risen3d::Model& model, const risen3d::TextureLookup& textures,
                   Findings& findings);
void check_structures(const risen3d::Model& model, const risen3d::Collision& collision,
                      Findings& findings);
void check_flats(const risen3d::Model& model, Findings& findings);
void check_things(const risen3d::Model& model, const risen3d::Collision& collision,
                  Findings& findings);
void check_ladders(const risen3d::Model& model, const risen3d::Collision& collision,
                   Findings& findings);
void check_lifts(const risen3d::Model& model, const movers::Machinery& machinery,
                 Findings& findings);

}  // namespace sectorkit::check
