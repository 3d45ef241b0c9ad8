#include "viewer/session/level_views.hpp"

namespace sectorkit::viewer {

LevelViews::LevelViews(const project::Project& project, std::size_t level,
                       std::filesystem::path regions_file)
    : level_(project, level), world_(level_.world().world), regions_file_(std::move(regions_file)) {
  if (level_.is_doom()) std::ignore = level_.options();
}

SightView& LevelViews::sight(const Progress& progress) {
  if (!sight_) {
    sight_ = level_.is_doom() ? table_sight(level_, progress) : plan_sight(world_, progress);
  }
  return *sight_;
}

const MovesView* LevelViews::moves() {
  if (!moves_ && level_.is_doom()) moves_.emplace(level_.machinery());
  return moves_ ? &*moves_ : nullptr;
}

const SpaceView& LevelViews::space() { return space_ ? *space_ : space_.emplace(world_); }

RegionsView& LevelViews::regions() {
  return regions_ ? *regions_ : regions_.emplace(world_, regions_file_);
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
  const auto sector = [&] { return request.below(world_.sectors.size()); };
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
  if (request.accept("texture")) return space().picture(request.below(world_.textures.size()));
  if (!request.accept("regions")) request.refuse();
  if (request.accept("vertices")) return space().regions_of_vertices(regions().history().current());
  if (request.accept("things")) return encode(regions().markers());
  if (!request.at_end()) request.refuse();
  return encode(regions().state());
}

}  // namespace sectorkit::viewer
