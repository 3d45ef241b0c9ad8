// Things that were meant to start on a structure.

#include <fmt/core.h>

#include <algorithm>

#include "check/risen3d/risen3d_rules.hpp"
#include "play/specials/risen3d_wiring.hpp"

namespace sectorkit::check {
namespace {

using namespace risen3d;

constexpr int teleport_destination = 14;

std::optional<Finding> check_perch(const Model& model, const Collision& collision,
                                   const doom::Thing& thing) {
  const Vec3 place = in_space(thing.at);
  const Line& perch = *model.perch_at(place);
  const std::uint32_t sector = collision.sector_at(place);
  const bool is_apart =
      perch.front != perch.back ||
      (perch.back != sector && model.controls[perch.back] == no_index && perch.lift == no_index);
  if (thing.type == teleport_destination && (is_apart || perch.type != LineType::standard)) {
    return at_linedef(Severity::warning, "3d-teleport-line", perch.linedef,
                      "is under a teleport destination; to raise that, it must be of type A, with "
                      "the destination's sector on both sides");
  }
  for (const Line* other : model.lines_near(place, placing_tolerance)) {
    if (other->top() == perch.top()) continue;
    return at_linedef(
        Severity::info, "3d-thing-ambiguous", perch.linedef,
        fmt::format("and linedef {} offer a thing the heights {} and {}; give it a line of its own",
                    other->linedef, perch.top(), other->top()));
  }
  return std::nullopt;
}

std::optional<Finding> check_thing(const Model& model, const Collision& collision,
                                   std::uint32_t index) {
  const doom::Thing& thing = model.level->things[index];
  const Vec3 place = in_space(thing.at);
  if (model.perch_at(place) != nullptr) return check_perch(model, collision, thing);
  if (const std::vector<const Line*> near = model.lines_near(place, near_miss); !near.empty()) {
    const Line& line = *std::ranges::min(
        near, {}, [&](const Line* each) { return distance_to(each->ends, place); });
    return at_linedef(
        Severity::warning, "3d-thing-off-line", line.linedef,
        fmt::format("misses thing {} by {:.2g} units, so that starts on the floor and not at {}; "
                    "move it to within {} of the line",
                    index, distance_to(line.ends, place), line.top(), placing_tolerance));
  }
  const std::vector<std::uint32_t> flats = model.flats_at(place);
  const std::uint32_t sector = collision.sector_at(place);
  if (flats.empty() || sector == no_index) return std::nullopt;
  const Flat& lowest = model.flats[std::ranges::min(
      flats, {}, [&](std::uint32_t i) { return model.flats[i].bottom; })];
  const bool is_buried =
      lowest.bottom <= model.level->sectors[sector].floor && lowest.top > lowest.bottom;
  if (!is_buried && flats.size() < 2) return std::nullopt;
  return at_linedef(is_buried ? Severity::warning : Severity::info, "3d-thing-no-line",
                    lowest.linedef,
                    fmt::format("has flats {} thing {}, which is on no line and starts on the "
                                "floor; put a 3D line under it to raise it",
                                is_buried ? "that bury" : "in a stack over", index));
}

}  // namespace

void check_things(const Model& model, const Collision& collision, Findings& findings) {
  for (std::uint32_t i = 0; i < model.level->things.size(); ++i) {
    if (model.level->things[i].type == play::risen3d_thing) continue;
    if (std::optional<Finding> finding = check_thing(model, collision, i)) {
      finding->thing = i;
      findings.push_back(std::move(*finding));
    }
  }
}

}  // namespace sectorkit::check
