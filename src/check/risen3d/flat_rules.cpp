// Flats, their control sectors, and lit lines.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "check/risen3d/risen3d_rules.hpp"
#include "play/specials/risen3d_wiring.hpp"

namespace sectorkit::check {
namespace {

using namespace risen3d;

constexpr int brightest = 255;

void check_flat_outlines(const Model& model, Findings& findings) {
  for (const FlatFault& fault : model.flat_faults) {
    const Line& line = *model.line_of(fault.linedef);
    const auto add = [&](std::string code, const std::string& message) {
      findings.push_back(at_linedef(Severity::error, std::move(code), line.linedef, message));
      findings.back().sector = line.back;
      findings.back().position = {fault.at.x, fault.at.y};
    };
    if (fault.kind == FlatFault::Kind::open) {
      add("3d-not-closed", fmt::format("bounds the flats of sector {}, whose outline is open here; "
                                       "close it, with that sector behind each line",
                                       line.back));
    } else if (fault.kind == FlatFault::Kind::inward) {
      add("3d-faces-inward", fmt::format("and its loop face inward, so they bound no flats; turn "
                                         "them round, with sector {} behind them and inside",
                                         line.back));
    } else {
      const Flat& flat = model.flats[line.flat];
      add("3d-flat-uneven",
          fmt::format("puts its flats at {} and {}, but linedef {} at {} and {}; give the lines of "
                      "one outline the same heights",
                      line.lower.bottom, line.flat_top(), flat.linedef, flat.bottom, flat.top));
    }
  }
  std::set<std::uint32_t> seen;
  for (const Line& line : model.lines) {
    if (line.type != LineType::flat_edge || model.controls[line.back] != no_index ||
        !seen.insert(line.back).second)
      continue;
    const bool is_turned = model.controls[line.front] != no_index;
    findings.push_back(at_linedef(
        Severity::error, is_turned ? "3d-faces-inward" : "3d-flat-no-control", line.linedef,
        is_turned
            ? fmt::format("has the sector of its flats, {}, in front; turn it round", line.front)
            : fmt::format("is of type C, but its back sector {} has no flats; tag that to a line "
                          "with special 270 in a sector that has them",
                          line.back)));
    findings.back().sector = is_turned ? line.front : line.back;
  }
}

void check_controls(const Model& model, Findings& findings) {
  const doom::Level& level = *model.level;
  std::map<int, std::uint32_t> used;
  for (const std::uint32_t control : model.controls) {
    if (control != no_index) used.emplace(level.linedefs[control].tag, control);
  }
  for (std::uint32_t i = 0; i < level.linedefs.size(); ++i) {
    const doom::Linedef& line = level.linedefs[i];
    if (!play::offers_flats(level, line)) continue;
    const std::uint32_t index = level.sector_of(line.front);
    const doom::Sector& sector = level.sectors[index];
    const auto add = [&](Severity severity, std::string code, const std::string& message) {
      findings.push_back(at_linedef(severity, std::move(code), i, message));
      findings.back().sector = index;
    };
    if (!used.contains(line.tag)) {
      add(Severity::warning, "3d-control-unused",
          fmt::format(
              "offers flats to tag {}; give it the tag of the sector behind the structure's lines",
              line.tag));
    } else if (level.sector_of(level.linedefs[used[line.tag]].front) != index) {
      add(Severity::warning, "3d-control-unused",
          fmt::format("offers flats to tag {}, as linedef {} already does; give each control "
                      "sector its own tag",
                      line.tag, used[line.tag]));
    } else if (std::min(sector.floor, sector.ceiling) < 0 ||
               std::max(sector.floor, sector.ceiling) > brightest) {
      add(Severity::warning, "3d-light-range",
          fmt::format(
              "lights its flats by the heights of sector {}, {} and {}; keep both from 0 to 255",
              index, sector.floor, sector.ceiling));
    } else if (line.back == no_index && (sector.light < 1 || sector.light > 8)) {
      add(Severity::info, "3d-flat-scale",
          fmt::format("scales its flats by the light of sector {}, and {} counts as 1; use 1 to 8",
                      index, sector.light));
    }
  }
}

bool share_area(const Flat& a, const Flat& b) {
  return std::ranges::any_of(a.pieces, [&](Outline first) {
    return std::ranges::any_of(b.pieces, [&](Outline second) { return overlap(first, second); });
  });
}

/// The first flat of each stack and control sector.
using Controlled = std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t>;

/// Takes the flats in order, and notes each in `earlier`.
void check_stack(const Model& model, std::uint32_t index, Controlled& earlier, Findings& findings) {
  const Flat& flat = model.flats[index];
  const std::vector<Vec3> corners = flat.corners();
  if (corners.empty()) return;
  const auto add = [&](Severity severity, std::string code, const std::string& message) {
    findings.push_back(at_linedef(severity, std::move(code), flat.linedef, message));
    findings.back().sector = flat.sector;
  };
  const Stacks& stacks = model.flat_stacks;
  earlier.try_emplace({stacks.stack_of(index), flat.style.sector}, index);
  const Flat* partner = nullptr;
  for (const std::uint32_t stack : stacks.meeting(geometry::Box2::around(corners))) {
    const std::span<const std::uint32_t> members = stacks.members(stack);
    const bool is_own = stack == stacks.stack_of(index);
    if (is_own ? members.size() == 1 : !share_area(flat, model.flats[members[0]])) continue;
    const auto rival = earlier.find({stack, flat.style.sector});
    if (rival != earlier.end() && rival->second != index) {
      const Flat& other = model.flats[rival->second];
      const bool is_same = other.sector == flat.sector;
      return add(Severity::error, "3d-flats-share-sector",
                 fmt::format("has flats that overlap those of linedef {}, and both use {} {}; give "
                             "each of a stack its own sector and its own control sector",
                             other.linedef, is_same ? "sector" : "control sector",
                             is_same ? flat.sector : flat.style.sector));
    }
    if (partner == nullptr) partner = &model.flats[members[members[0] == index ? 1 : 0]];
  }
  if (partner == nullptr) return;
  if (partner < &flat && !std::ranges::is_permutation(corners, partner->corners())) {
    add(Severity::info, "3d-stack-outline",
        fmt::format("has flats that overlap those of linedef {} with another outline; match their "
                    "corners if Risen3D leaves holes in them",
                    partner->linedef));
  }
  const std::uint32_t around = model.line_of(flat.linedef)->front;
  const doom::Sector& own = model.level->sectors[flat.sector];
  const doom::Sector& outer = model.level->sectors[around];
  if (flat.lift == no_index && !look_alike(own, outer)) {
    add(Severity::warning, "3d-stack-differs",
        fmt::format("has the stacked sector {} behind it; give that the floor flat, ceiling flat "
                    "and light of sector {}, or it may be drawn wrongly",
                    flat.sector, around));
  }
}

void check_lit_line(const Model& model, const LitLine& lit, Findings& findings) {
  const doom::Level& level = *model.level;
  const doom::Linedef& stored = level.linedefs[lit.linedef];
  const auto add = [&](Severity severity, std::string code, const std::string& message) {
    findings.push_back(at_linedef(severity, std::move(code), lit.linedef, message));
  };
  if (std::max(lit.light.lower, lit.light.upper) > brightest) {
    add(Severity::warning, "3d-light-range",
        fmt::format("has the lights {} and {}; keep both from 0 to 255", lit.light.lower,
                    lit.light.upper));
  }
  const Line* partner = lit.partner == no_index ? nullptr : &model.lines[lit.partner];
  if (partner == nullptr) {
    add(Severity::error, "3d-lit-not-superimposed",
        "is a lit line that lies on no 3D line; give it the very ends of a line that bounds flats, "
        "the other way round");
  } else if (!lit.is_opposite) {
    add(Severity::error, "3d-lit-not-superimposed",
        fmt::format("is a lit line that runs the same way as linedef {}; turn it round",
                    partner->linedef));
  } else if (level.sector_of(stored.front) != partner->back ||
             level.sector_of(stored.back) != partner->front) {
    add(Severity::error, "3d-lit-not-superimposed",
        fmt::format("is a lit line on linedef {}; give it sector {} in front and {} behind",
                    partner->linedef, partner->back, partner->front));
  } else if (lit.flats.size() != 1) {
    add(Severity::error, "3d-lit-flat-pair",
        fmt::format(
            "is a lit line with {} of flats in front, at which Risen3D stops; it needs exactly one",
            counted(lit.flats.size(), "pair")));
  }
}

}  // namespace

void check_flats(const Model& model, Findings& findings) {
  check_flat_outlines(model, findings);
  check_controls(model, findings);
  Controlled earlier;
  for (std::uint32_t i = 0; i < model.flats.size(); ++i) check_stack(model, i, earlier, findings);
  for (const LitLine& lit : model.lit_lines) check_lit_line(model, lit, findings);
}

}  // namespace sectorkit::check
