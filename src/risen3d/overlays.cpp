// Which lines leave the ground under a structure as it is.

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "risen3d/loops.hpp"
#include "risen3d/stages.hpp"

namespace sectorkit::risen3d {
namespace {

/// Only whole loops can go, or the sectors beside them would be left open.
void mark_if_closed(Model& model, std::span<const std::uint32_t> linedefs) {
  std::vector<Edge> edges;
  edges.reserve(linedefs.size());
  for (const std::uint32_t i : linedefs)
    edges.push_back({model.level->segment_of(model.level->linedefs[i]), i});
  if (std::ranges::any_of(chains_of(edges),
                          [](const Chain& chain) { return chain.loose.has_value(); }))
    return;
  for (const std::uint32_t i : linedefs) model.is_overlay[i] = true;
}

/// An island of 3D lines that is just like the sector around it is only there to hold flats.
void mark_islands(Model& model, const play::Machinery& machinery) {
  const std::vector<doom::Sector>& sectors = model.level->sectors;
  std::vector<bool> is_acted_on(sectors.size());
  for (const std::vector<const play::Trigger*>& group : machinery.distinct_triggers()) {
    const play::Action& action = group[0]->action;
    for (const std::uint32_t sector : action.kind == play::Kind::teleport && action.tag != 0
                                          ? machinery.tagged(action.tag)
                                          : machinery.sectors_of(*group[0])) {
      is_acted_on[sector] = true;
    }
  }
  for (std::uint32_t sector = 0; sector < sectors.size(); ++sector) {
    std::vector<std::uint32_t> rim;
    std::uint32_t around = no_index;
    bool is_island = !is_acted_on[sector];
    for (const play::Border& border : machinery.borders(sector)) {
      if (!is_island) break;
      if (model.is_overlay[border.line]) continue;
      if (rim.empty()) around = border.other;
      is_island =
          !border.is_front && border.other == around && model.line_of(border.line) != nullptr;
      rim.push_back(border.line);
    }
    if (is_island && !rim.empty() && !is_acted_on[around] &&
        look_alike(sectors[sector], sectors[around]) &&
        sectors[sector].floor == sectors[around].floor &&
        sectors[sector].ceiling == sectors[around].ceiling) {
      mark_if_closed(model, rim);
    }
  }
}

}  // namespace

bool look_alike(const doom::Sector& a, const doom::Sector& b) {
  return a.light == b.light && same_name(a.floor_flat, b.floor_flat) &&
         same_name(a.ceiling_flat, b.ceiling_flat);
}

void mark_overlays(Model& model, const play::Machinery& machinery) {
  for (const LitLine& lit : model.lit_lines)
    model.is_overlay[lit.linedef] = lit.partner != no_index;
  // The ground under a lift stays where it is, so its linked sectors are no part of that.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<std::uint32_t>> decks;
  for (const Line& line : model.lines) {
    model.is_overlay[line.linedef] = line.front == line.back;
    if (line.lift != no_index && line.back != model.lifts[line.lift].sector)
      decks[{line.front, line.back}].push_back(line.linedef);
  }
  for (const auto& deck : decks) mark_if_closed(model, deck.second);
  mark_islands(model, machinery);
}

}  // namespace sectorkit::risen3d
