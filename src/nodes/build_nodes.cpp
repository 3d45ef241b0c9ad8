#include "nodes/build_nodes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doom/bsp/node_writers.hpp"
#include "nodes/node_list.hpp"
#include "nodes/segs.hpp"
#include "nodes/sketch.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::nodes {
namespace {

void check_range(const doom::Level& level) {
  constexpr std::int64_t limit = 0x8000 * geometry::unit;
  for (std::size_t i = 0; i < level.linedefs.size(); ++i) {
    const auto [from, to] = level.segment_of(level.linedefs[i]);
    const auto [least, most] = std::minmax({from.x, from.y, to.x, to.y});
    if (least >= -limit && most < limit) continue;
    throw InputError(
        level.source.where,
        fmt::format("linedef {} is over 32767 units from the origin, where no nodes reach", i));
  }
}

/// The format that is asked for, unless the level needs GL nodes whatever its tree is like.
NodeFormat format_for(const doom::Level& level, NodeFormat asked) {
  if (is_gl(asked)) return asked;
  // Engines read only GL nodes there, so a format stands for the one that is packed like it.
  if (level.format == doom::Format::udmf)
    return asked == NodeFormat::znod ? NodeFormat::zgl3 : NodeFormat::xgl3;
  if (level.linedefs.size() <= doom::max_narrow_linedefs) return asked;
  if (asked == NodeFormat::automatic) return NodeFormat::xgl3;
  throw InputError(level.source.where,
                   fmt::format("has {} linedefs, too many for the {} format; choose GL nodes",
                               level.linedefs.size(), name_of(asked)));
}

bool has_overlong_line(const doom::Level& level) {
  return std::ranges::any_of(level.linedefs, [&](const doom::Linedef& line) {
    const auto [from, to] = level.segment_of(line);
    return !fits_node(to - from);
  });
}

}  // namespace

BuiltNodes build_nodes(const doom::Level& level, std::span<const doom::BuilderEffect> effects,
                       const NodeSettings& settings, const Progress& progress, ScoreKernel kernel,
                       const ChooseVariation& choose) {
  const std::string& where = level.source.where;
  const NodeFormat format = format_for(level, settings.format);
  if (level.format == doom::Format::udmf) check_range(level);
  const std::vector<bool> is_self_referencing = find_self_referencing(level);
  // Ports that draw from GL nodes build their own if a line has no seg.
  Sketch sketch = sketch_of(level, effects, is_self_referencing, settings.best && !is_gl(format));
  if (sketch.pieces.empty()) sketch = sketch_of(level, effects, is_self_referencing, false);
  if (sketch.pieces.empty()) throw InputError(where, "has no linedef to draw");
  const bool is_complete = sketch.has_all_sides && !has_overlong_line(level);
  const bool varies = choose && (format == NodeFormat::automatic || format == NodeFormat::vanilla);
  const Pieces pieces = varies ? sketch.pieces : Pieces();
  PartitionTree partitions =
      partition(sketch.lines, std::move(sketch.pieces), {settings.best, kernel, where}, progress);
  if (varies) {
    const Variation::Source source{level,   sketch.lines,        pieces,
                                   effects, is_self_referencing, kernel};
    partitions = choose({source, std::move(partitions)}).partitions();
  }
  const SubsectorTree tree = separate_sectors(level, sketch.lines, std::move(partitions),
                                              is_self_referencing, is_gl(format));

  const auto in_format = [&](NodeFormat chosen) {
    return BuiltNodes{
        is_gl(chosen) ? closed_nodes(level, sketch.lines, tree)
                      : open_nodes(level, sketch.lines, tree, effects, doom::is_classic(chosen)),
        chosen};
  };
  BuiltNodes built = in_format(format == NodeFormat::automatic ? NodeFormat::vanilla : format);
  if (!doom::can_hold(built.format, built.tree) && format == NodeFormat::automatic) {
    // Of the larger formats, only DeePBSP's stores the segs' angles.
    const bool has_angles =
        std::ranges::any_of(effects, [](const auto& effect) { return effect.angle.has_value(); });
    built = in_format(has_angles ? NodeFormat::deep : NodeFormat::xnod);
  }
  if (!doom::can_hold(built.format, built.tree)) {
    throw InputError(
        where,
        fmt::format("has {} segs in {} subsectors, too many for the {} format; choose another",
                    built.tree.subsectors.values().size(), built.tree.subsectors.size(),
                    name_of(built.format)));
  }
  built.splits = count_splits(level, built.tree);
  built.is_complete = is_complete;
  return built;
}

}  // namespace sectorkit::nodes
