#include "sight/layout.hpp"

#include <algorithm>
#include <map>

#include "sight/gates.hpp"

namespace sectorkit::sight {
namespace {

geometry::Arrangement arrange_lines(const Plan& plan) {
  std::vector<geometry::Segment> segments(plan.lines.size());
  std::ranges::transform(plan.lines, segments.begin(), &Line::segment);
  return geometry::arrange(segments, plan.where);
}

void label_faces(const Plan& plan, Layout& layout) {
  layout.face_labels.assign(layout.face_count, no_index);
  std::map<std::uint32_t, std::vector<std::uint32_t>> mixed_faces;
  const auto add = [&](const Claim& claim) {
    if (claim.area == no_index) return;
    for (const std::uint32_t half : layout.paths[claim.line]) {
      const std::uint32_t face = layout.faces[claim.on_back ? Layout::twin(half) : half];
      std::uint32_t& first = layout.face_labels[face];
      if (first == no_index) first = claim.area;
      if (first != claim.area) mixed_faces[face].push_back(claim.area);
    }
  };
  for (std::uint32_t i = 0; i < plan.lines.size(); ++i) {
    add({i, false, plan.lines[i].front});
    add({i, true, plan.lines[i].back});
  }
  for (const Claim& claim : plan.claims) add(claim);

  for (std::uint32_t area = 0; area < plan.area_count; ++area) layout.areas.push_back({&area, 1});
  std::map<std::vector<std::uint32_t>, std::uint32_t> mixtures;
  for (auto& [face, areas] : mixed_faces) {
    areas.push_back(layout.face_labels[face]);
    std::ranges::sort(areas);
    areas.erase(std::unique(areas.begin(), areas.end()), areas.end());
    const auto [mixture, is_new] = mixtures.try_emplace(areas, layout.label_count());
    if (is_new) layout.areas.push_back(areas);
    layout.face_labels[face] = mixture->second;
  }
}

void classify_edges(const Plan& plan, Layout& layout) {
  layout.kinds.resize(layout.origins.size() / 2);
  for (std::uint32_t half = 0; half < layout.origins.size(); half += 2) {
    if (layout.label(half) != layout.label(half + 1)) layout.kinds[half / 2] = EdgeKind::border;
  }
  const auto mark = [&](std::uint32_t line, EdgeKind kind) {
    for (const std::uint32_t half : layout.paths[line]) layout.kinds[half / 2] = kind;
  };
  for (const std::uint32_t line : gate_lines(plan)) mark(line, EdgeKind::gate);
  for (const std::uint32_t line : plan.rules.opaque_lines) mark(line, EdgeKind::wall);
  for (std::uint32_t line = 0; line < plan.lines.size(); ++line) {
    if (plan.lines[line].is_wall) mark(line, EdgeKind::wall);
  }
}

}  // namespace

Layout::Layout(const Plan& plan) : Arrangement(arrange_lines(plan)), area_count(plan.area_count) {
  label_faces(plan, *this);
  classify_edges(plan, *this);
}

std::uint32_t Layout::edge_left_of(std::uint32_t vertex, geometry::Point toward) const {
  const std::span<const std::uint32_t> ring = outgoing[vertex];
  for (const std::uint32_t half : ring) {
    if (!geometry::angle_less(direction(half), toward)) return half;
  }
  return ring.front();
}

}  // namespace sectorkit::sight
