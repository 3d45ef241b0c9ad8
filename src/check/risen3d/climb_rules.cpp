// Ladders and lifts.

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "check/risen3d/risen3d_rules.hpp"
#include "play/specials/risen3d_wiring.hpp"

namespace sectorkit::check {
namespace {

using namespace risen3d;

/// What a climber touches at each place. The ladders of a stack all ask about one.
using Surroundings = std::map<Vec3, std::vector<Span>>;

/// What a climber passes through, as Risen3D tests nothing on a ladder.
std::optional<std::string> find_obstacle(const Model& model, const Collision& collision,
                                         const Line& ladder, Surroundings& surroundings) {
  const Vec3 out = ladder.facing();
  const Vec3 place =
      ladder.centre() + out * ((player_radius + 1) * (std::abs(out.x) + std::abs(out.y)));
  const double foot = ladder.middle.bottom + step_height;
  const auto [known, is_new] = surroundings.try_emplace(place);
  if (is_new) known->second = collision.spans_at(place, player_radius - placing_tolerance);
  for (const Span& span : known->second) {
    if (span.stops(Actor::player) && span.top > foot &&
        span.bottom < ladder.middle.top + player_height &&
        (span.top > span.bottom || span.kind == Span::Kind::flats)) {
      return fmt::format("the structure of linedef {}, from {} to {}", span.line->linedef,
                         span.bottom, span.top);
    }
  }
  if (ladder.middle.top > model.level->sectors[ladder.front].ceiling) return "the ceiling";
  return std::nullopt;
}

void check_lift(const Model& model, const play::Machinery& machinery, const Lift& lift,
                Findings& findings) {
  const auto add = [&](std::string code, std::uint32_t linedef, const std::string& message) {
    findings.push_back(at_linedef(Severity::error, std::move(code), linedef, message));
    findings.back().sector = lift.sector;
  };
  std::vector<std::uint32_t> linked;
  for (const play::Border& border : machinery.borders(lift.sector)) {
    const bool is_3d = model.line_of(border.line) != nullptr;
    if (!border.is_front) {
      add("3d-lift-front", border.line,
          fmt::format(
              "has the lift's sector {} behind it, at which Risen3D stops; make that its front",
              lift.sector));
    } else if (!is_3d && border.other != no_index && border.other != lift.sector &&
               (model.controls[border.other] != no_index ||
                std::ranges::binary_search(lift.linked, border.other))) {
      add("3d-lift-line", border.line,
          fmt::format("joins sector {} to the lift's sector {}; make it a 3D line", border.other,
                      lift.sector));
    } else if (is_3d && border.other != lift.sector &&
               std::ranges::count(linked, border.other) == 0 &&
               linked.size() <= max_linked_sectors) {
      linked.push_back(border.other);
      if (linked.size() <= max_linked_sectors) continue;
      add("3d-lift-linked", border.line,
          fmt::format("links a sixth sector, of {}, to the lift's sector {}, at which Risen3D "
                      "stops; use at most {}",
                      lift.linked.size(), lift.sector, max_linked_sectors));
    }
  }
}

}  // namespace

void check_ladders(const Model& model, const Collision& collision, Findings& findings) {
  Surroundings surroundings;
  for (const Line& line : model.lines) {
    const auto warn = [&](std::string code, std::string_view message) {
      findings.push_back(at_linedef(Severity::warning, std::move(code), line.linedef, message));
    };
    if (!line.is_ladder) {
      if (line.type == LineType::ladder)
        warn("3d-ladder-letter",
             "is of type E, and no ladder; make E the letter of its back upper texture too");
      continue;
    }
    if (!line.middle.is_drawn() || !same_name(line.middle.textures[0], line.middle.textures[1])) {
      warn("3d-ladder-texture", "is a ladder; give both of its sides the same middle texture");
    }
    if ((model.level->linedefs[line.linedef].flags & doom::Linedef::lower_unpegged) != 0) {
      warn("3d-ladder-unpegged",
           "is a ladder, which is drawn wrongly when lower unpegged; clear that flag");
    }
    if (line.front != line.back) {
      warn("3d-ladder-sectors",
           fmt::format(
               "is a ladder between sectors {} and {}; give both of its sides the same sector",
               line.front, line.back));
    }
    if (line.is_guessed) continue;
    if (const std::optional<std::string> obstacle =
            find_obstacle(model, collision, line, surroundings)) {
      warn("3d-ladder-passes-through",
           fmt::format("is a ladder that leads through {}; shorten it, move it, or turn it round",
                       *obstacle));
    }
  }
}

void check_lifts(const Model& model, const play::Machinery& machinery, Findings& findings) {
  for (const Lift& lift : model.lifts) check_lift(model, machinery, lift, findings);
  std::vector<bool> has_lines(model.level->sectors.size());
  for (const Line& line : model.lines) has_lines[line.front] = true;
  for (const std::vector<const play::Trigger*>& group : machinery.distinct_triggers()) {
    const play::Trigger& trigger = *group[0];
    if (trigger.action.kind != play::Kind::elevator || play::carries_3d_lines(trigger.action) ||
        trigger.source != play::Trigger::Source::line ||
        std::ranges::none_of(machinery.sectors_of(trigger),
                             [&](std::uint32_t sector) { return has_lines[sector]; })) {
      continue;
    }
    findings.push_back(
        at_linedef(Severity::warning, "3d-lift-special", trigger.index,
                   fmt::format("has special {}, which moves no 3D lift; use one from 227 to 234",
                               trigger.action.special)));
  }
}

}  // namespace sectorkit::check
