#include "viewer/session/messages.hpp"

#include <nlohmann/json.hpp>

namespace sectorkit::viewer {

#define FIELDS NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE
FIELDS(ListedLevel, name, number, edition, failure, regions, is_edited)
FIELDS(Index, levels, first, failure)
FIELDS(Outline, floor, ceiling, loops)
FIELDS(LevelMap, name, about, walls, steps, sectors, start)
FIELDS(MapThing, x, y, z, angle, type, kind, sector)
FIELDS(Pin, severity, code, message, position)
FIELDS(SightSummary, sentences, notices, effects, named)
FIELDS(TableSearch, verdict, effects, blind_spots)
FIELDS(Reason, is_visible, sentences, line, obstacles)
FIELDS(ReasonRow, firsts, runs, reasons)
FIELDS(TriggerGroup, source, action, linedefs, lines, sectors, steps)
FIELDS(TriggerList, groups, sets)
FIELDS(TriggerOutcome, details, models, chains)
FIELDS(Moment, tic, floor, ceiling, flat, light)
FIELDS(Track, sectors, moments)
FIELDS(Timeline, tics, outcome, tracks)
FIELDS(Batch, texture, first, count, is_masked, opacity)
FIELDS(Scene, batches, sentences)
FIELDS(RouteStep, text, position)
FIELDS(Way, walks, steps)
FIELDS(RouteAnswer, sentences, way)
FIELDS(Trap, position, hurts, way)
FIELDS(Reach, doubt, unreached)
FIELDS(HeatCell, x, y, counts, angles)
FIELDS(HeatMap, sentences, cell_size, limits, cells)
FIELDS(Leaf, parent, sector, segs, loop)
FIELDS(NodeTree, sentences, partitions, parents, subsectors, splits)
FIELDS(RegionFigures, cells, own, drawn)
FIELDS(RegionProblem, finding, region)
FIELDS(RegionsState, origin, cell_size, width, height, cells, masks, drawn, regions, sentences,
       problems, file, standing, question, revision, can_undo, can_redo)
#undef FIELDS

template <class Message>
Blob encode(const Message& message) {
  using nlohmann::json;
  return Blob::own(json(message).dump(-1, ' ', false, json::error_handler_t::replace));
}

template Blob encode(const Index&);
template Blob encode(const LevelMap&);
template Blob encode(const std::vector<MapThing>&);
template Blob encode(const std::vector<Pin>&);
template Blob encode(const SightSummary&);
template Blob encode(const TableSearch&);
template Blob encode(const Reason&);
template Blob encode(const ReasonRow&);
template Blob encode(const TriggerList&);
template Blob encode(const TriggerOutcome&);
template Blob encode(const Timeline&);
template Blob encode(const Scene&);
template Blob encode(const RouteAnswer&);
template Blob encode(const std::vector<Trap>&);
template Blob encode(const Reach&);
template Blob encode(const HeatMap&);
template Blob encode(const NodeTree&);
template Blob encode(const RegionsState&);

}  // namespace sectorkit::viewer
