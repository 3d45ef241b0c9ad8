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

  SightSummary summary() override {
    return {{"This engine keeps no table. Sight is shown in plan: only walls hide, and sectors "
             "above each other count as in view."},
            std::vector<std::uint8_t>(visible_.size())};
  }

  Reason why(std::uint32_t looker, std::uint32_t target) override {
    const bool is_visible = visible_.test(looker, target);
    reject::Explanation why{.is_visible = is_visible, .is_walled_off = !is_visible};
    const reject::SectorPair pair{looker, target};
    if (is_visible) why.line = lines({&pair, 1})[0];
    return {describe_sight(looker, target, why), is_visible, coordinates_of(why.line)};
  }

 private:
  const BitMatrix& in_view() const override { return visible_; }
  std::vector<std::optional<reject::SightLine>> lines(Pairs pairs) const override {
    return find_sight_lines(scene_, pairs);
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
