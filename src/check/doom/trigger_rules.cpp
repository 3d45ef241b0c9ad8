// Triggers that reach no sector, or the wrong ones, and lighting groups.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "check/doom/doom_rules.hpp"
#include "play/simulation/wording.hpp"

namespace sectorkit::check {
namespace {

using namespace play;

std::optional<Finding> check_wiring(const CheckContext& context, const Trial& trial) {
  const Machinery& machinery = context.machinery;
  const Action& action = trial.action;
  const Engine engine = machinery.rules().engine;
  if (action.kind == Kind::unknown && engine != Engine::zdoom) {
    return trial.finding(Severity::warning, "special-unknown",
                         fmt::format("is not an action of {} engines", name_of(engine)));
  }
  const bool needs_sector =
      action.acts_on_sectors() ||
      (action.kind == Kind::teleport && !action.to_line && !context.level.has_hexen_specials());
  if (!needs_sector) return std::nullopt;
  if (action.needs > engine) {
    return trial.finding(Severity::warning, "action-does-nothing",
                         fmt::format("does nothing: it needs {}", name_of(action.needs)));
  }
  if (action.manual) {
    if (trial.trigger.back != no_index) return std::nullopt;
    return trial.finding(
        context.is_vanilla() ? Severity::error : Severity::warning, "door-one-sided",
        "acts on the sector behind it and has none, which crashes the original engine");
  }
  if (action.tag != 0) {
    if (!machinery.tagged(action.tag).empty()) return std::nullopt;
    return trial.finding(Severity::warning, "tag-no-sector",
                         fmt::format("has tag {}, which no sector has", action.tag));
  }
  const std::size_t count = machinery.sectors_of(trial.trigger).size();
  if (engine == Engine::zdoom && count == 1) return std::nullopt;
  if (count == 0)
    return trial.finding(Severity::warning, "tag-zero", "has tag 0, so it names no sector");
  return trial.finding(
      action.moves() ? Severity::error : Severity::warning, "tag-zero",
      fmt::format("has tag 0, so it acts on every untagged sector: {} in all", count));
}

/// `is_alone` says that no other action sets these sectors' lights.
std::optional<Finding> check_lights(const CheckContext& context, const Trial& trial,
                                    bool is_alone) {
  const std::vector<Firing::Relight>& lights = trial.firing.relights;
  const Light how = trial.action.light;
  if (lights.empty() || how == Light::blink) return std::nullopt;
  const int direction = how == Light::brightest ? 1 : -1;
  const Survey survey = context.start.survey();
  const auto has_source = [&](const Firing::Relight& light) {
    return (survey.extreme_light(direction, light.sector).value_or(light.from) - light.from) *
               direction >
           0;
  };
  const std::uint32_t first = lights[0].sector;
  const bool is_enclosed =
      std::ranges::all_of(context.machinery.borders(first), [&](const Border& border) {
        return border.other == no_index ||
               context.level.sectors[border.other].tag == trial.action.tag;
      });
  if ((how == Light::brightest || how == Light::darkest) && (is_alone || is_enclosed) &&
      !has_source(lights[0]) && std::ranges::any_of(lights, has_source)) {
    const bool is_shared = how == Light::brightest && context.is_vanilla();
    return trial.finding(
        Severity::warning, "light-group",
        fmt::format("lights a group whose lowest sector, {}, has no {} neighbour, so {} {}", first,
                    direction > 0 ? "brighter" : "darker",
                    is_shared ? "the whole group gets light" : "that sector is left at light",
                    lights[0].to),
        first);
  }
  // A sector special can keep changing the light.
  const bool is_idle = std::ranges::all_of(lights, [&](const Firing::Relight& light) {
    return light.from == light.to && context.level.sectors[light.sector].special == 0;
  });
  if (!is_alone || !is_idle) return std::nullopt;
  return trial.finding(
      Severity::warning, "action-does-nothing",
      fmt::format("does nothing: the light of sector {} is already {}", first, lights[0].from),
      first);
}

}  // namespace

void check_triggers(const CheckContext& context, Findings& findings) {
  std::map<int, int> light_actions;
  for (const Trial& trial : context.trials)
    light_actions[trial.action.tag] += trial.action.kind == Kind::light ? 1 : 0;
  const bool is_scripted = !context.heights.caveat.empty();
  for (const Trial& trial : context.trials) {
    std::optional<Finding> finding = check_wiring(context, trial);
    if (!finding)
      finding = check_lights(context, trial, !is_scripted && light_actions[trial.action.tag] == 1);
    if (finding) findings.push_back(std::move(*finding));
  }
}

}  // namespace sectorkit::check
