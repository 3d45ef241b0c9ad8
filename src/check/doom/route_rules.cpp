// What a player cannot get to, or get out of.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "check/doom/doom_rules.hpp"
#include "check/doom/thing_types.hpp"
#include "play/solve/faults.hpp"

namespace sectorkit::check {
namespace {

/// Gathers findings over the skills, so that each is given once.
class SkillFindings {
 public:
  void add(Presence skills, Finding finding) {
    const auto [entry, is_new] = numbers_.try_emplace(finding.message, findings_.size());
    if (is_new) findings_.emplace_back(std::move(finding), 0);
    findings_[entry->second].second |= skills;
  }

  [[nodiscard]] bool empty() const { return findings_.empty(); }

  void move_into(Findings& findings) {
    for (auto& [finding, skills] : findings_) {
      finding.message += describe_games(skills);
      findings.push_back(std::move(finding));
    }
  }

 private:
  std::map<std::string, std::size_t> numbers_;
  std::vector<std::pair<Finding, Presence>> findings_;
};

void add_unreachable(const solve::Course& course, SkillFindings& findings) {
  // Things are placed for three groups of skills.
  const Presence skills = course.skill < 3 ? 0x3 : course.skill == 3 ? 0x4 : 0x18;
  const solve::Unreachable found = find_unreachable(course);
  if (found.exit) {
    findings.add(skills, {.severity = Severity::error,
                          .code = "exit-unreachable",
                          .message = "no exit can be reached from the start",
                          .thing = course.actors[course.start].thing});
  }
  const auto add_things = [&](std::span<const std::uint32_t> things, Severity severity,
                              const char* code) {
    for (const std::uint32_t thing : things) {
      const std::string_view name =
          play::kind_of_thing(course.machinery.rules().game, course.level.things[thing].type).name;
      findings.add(skills,
                   {.severity = severity,
                    .code = code,
                    .message = fmt::format("thing {}, the {}, {}", thing, name,
                                           course.actor_of(thing) != nullptr
                                               ? "cannot be reached"
                                               : "is needed for a lock, and does not appear"),
                    .thing = thing});
    }
  };
  add_things(found.keys, Severity::warning, "key-unreachable");
  add_things(found.items, Severity::info, "item-unreachable");
  for (const std::uint32_t sector : found.secrets) {
    findings.add(skills, {.code = "secret-unreachable",
                          .message = fmt::format(
                              "sector {} is a secret whose floor cannot be reached", sector),
                          .sector = sector});
  }
  for (const auto& [line, shield] : found.uses) {
    findings.add(
        skills,
        at_linedef(Severity::warning, "use-blocked", line,
                   fmt::format("cannot be used, since linedef {} (special {}) is in the way",
                               shield, course.level.linedefs[shield].special)));
  }
}

/// Whether a skill plays like skill 3, and has no item of note that skill 3 lacks.
bool has_same_things(const play::Machinery& machinery, int skill) {
  const doom::Level& level = machinery.level();
  return solve::plays_alike(machinery, 3, skill) &&
         std::ranges::all_of(level.things, [&](const doom::Thing& thing) {
           return play::kind_of_thing(machinery.rules().game, thing.type).name.empty() ||
                  play::appears_on(level, thing, 3) || !play::appears_on(level, thing, skill);
         });
}

Finding softlock_finding(const solve::Course& course, const solve::Softlock& softlock) {
  constexpr std::size_t most_steps = 6;
  const std::vector<solve::Step> steps = steps_of(course, softlock.route);
  const std::size_t first = steps.size() - std::min(steps.size(), most_steps);
  std::string way = first == 0 ? "" : fmt::format("after {}, ", counted(first, "earlier step"));
  for (std::size_t i = first; i < steps.size(); ++i)
    way += (i == first ? "" : "; ") + steps[i].text;
  Finding finding{.severity = softlock.hurts ? Severity::info : Severity::warning,
                  .code = softlock.hurts ? "death-trap" : "softlock",
                  .message = fmt::format("{}: {}",
                                         softlock.hurts ? "a player can only die here"
                                                        : "a player can get stuck here for good",
                                         way),
                  .position = {{softlock.at.x, softlock.at.y}}};
  if (softlock.sector != no_index) finding.sector = softlock.sector;
  return finding;
}

}  // namespace

void check_routes(const CheckContext& context, Findings& findings) {
  SkillFindings unreachable;
  const solve::Course course(context.machinery, 3);
  add_unreachable(course, unreachable);
  const bool has_any = !unreachable.empty();
  for (const int skill : {1, 4}) {
    if (has_any || !has_same_things(context.machinery, skill))
      add_unreachable(solve::Course(context.machinery, skill), unreachable);
  }
  for (const solve::Softlock& softlock : find_softlocks(course))
    findings.push_back(softlock_finding(course, softlock));
  unreachable.move_into(findings);
}

}  // namespace sectorkit::check
