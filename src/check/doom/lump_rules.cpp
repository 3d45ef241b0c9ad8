// A level's lumps: their order, and nodes and blockmaps that are missing or out of date.

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "check/doom/loaded_level.hpp"
#include "doom/bsp/blockmap.hpp"
#include "doom/map/builder_effects.hpp"

namespace sectorkit::check {
namespace {

constexpr std::string_view rebuild_advice = "; build the level's nodes again";

void check_order(const LoadedLevel& loaded, Findings& findings) {
  constexpr std::array<std::string_view, 11> order{"THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES",
                                                   "SEGS",   "SSECTORS", "NODES",    "SECTORS",
                                                   "REJECT", "BLOCKMAP", "BEHAVIOR"};
  const doom::LevelLumps& source = loaded.level.source;
  // Engines that build their own nodes do without the lumps for those.
  const bool may_lack_some = loaded.rules.engine == play::Engine::zdoom || !source.has("SSECTORS");
  std::size_t place = 1;
  for (const std::string_view name : std::span(order).first(source.has("BEHAVIOR") ? 11 : 10)) {
    if (may_lack_some && !source.has(name)) continue;
    const bool is_there = place < source.lumps.size();
    if (!is_there || source.lumps[place].name != name) {
      findings.push_back(
          {Severity::error, "lump-order",
           fmt::format("engines find a level's lumps by their order, and {} where {} belongs",
                       is_there ? printable(source.lumps[place].name) + " lies" : "the level ends",
                       name)});
      return;
    }
    ++place;
  }
}

bool can_open(const CheckContext& context, std::uint32_t sector) {
  const doom::Sector& stored = context.level.sectors[sector];
  return stored.ceiling > stored.floor || context.movers[sector] != std::array{0, 0};
}

/// The one-sided linedefs that a player comes near, and that `lacks` picks. Builders may drop a
/// sliver, or a wall of a sector that stays shut, and nobody is the worse.
template <class Lacks>
std::vector<std::uint32_t> walls_left_out(const LoadedLevel& loaded, const Lacks& lacks) {
  constexpr double shortest = 8;
  std::vector<bool> is_meant(loaded.level.linedefs.size());
  for (const doom::BuilderEffect& effect : doom::builder_effects(loaded.level))
    is_meant[effect.linedef] = effect.hides_front || effect.leaves_blockmap;
  std::vector<std::uint32_t> walls;
  for (std::uint32_t i = 0; i < loaded.level.linedefs.size(); ++i) {
    const doom::Linedef& line = loaded.level.linedefs[i];
    const geometry::Segment ends = loaded.level.segment_of(line);
    if (line.front != no_index && line.back == no_index && !is_meant[i] &&
        length(in_space(ends.to - ends.from)) >= shortest && lacks(i, ends) &&
        can_open(loaded.context, loaded.level.sector_of(line.front)) &&
        loaded.context.area().comes_near(i))
      walls.push_back(i);
  }
  return walls;
}

/// Returns whether the level has a tree that fits it.
bool check_nodes(const LoadedLevel& loaded, Findings& findings) {
  const doom::StoredNodes& nodes = loaded.context.nodes;
  const bool is_needed = loaded.rules.engine != play::Engine::zdoom;
  if (nodes.trees.empty() && !nodes.has_stale) {
    findings.push_back({is_needed ? Severity::error : Severity::info, "nodes-missing",
                        "the level has no nodes, so only ports that build their own can load it"});
    return false;
  }
  if (nodes.has_stale) {
    findings.push_back(
        {is_needed && nodes.trees.empty() ? Severity::error : Severity::warning, "nodes-stale",
         fmt::format("the nodes are damaged, or were built for other lines{}", rebuild_advice)});
    return false;
  }
  std::vector<bool> has_seg(loaded.level.linedefs.size());
  for (const doom::Nodes::Seg& seg : nodes.trees[0].subsectors.values()) {
    if (seg.linedef != no_index) has_seg[seg.linedef] = true;
  }
  const std::vector<std::uint32_t> walls =
      walls_left_out(loaded, [&](std::uint32_t line, geometry::Segment) { return !has_seg[line]; });
  if (!walls.empty()) {
    findings.push_back(at_linedefs(Severity::warning, "nodes-stale", loaded.level, walls,
                                   "has no seg, so it is not drawn"));
    findings.back().message += rebuild_advice;
  }
  return true;
}

void check_blockmap(const LoadedLevel& loaded, Findings& findings) {
  constexpr std::size_t header_size = 8;
  if (loaded.level.source.data("BLOCKMAP").size() < header_size) {
    if (!loaded.is_for_original()) return;
    findings.push_back({loaded.crash_severity(), "blockmap-missing",
                        "the BLOCKMAP is empty, and the original engine cannot build its own, so "
                        "it reads stray memory for one"});
    return;
  }
  const std::optional<doom::Blockmap> blockmap = doom::Blockmap::read(loaded.level);
  if (!blockmap) return;
  // Linedef 0 may be taken for the mark that starts a list.
  const std::vector<std::uint32_t> walls =
      walls_left_out(loaded, [&](std::uint32_t line, geometry::Segment ends) {
        return line != 0 && !blockmap->lists_along(ends, line);
      });
  if (walls.empty()) return;
  findings.push_back(at_linedefs(Severity::warning, "blockmap-stale", loaded.level, walls,
                                 "is missing from the blockmap, so things may pass through it"));
  findings.back().message += rebuild_advice;
}

}  // namespace

void check_lumps(const LoadedLevel& loaded, Findings& findings) {
  if (loaded.rules.is_risen3d) return;  // It builds all that it needs.
  const bool is_binary = loaded.level.format != doom::Format::udmf;
  if (is_binary) check_order(loaded, findings);
  if (check_nodes(loaded, findings) && is_binary) check_blockmap(loaded, findings);
}

}  // namespace sectorkit::check
