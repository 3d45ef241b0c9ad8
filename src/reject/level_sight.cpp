#include "reject/level_sight.hpp"

#include "doom/portals.hpp"
#include "reject/level_plan.hpp"
#include "sight/sight_lines.hpp"
#include "sight/visibility.hpp"

namespace sectorkit::reject {

struct LevelSight::State {
  std::vector<std::string> notices;
  std::optional<sight::Scene> scene;
  bool has_portals = false;
};

LevelSight::LevelSight(const doom::Level& level, const SightOptions& options)
    : state_(std::make_unique<State>()) {
  sight::Plan plan = plan_of(level, state_->notices);
  plan.rules = options.rules;
  state_->scene.emplace(plan);
  state_->has_portals = doom::has_linked_portals(level);
  if (state_->has_portals) {
    state_->notices.emplace_back(
        "has linked portals, which lead sight anywhere, so walls hide nothing");
  }
}

LevelSight::~LevelSight() = default;

BitMatrix LevelSight::visible(const Progress& progress) const {
  if (!state_->has_portals) return find_visible(*state_->scene, progress);
  BitMatrix all(state_->scene->layout.area_count);
  all.invert();
  progress.advance(1);
  return all;
}

std::vector<std::optional<SightLine>> LevelSight::sight_lines(
    std::span<const std::array<std::uint32_t, 2>> pairs) const {
  return find_sight_lines(*state_->scene, pairs);
}

const std::vector<std::string>& LevelSight::notices() const { return state_->notices; }

}  // namespace sectorkit::reject
