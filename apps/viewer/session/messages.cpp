#include "viewer/session/messages.hpp"

#include <nlohmann/json.hpp>

namespace sectorkit::viewer {

#define FIELDS NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE
FIELDS(Index, levels, first, edited)
FIELDS(Outline, floor, ceiling, loops)
FIELDS(LevelMap, name, about, walls, steps, sectors, start)
FIELDS(Pin, severity, code, message, position)
FIELDS(SightSummary, sentences, marks, blind_spots, is_searching)
FIELDS(Reason, sentences, is_visible, line, obstacle)
FIELDS(SightLines, targets, lines)
FIELDS(TriggerGroup, source, action, details, lines, sectors, models, chains)
FIELDS(Moment, tic, floor, ceiling, flat, light)
FIELDS(Track, sector, moments)
FIELDS(Timeline, tics, outcome, tracks)
FIELDS(Batch, texture, first, count, is_masked, opacity)
FIELDS(Scene, batches, sentences)
FIELDS(Marker, x, y, z)
FIELDS(RegionFigures, cells, own, drawn)
FIELDS(RegionProblem, finding, region)
FIELDS(RegionsState, origin, cell_size, width, height, cells, masks, drawn, regions, sentences,
       problems, file, is_edited, is_stored, has_conflict, can_undo, can_redo)
#undef FIELDS

template <class Message>
Blob encode(const Message& message) {
  using nlohmann::json;
  return Blob::own(json(message).dump(-1, ' ', false, json::error_handler_t::replace));
}

template Blob encode(const Index&);
template Blob encode(const LevelMap&);
template Blob encode(const std::vector<Pin>&);
template Blob encode(const SightSummary&);
template Blob encode(const Reason&);
template Blob encode(const SightLines&);
template Blob encode(const std::vector<TriggerGroup>&);
template Blob encode(const Timeline&);
template Blob encode(const Scene&);
template Blob encode(const std::vector<Marker>&);
template Blob encode(const RegionsState&);

}  // namespace sectorkit::viewer
