#include "project/trigger_details.hpp"

#include <algorithm>
#include <iterator>

#include "play/simulation/wording.hpp"

namespace sectorkit::project {

std::vector<std::string> TriggerDetails::describe(const play::Trigger& trigger,
                                                  const play::Firing& firing) const {
  std::vector<std::string> lines = play::describe(trigger, firing, machinery.rules());
  if (lines.empty() && trigger.action.kind == play::Kind::teleport)
    return play::describe(trigger.action, teleports.destinations_of(trigger));
  std::ranges::move(platforms.describe(firing.motions), std::back_inserter(lines));
  return lines;
}

}  // namespace sectorkit::project
