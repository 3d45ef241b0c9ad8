#pragma once

#include "viewer/session/moves_view.hpp"
#include "viewer/session/regions_view.hpp"
#include "viewer/session/sight_view.hpp"
#include "viewer/session/space_view.hpp"

namespace sectorkit::viewer {

/// The four views of one level, each made when it is first wanted.
class LevelViews {
 public:
  /// `project` must outlive this. Throws InputError if the level or its options are damaged.
  LevelViews(const project::Project& project, std::size_t level,
             std::filesystem::path regions_file);
  LevelViews(const LevelViews&) = delete;
  LevelViews& operator=(const LevelViews&) = delete;

  /// Answers a request that changes nothing. Once a view is made and the search for blind spots has
  /// been finished, threads may ask it at once for all but reasons and regions.
  [[nodiscard]] Blob answer(Words request);

  [[nodiscard]] const OpenLevel& level() const { return level_; }
  [[nodiscard]] SightView& sight(const Progress& progress = {});
  /// Null for the engines whose movers are not simulated.
  [[nodiscard]] const MovesView* moves();
  [[nodiscard]] const SpaceView& space();
  [[nodiscard]] RegionsView& regions();

  /// Null until the regions have been asked for.
  [[nodiscard]] const regions::History* history() const {
    return regions_ ? &regions_->history() : nullptr;
  }

 private:
  [[nodiscard]] Timeline play(Words cues);

  OpenLevel level_;
  const world::World& world_;
  std::filesystem::path regions_file_;
  std::unique_ptr<SightView> sight_;
  std::optional<MovesView> moves_;
  std::optional<SpaceView> space_;
  std::optional<RegionsView> regions_;
};

}  // namespace sectorkit::viewer
