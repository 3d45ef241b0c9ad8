#include "project/world_sight.hpp"
#include "reject/query/wording.hpp"
#include "sight/plan/visibility.hpp"
#include "viewer/session/sight_view.hpp"

namespace sectorkit::viewer {
namespace {

class PlanSight : public SightView {
 public:
  PlanSight(const world::World& world, const Progress& progress)
      : plan_(project::sight_plan_of(world)),
        scene_(plan_),
        visible_(find_visible(scene_, progress)) {}

  SightSummary summary() const override {
    return {
        {"This engine keeps no table. Sight is shown in plan: only walls hide, and sectors "
         "above each other count as in view."}};
  }

  std::vector<Reason> reasons(Pairs pairs, const StoredTable* /*stored*/) override {
    std::vector<reject::SectorPair> in_view;
    for (const reject::SectorPair& pair : pairs) {
      if (visible_.test(pair[0], pair[1])) in_view.push_back(pair);
    }
    const std::vector<std::optional<reject::SightLine>> lines = find_sight_lines(scene_, in_view);
    auto line = lines.begin();
    std::vector<Reason> given;
    for (const auto& [looker, target] : pairs) {
      const bool is_visible = visible_.test(looker, target);
      reject::Explanation why{.is_visible = is_visible, .is_walled_off = !is_visible};
      if (is_visible) why.line = *line++;
      given.push_back(reason_of(why, describe_sight(looker, target, why)));
    }
    return given;
  }

 private:
  std::size_t sectors() const override { return visible_.size(); }

  Classes classes(const StoredTable* /*stored*/) override {
    const BitMatrix none(sectors());
    return {visible_.count() <= max_exported_lines ? visible_ : none, visible_, visible_, none};
  }

  void mark(std::uint32_t chosen, std::span<MarkBlock> blocks) const override {
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      blocks[i][sees] = blocks[i][seen] = visible_.row(chosen)[i];
    }
  }

  sight::Plan plan_;
  sight::Scene scene_;
  BitMatrix visible_;
};

}  // namespace

std::unique_ptr<SightView> plan_sight(const world::World& world, const Progress& progress) {
  return std::make_unique<PlanSight>(world, progress);
}

}  // namespace sectorkit::viewer
