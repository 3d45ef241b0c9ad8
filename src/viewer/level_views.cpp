#include "viewer/level_views.hpp"

namespace sectorkit::viewer {

SightView& LevelViews::sight(const Progress& progress) {
  if (!sight_) {
    sight_ = level_.doom ? table_sight(*level_.doom, progress) : plan_sight(level_.world, progress);
  }
  return *sight_;
}

const MovesView* LevelViews::moves() {
  if (!moves_ && level_.doom) moves_.emplace(level_.doom->machinery);
  return moves_ ? &*moves_ : nullptr;
}

const SpaceView& LevelViews::space() { return space_ ? *space_ : space_.emplace(level_.world); }

RegionsView& LevelViews::regions() {
  return regions_ ? *regions_ : regions_.emplace(level_.world, regions_file_);
}

Timeline LevelViews::play(Words cues) {
  if (moves() == nullptr) cues.refuse();
  std::vector<MovesView::Cue> list;
  while (!cues.at_end()) {
    list.push_back({cues.below(moves()->size()), cues.below(MovesView::last_tic + 1)});
  }
  return moves()->play(list);
}

Blob LevelViews::answer(Words request) {
  const auto sector = [&] { return request.below(level_.world.sectors.size()); };
  if (request.accept("map")) return encode(map_of(level_));
  if (request.accept("findings")) return encode(pins_of(level_));
  if (request.accept("sight")) {
    return request.at_end() ? encode(sight().summary()) : Blob::own(sight().marks(sector()));
  }
  if (request.accept("why")) {
    const std::uint32_t looker = sector();
    return encode(sight().why(looker, sector()));
  }
  if (request.accept("triggers")) {
    return encode(moves() != nullptr ? moves()->groups() : std::vector<TriggerGroup>());
  }
  if (request.accept("play")) return encode(play(request));
  if (request.accept("scene")) return encode(space().scene());
  if (request.accept("vertices")) return space().vertices();
  if (request.accept("texture"))
    return space().picture(request.below(level_.world.textures.size()));
  if (!request.accept("regions")) request.refuse();
  if (request.accept("vertices")) return space().regions_of_vertices(regions().history().current());
  if (!request.at_end()) request.refuse();
  return encode(regions().state());
}

}  // namespace sectorkit::viewer
