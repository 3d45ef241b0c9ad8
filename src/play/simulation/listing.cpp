#include "play/simulation/listing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "play/simulation/wording.hpp"

namespace sectorkit::play {

std::vector<std::vector<const Trigger*>> listed_triggers(const Machinery& machinery) {
  const Teleports teleports(machinery);
  std::vector<std::vector<const Trigger*>> groups;
  for (std::vector<const Trigger*>& group : machinery.distinct_triggers()) {
    const Action& action = group[0]->action;
    if (action.kind == Kind::effect || group[0]->is_dormant) continue;
    if (action.kind != Kind::teleport || !(action.to_line || action.has_arguments)) {
      groups.push_back(std::move(group));
      continue;
    }
    // One action can lead to several places, as two linedefs do that lead to each other.
    std::vector<Destination> latest;
    for (const Trigger* member : group) {
      std::vector<Destination> destinations = teleports.destinations_of(*member);
      if (member == group[0] || destinations != latest) groups.emplace_back();
      groups.back().push_back(member);
      latest = std::move(destinations);
    }
  }
  return groups;
}

std::string listed(std::span<const std::uint32_t> numbers, std::size_t most) {
  const std::size_t shown = std::min(numbers.size(), most);
  std::string text;
  for (std::size_t i = 0; i < shown; ++i)
    text += fmt::format("{}{}", i == 0 ? "" : ", ", numbers[i]);
  return shown == numbers.size() ? text
                                 : text + fmt::format(" and {} more", numbers.size() - shown);
}

std::string numbered(std::string_view noun, std::span<const std::uint32_t> numbers) {
  return fmt::format("{}{} {}", noun, numbers.size() == 1 ? "" : "s", listed(numbers));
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
