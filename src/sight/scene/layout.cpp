// Arranges the plan's lines with the outlines of its patches and tiles. Each face then gets the set
// of areas that the sides and claims around it name, and each edge the kind that it has for sight.

#include "sight/scene/layout.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "base/disjoint_sets.hpp"
#include "base/sorted.hpp"
#include "sight/scene/gates.hpp"

namespace sectorkit::sight {
namespace {

/// The plan's lines, then the sides of its patches, then those of its tiles.
geometry::Arrangement arrange_lines(const Plan& plan) {
  std::vector<geometry::Segment> segments(plan.lines.size());
  std::ranges::transform(plan.lines, segments.begin(), &Line::segment);
  for (const std::vector<Patch>* patches : {&plan.patches, &plan.tiles}) {
    for (const Patch& patch : *patches) {
      for (std::size_t i = 0; i < patch.corners.size(); ++i)
        segments.push_back({patch.corners[i], patch.corners[(i + 1) % patch.corners.size()]});
    }
  }
  return geometry::arrange(segments, plan.where);
}

/// Per face, one that stands for all that only outlines part it from.
std::vector<std::uint32_t> join_across_outlines(const Plan& plan, const Layout& layout) {
  std::vector<std::uint32_t> wholes(layout.face_count);
  std::iota(wholes.begin(), wholes.end(), 0U);
  if (layout.paths.size() == plan.lines.size()) return wholes;
  const std::span<const std::uint32_t> halves = layout.paths.values();
  const std::uint32_t first_outline = layout.paths.start(plan.lines.size());
  std::vector<bool> is_line(layout.origins.size() / 2);
  for (const std::uint32_t half : halves.first(first_outline)) is_line[half / 2] = true;
  DisjointSets sets(layout.face_count);
  for (const std::uint32_t half : halves.subspan(first_outline)) {
    if (!is_line[half / 2]) sets.join(layout.faces[half], layout.faces[Layout::twin(half)]);
  }
  for (std::uint32_t& whole : wholes) whole = sets.find(whole);
  return wholes;
}

/// Per patch and then per tile, the faces inside it.
Lists<std::uint32_t> fill_outlines(const Plan& plan, const Layout& layout) {
  Lists<std::uint32_t> insides;
  if (plan.patches.empty() && plan.tiles.empty()) return insides;
  const auto borders = Lists<std::uint32_t>::gather(layout.face_count, [&](const auto& file) {
    for (std::uint32_t half = 0; half < layout.origins.size(); ++half)
      file(layout.faces[half], half);
  });
  // Both hold the number of the last outline that had the half-edge, or the face.
  std::vector<std::uint32_t> runs_along(layout.origins.size(), no_index);
  std::vector<std::uint32_t> holds(layout.face_count, no_index);
  std::size_t side = plan.lines.size();
  for (const std::vector<Patch>* patches : {&plan.patches, &plan.tiles}) {
    for (const Patch& patch : *patches) {
      const std::uint32_t number = size32(insides);
      const std::uint32_t first = layout.paths.start(side);
      side += patch.corners.size();
      const auto outline = layout.paths.values().subspan(first, layout.paths.start(side) - first);
      std::vector<std::uint32_t> faces;
      const auto enter = [&](std::uint32_t half) {
        const std::uint32_t face = layout.faces[half];
        if (std::exchange(holds[face], number) != number) faces.push_back(face);
      };
      for (const std::uint32_t half : outline) runs_along[half] = number;
      for (const std::uint32_t half : outline) {
        // Rounding can fold a sharp tip into one edge, which has the outside on both sides.
        if (runs_along[Layout::twin(half)] != number) enter(half);
      }
      for (std::size_t next = 0; next < faces.size();) {
        for (const std::uint32_t half : borders[faces[next++]]) {
          if (runs_along[half] != number) enter(Layout::twin(half));
        }
      }
      insides.push_back(faces);
    }
  }
  return insides;
}

void label_faces(const Plan& plan, Layout& layout) {
  const std::vector<std::uint32_t> wholes = join_across_outlines(plan, layout);
  const Lists<std::uint32_t> insides = fill_outlines(plan, layout);
  layout.face_labels.assign(layout.face_count, no_index);
  std::map<std::uint32_t, std::vector<std::uint32_t>> mixed_faces;
  const auto put = [&](std::uint32_t face, std::uint32_t area) {
    std::uint32_t& first = layout.face_labels[face];
    if (first == no_index) first = area;
    if (first != area) mixed_faces[face].push_back(area);
  };
  std::vector<std::vector<std::uint32_t>> claimed(plan.patches.size());
  const auto add = [&](const Claim& claim) {
    if (claim.area == no_index) return;
    for (const std::uint32_t half : layout.paths[claim.line]) {
      const std::uint32_t whole = wholes[layout.faces[claim.on_back ? Layout::twin(half) : half]];
      claim.patch == no_index ? put(whole, claim.area) : claimed[claim.patch].push_back(whole);
    }
  };
  for (std::uint32_t i = 0; i < plan.lines.size(); ++i) {
    add({i, false, plan.lines[i].front});
    add({i, true, plan.lines[i].back});
  }
  for (const Claim& claim : plan.claims) add(claim);

  for (auto& [face, areas] : mixed_faces) sort_without_repeats(areas);
  for (std::uint32_t face = 0; face < layout.face_count; ++face) {
    if (wholes[face] == face) continue;
    layout.face_labels[face] = layout.face_labels[wholes[face]];
    if (const auto mixed = mixed_faces.find(wholes[face]); mixed != mixed_faces.end())
      mixed_faces[face] = mixed->second;
  }
  for (std::size_t i = 0; i < plan.patches.size(); ++i) {
    sort_without_repeats(claimed[i]);
    for (const std::uint32_t face : insides[i]) {
      if (std::ranges::binary_search(claimed[i], wholes[face])) put(face, plan.patches[i].area);
    }
  }

  for (std::uint32_t area = 0; area < plan.area_count; ++area) layout.areas.push_back({&area, 1});
  if (!plan.tiles.empty()) {
    for (const auto& [face, areas] : mixed_faces) layout.face_labels[face] = no_index;
    for (std::size_t i = 0; i < plan.tiles.size(); ++i) {
      for (const std::uint32_t face : insides[plan.patches.size() + i]) {
        if (mixed_faces.contains(face)) layout.face_labels[face] = plan.tiles[i].area;
      }
    }
    return;
  }
  std::map<std::vector<std::uint32_t>, std::uint32_t> mixtures;
  for (auto& [face, areas] : mixed_faces) {
    areas.push_back(layout.face_labels[face]);
    sort_without_repeats(areas);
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
