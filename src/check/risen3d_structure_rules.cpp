// 3D lines that face the wrong way, miss each other, or leave gaps to fall through.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "check/risen3d_rules.hpp"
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
std::vector<bool> check_facing(const Model& model, Findings& findings) {
  std::map<double, std::vector<std::uint32_t>> by_base;
  for (std::uint32_t i = 0; i < model.lines.size(); ++i) {
    if (!model.lines[i].is_ladder) by_base[model.lines[i].lower.bottom].push_back(i);
  }
  std::vector<bool> is_reported(model.level->linedefs.size());
  for (const FlatFault& fault : model.flat_faults)
    is_reported[fault.linedef] = fault.kind == FlatFault::Kind::inward;
  std::vector<bool> encloses(model.lines.size());
  for (const auto& entry : by_base) {
    const std::vector<std::uint32_t>& members = entry.second;
    if (members.size() < 3) continue;
    std::vector<geometry::Segment> segments;
    segments.reserve(members.size());
    for (const std::uint32_t i : members) {
      segments.push_back(model.level->segment_of(model.level->linedefs[model.lines[i].linedef]));
    }
    const Arrangement plan = geometry::arrange(segments, model.level->source.where);
    std::map<std::uint32_t, std::vector<std::uint32_t>> inward;
    for (std::size_t k = 0; k < members.size(); ++k) {
      const std::span<const std::uint32_t> path = plan.paths[k];
      const Line& line = model.lines[members[k]];
      if (path.empty()) continue;
      const auto is_open = [&](std::uint32_t half) {
        return plan.faces[half] == Arrangement::outer_face;
      };
      const auto has_open_back = [&](std::uint32_t half) {
        return is_open(Arrangement::twin(half));
      };
      encloses[members[k]] = std::ranges::none_of(path, has_open_back);
      if (line.flat == no_index && std::ranges::all_of(path, has_open_back) &&
          std::ranges::none_of(path, is_open)) {
        inward[plan.faces[path[0]]].push_back(line.linedef);
      }
    }
    for (const auto& [face, linedefs] : inward) {
      if (std::ranges::any_of(linedefs,
                              [&](std::uint32_t linedef) { return is_reported[linedef]; }))
        continue;
      std::string others;
      for (std::size_t i = 1; i < linedefs.size(); ++i)
        others += fmt::format("{}{}", i == 1 ? ", and likewise " : ", ", linedefs[i]);
      findings.push_back(at_linedef(
          Severity::warning, "3d-faces-inward", linedefs[0],
          "faces into its structure; turn it round so that its front looks out" + others));
    }
  }
  return encloses;
}

/// How far behind the middle of `line` the line `other` is, if it is there.
std::optional<double> depth_to(const Line& line, const Line& other) {
  const double slant = dot(line.facing(), other.facing());
  if (std::abs(slant) < 1e-9) return std::nullopt;
  const double depth = dot(line.centre() - other.ends[0], other.facing()) / slant;
  if (depth <= 0 || distance_to(other.ends, line.centre() - line.facing() * depth) > 1e-3)
    return std::nullopt;
  return depth;
}

/// The nearest line of the same height behind the middle of `line`, and how far it is.
std::pair<const Line*, double> line_behind(const Model& model, const Line& line, double reach) {
  std::pair<const Line*, double> nearest{nullptr, reach};
  const std::array way{line.centre(), line.centre() - line.facing() * reach};
  for (const std::uint32_t i : model.line_grid.meeting(geometry::Box::around(way).grown(1e-3))) {
    const Line& other = model.lines[i];
    if (&other == &line || other.top() != line.top()) continue;
    const std::optional<double> depth = depth_to(line, other);
    if (depth && *depth <= nearest.second) nearest = {&other, *depth};
  }
  return nearest;
}

void check_gaps(const Model& model, const Collision& collision, const std::vector<bool>& encloses,
                Findings& findings) {
  std::vector<bool> is_done(model.lines.size());
  for (const doom::Thing& thing : model.level->things) {
    const Line* perch = model.perch_at(in_space(thing.at));
    // Such a line is there for its thing alone.
    if (perch != nullptr && !perch->lower.is_drawn()) is_done[perch - model.lines.data()] = true;
  }
  std::set<std::pair<geometry::Point, double>> holes;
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
        line_behind(model, line, encloses[i] ? widest_enclosure : widest_span);
    if (other == nullptr || gap <= widest_gap) continue;
    const bool is_parallel = std::abs(dot(line.facing(), other->facing())) > 0.99;
    // An open line before a structure's front is no part of that.
    if (!encloses[i] && (!is_parallel || encloses[other - model.lines.data()])) continue;
    Vec3 place = line.centre() - line.facing() * (gap / 2);
    place.z = line.top();
    const std::optional<Footing> footing = collision.support({.at = place});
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

bool share_sectors(const Line& a, const Line& b) {
  return std::minmax(a.front, a.back) == std::minmax(b.front, b.back);
}

void check_ends(const Model& model, const Line& line, Findings& findings) {
  const doom::Linedef& stored = model.level->linedefs[line.linedef];
  for (const Vec3 end : line.ends) {
    const std::vector<const Line*> near = model.lines_near(end, near_miss);
    const auto is_peer = [&](const Line* other) {
      return other != &line && other->lower.bottom == line.lower.bottom;
    };
    const bool is_joined = std::ranges::any_of(near, [&](const Line* other) {
      return is_peer(other) && distance_to(other->ends, end) < 1e-3;
    });
    for (const Line* other : near) {
      if (other->linedef >= line.linedef) break;
      const auto misses = [&](Vec3 a, Vec3 b) { return a != b && length(a - b) <= near_miss; };
      const auto matches = [&](Vec3 a, Vec3 b) { return length(a - b) <= near_miss; };
      const bool is_stacked = !is_peer(other) &&
                              length(line.ends[1] - line.ends[0]) > 2 * near_miss &&
                              std::ranges::is_permutation(other->ends, line.ends, matches);
      const doom::Linedef& twin = model.level->linedefs[other->linedef];
      if (is_stacked && !std::ranges::is_permutation(other->ends, line.ends)) {
        return findings.push_back(
            at_linedef(Severity::warning, "3d-misaligned", line.linedef,
                       fmt::format("almost lies on linedef {}; give stacked lines the very same "
                                   "ends, or Risen3D may build bad nodes",
                                   other->linedef)));
      }
      if (std::minmax(twin.from, twin.to) == std::minmax(stored.from, stored.to) &&
          !share_sectors(line, *other)) {
        return findings.push_back(
            at_linedef(Severity::info, "3d-merged-vertices", line.linedef,
                       fmt::format("shares its vertices with linedef {}, which has other sectors; "
                                   "give it its own, or it may not be drawn",
                                   other->linedef)));
      }
      const bool is_open = is_peer(other) && !is_joined && line.flat == no_index &&
                           model.controls[line.back] == no_index &&
                           std::abs(dot(line.facing(), other->facing())) < 0.99 &&
                           (misses(other->ends[0], end) || misses(other->ends[1], end));
      if (is_open) {
        findings.push_back(
            at_linedef(Severity::warning, "3d-not-closed", line.linedef,
                       fmt::format("ends just short of linedef {}; move their ends together",
                                   other->linedef)));
        findings.back().position = {end.x, end.y};
        return;
      }
    }
  }
}

}  // namespace

void check_structures(const Model& model, const Collision& collision, Findings& findings) {
  check_gaps(model, collision, check_facing(model, findings), findings);
  for (const Line& line : model.lines) check_ends(model, line, findings);
}

}  // namespace sectorkit::check
