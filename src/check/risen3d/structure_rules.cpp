// 3D lines that face the wrong way, or leave gaps to fall through.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "check/risen3d/risen3d_rules.hpp"
#include "geometry/arrangement.hpp"

namespace sectorkit::check {
namespace {

using namespace risen3d;
using geometry::Arrangement;

constexpr double widest_gap = 2 * player_radius;
/// A line that is taller is more likely a fence than a step.
constexpr double tallest_step = 32;
/// Lines that enclose nothing and are farther apart are taken for two structures.
constexpr double widest_span = 128;
constexpr double widest_enclosure = 1024;

/// Per line, whether it has an area behind it that lines with its base enclose.
std::vector<bool> check_facing(const Model& model, const Layers& by_base, Findings& findings) {
  std::vector<bool> is_reported(model.level->linedefs.size());
  for (const FlatFault& fault : model.flat_faults)
    is_reported[fault.linedef] = fault.kind == FlatFault::Kind::inward;
  std::vector<bool> encloses(model.lines.size());
  for (const auto& entry : by_base) {
    std::vector<const Line*> members = entry.second.lines;
    std::erase_if(members, [](const Line* line) { return line->is_ladder; });
    if (members.size() < 3) continue;
    std::vector<geometry::Segment> segments;
    segments.reserve(members.size());
    for (const Line* line : members) {
      segments.push_back(model.level->segment_of(model.level->linedefs[line->linedef]));
    }
    const Arrangement plan = geometry::arrange(segments, model.level->source.where);
    std::map<std::uint32_t, std::vector<std::uint32_t>> inward;
    for (std::size_t k = 0; k < members.size(); ++k) {
      const std::span<const std::uint32_t> path = plan.paths[k];
      const Line& line = *members[k];
      if (path.empty()) continue;
      const auto is_open = [&](std::uint32_t half) {
        return plan.faces[half] == Arrangement::outer_face;
      };
      const auto has_open_back = [&](std::uint32_t half) {
        return is_open(Arrangement::twin(half));
      };
      encloses[&line - model.lines.data()] = std::ranges::none_of(path, has_open_back);
      if (line.flat == no_index && std::ranges::all_of(path, has_open_back) &&
          std::ranges::none_of(path, is_open)) {
        inward[plan.faces[path[0]]].push_back(line.linedef);
      }
    }
    for (const auto& [face, linedefs] : inward) {
      if (std::ranges::any_of(linedefs,
                              [&](std::uint32_t linedef) { return is_reported[linedef]; }))
        continue;
      findings.push_back(
          at_linedef(Severity::warning, "3d-faces-inward", linedefs[0],
                     "faces into its structure; turn it round so that its front looks out" +
                         likewise(linedefs)));
    }
  }
  return encloses;
}

/// How far behind the middle of `line` the line `other` is, if it is there.
std::optional<double> depth_to(const Line& line, const Line& other) {
  const double slant = dot(line.facing(), other.facing());
  if (std::abs(slant) < 1e-9) return std::nullopt;
  const double depth = dot(line.centre() - other.ends[0], other.facing()) / slant;
  if (depth <= hair || distance_to(other.ends, line.centre() - line.facing() * depth) > hair)
    return std::nullopt;
  return depth;
}

/// The nearest line of a layer behind the middle of `line`, and how far it is.
std::pair<const Line*, double> line_behind(const Layer& layer, const Line& line, double reach) {
  std::pair<const Line*, double> nearest{nullptr, reach};
  const std::array way{line.centre(), line.centre() - line.facing() * reach};
  for (const std::uint32_t stack : layer.stacks.meeting(geometry::Box2::around(way).grown(hair))) {
    const Line& other = *layer.lines[layer.stacks.members(stack).back()];
    const std::optional<double> depth = depth_to(line, other);
    if (depth && *depth <= nearest.second) nearest = {&other, *depth};
  }
  return nearest;
}

void check_gaps(const Model& model, const Collision& collision, const Layers& by_top,
                const std::vector<bool>& encloses, Findings& findings) {
  std::vector<bool> is_done(model.lines.size());
  for (const doom::Thing& thing : model.level->things) {
    const Line* perch = model.perch_at(in_space(thing.at));
    // Such a line is there for its thing alone.
    if (perch != nullptr && !perch->lower.is_drawn()) is_done[perch - model.lines.data()] = true;
  }
  std::set<std::pair<geometry::Point, double>> holes;
  // The lines of a stack all ask about one place.
  std::map<Vec3, std::vector<Footing>> footings;
  for (std::size_t i = 0; i < model.lines.size(); ++i) {
    const Line& line = model.lines[i];
    const bool is_step =
        line.top() - line.lower.bottom <= tallest_step || (encloses[i] && line.offset > 0);
    if (is_done[i] || !is_step || line.flat != no_index || line.is_ladder ||
        line.middle.is_drawn() || line.type == LineType::flat_edge ||
        model.controls[line.back] != no_index) {
      continue;
    }
    const auto [other, gap] =
        line_behind(by_top.at(line.top()), line, encloses[i] ? widest_enclosure : widest_span);
    if (other == nullptr || gap <= widest_gap) continue;
    const bool is_parallel = std::abs(dot(line.facing(), other->facing())) > 0.99;
    // An open line before a structure's front is no part of that.
    if (!encloses[i] && (!is_parallel || encloses[other - model.lines.data()])) continue;
    Vec3 place = line.centre() - line.facing() * (gap / 2);
    const auto [known, is_new] = footings.try_emplace(place);
    if (is_new) known->second = collision.footings({.at = place});
    place.z = line.top();
    const std::optional<Footing> footing = support_among(known->second, {.at = place});
    if (!footing || footing->height == line.top() ||
        (footing->on && footing->height >= line.top() - step_height))
      continue;
    is_done[other - model.lines.data()] = encloses[i] || dot(line.facing(), other->facing()) < 0;
    if (!holes.emplace(in_plan(place), place.z).second) continue;
    findings.push_back(at_linedef(Severity::warning, "3d-support-gap", line.linedef,
                                  fmt::format("is {:.0f} units from linedef {}, so a player falls "
                                              "between them; add lines at most {} apart, or flats",
                                              gap, other->linedef, widest_gap)));
    findings.back().position = {place.x, place.y};
  }
}

}  // namespace

void check_structures(const Model& model, const Collision& collision, const Layers& by_base,
                      const Layers& by_top, Findings& findings) {
  check_gaps(model, collision, by_top, check_facing(model, by_base, findings), findings);
}

}  // namespace sectorkit::check
