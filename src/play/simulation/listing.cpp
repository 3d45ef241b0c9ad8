#include "play/simulation/listing.hpp"

#include <fmt/core.h>

#include "play/simulation/wording.hpp"

namespace sectorkit::play {

std::vector<std::vector<const Trigger*>> listed_triggers(const Machinery& machinery) {
  std::vector<std::vector<const Trigger*>> groups = machinery.distinct_triggers();
  std::erase_if(groups, [](const std::vector<const Trigger*>& group) {
    return group[0]->action.kind == Kind::effect || group[0]->is_dormant;
  });
  return groups;
}

std::string describe_sources(std::span<const Trigger* const> group) {
  if (group.size() == 1) return describe_source(*group[0]);
  std::string text = fmt::format("linedefs {}", group[0]->index);
  for (const Trigger* member : group.subspan(1)) text += fmt::format(", {}", member->index);
  return text;
}

std::string describe_special(const Trigger& trigger) {
  const Action& action = trigger.action;
  const std::string code = trigger.source == Trigger::Source::line ? trigger_code(action) : "";
  std::string text = code + (code.empty() ? "" : " ") + describe(action);
  if (action.special == 0) return text;
  if (!action.names_tag()) {
    const bool is_script = action.kind == Kind::script && action.special != 129;  // A puzzle item.
    return fmt::format("{} (special {}, {} {})", text, action.special,
                       is_script ? "script" : "first argument", action.tag);
  }
  return action.manual || action.tag == 0
             ? fmt::format("{} (special {})", text, action.special)
             : fmt::format("{} (special {}, tag {})", text, action.special, action.tag);
}

}  // namespace sectorkit::play
