#include "reject/query/wording.hpp"

#include <fmt/core.h>

namespace sectorkit::reject {
namespace {

std::string describe_obstacle(const Obstacle& obstacle) {
  using enum Obstacle::Kind;
  if (obstacle.kind == closed) return fmt::format("Linedef {} never opens.", obstacle.linedef);
  return fmt::format("The {} at linedef {} is never {} {}.", name_of(obstacle.kind),
                     obstacle.linedef, obstacle.kind == sill ? "below" : "above", obstacle.height);
}

}  // namespace

std::string_view name_of(Obstacle::Kind kind) {
  constexpr std::string_view names[] = {"closed", "sill", "lintel"};
  return names[static_cast<int>(kind)];
}

std::string describe(const SightLine& line) {
  const auto point = [&](geometry::Vec2 at, std::size_t end) {
    const std::string height = line.heights ? fmt::format(", {:.6g}", (*line.heights)[end]) : "";
    return fmt::format("({:.9g}, {:.9g}{})", at.x, at.y, height);
  };
  return point(line.from, 0) + " to " + point(line.to, 1);
}

std::vector<std::string> describe_sight(std::uint32_t looker, std::uint32_t target,
                                        const Explanation& why) {
  std::vector<std::string> said{fmt::format("Sector {} {} sector {}.", looker,
                                            why.is_visible ? "sees" : "does not see", target)};
  if (why.is_walled_off) said.emplace_back("Walls block every line between them.");
  if (why.is_hidden_by_heights) {
    said.emplace_back("Floors and ceilings block every line between them.");
  }
  if (why.obstacle) said.push_back(describe_obstacle(*why.obstacle));
  for (const Origin& origin : why.hidden_by) {
    said.push_back(fmt::format("Hidden by {} ({})", origin.text, origin.location()));
  }
  if (why.shown_by) {
    said.push_back(
        fmt::format("Made visible by {} ({})", why.shown_by->text, why.shown_by->location()));
  }
  if (why.line) {
    const char* const kind = why.is_hidden_by_heights ? " in plan"
                             : why.is_visible         ? ""
                                                      : " without the options";
    said.push_back(fmt::format("Sight line{}: {}", kind, describe(*why.line)));
  } else if (why.is_visible && !why.shown_by && looker != target) {
    said.emplace_back("Sight cannot be ruled out, but there is no line to show.");
  }
  return said;
}

std::vector<std::string> describe(std::uint32_t looker, std::uint32_t target,
                                  const Explanation& why) {
  std::vector<std::string> said = describe_sight(looker, target, why);
  if (!why.is_stored_visible) {
    said.emplace_back("The stored table is missing or has the wrong size.");
  } else if (*why.is_stored_visible != why.is_visible) {
    said.emplace_back(why.is_visible
                          ? "Yet the stored table hides the pair: an effect, or a blind spot."
                          : "The stored table leaves the pair to the engine's own test.");
  }
  return said;
}

}  // namespace sectorkit::reject
