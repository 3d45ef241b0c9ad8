// Definitions, tags and specials that Risen3D drops without a word.

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "check/risen3d/risen3d_rules.hpp"
#include "play/specials/risen3d_wiring.hpp"

namespace sectorkit::check {
namespace {

using namespace risen3d;

constexpr std::string_view front_form = "$, a letter from A to E and five digits, as in $A00064";
constexpr std::string_view back_form =
    "$, three digits, a letter from A to E and three digits, as in $036B000";

/// How an entry is wrong, and the remedy.
std::string describe_entry(std::string_view place, std::string_view name, std::size_t size,
                           std::string_view form) {
  if (name.empty() || name == "-")
    return fmt::format("its {} texture is blank; write {}", place, form);
  std::string fault;
  if (!is_entry(name)) {
    fault = ", which lacks the $";
  } else if (name.size() != size) {
    fault = fmt::format(", which has {} characters, not {}", name.size(), size);
  } else if (name.find('-') != std::string_view::npos) {
    fault = ", and no height can be negative";
  }
  return fmt::format("its {} texture is {}{}; write {}", place, printable(name), fault, form);
}

/// Empty if the line has no definition, or a sound one.
std::string find_entry_fault(const doom::Level& level, const doom::Linedef& line) {
  const doom::Sidedef front = line.front == no_index ? doom::Sidedef{} : level.sidedefs[line.front];
  const doom::Sidedef back = line.back == no_index ? doom::Sidedef{} : level.sidedefs[line.back];
  if (has_entries(level, line)) return {};
  const bool lacks_signs = front.upper.size() == 6 &&
                           read_front_entry("$" + std::string(front.upper)) &&
                           read_back_entry("$" + std::string(back.upper));
  if (!is_entry(front.upper) && !is_entry(back.upper) && !lacks_signs) return {};
  if (line.front == no_index || line.back == no_index)
    return "it has one side; a 3D line needs two";
  if (read_back_entry(front.upper) && read_front_entry(back.upper)) {
    return "each of its upper textures has the other side's definition; swap them";
  }
  std::string fault;
  if (!read_front_entry(front.upper))
    fault = describe_entry("front upper", front.upper, 7, front_form);
  if (!read_back_entry(back.upper)) {
    fault +=
        (fault.empty() ? "" : "; and ") + describe_entry("back upper", back.upper, 8, back_form);
  }
  return fault;
}

void check_names(const doom::Level& level, std::uint32_t index, Findings& findings) {
  const doom::Linedef& line = level.linedefs[index];
  if (const std::string fault = find_entry_fault(level, line); !fault.empty()) {
    findings.push_back(
        at_linedef(Severity::error, "3d-malformed", index, "is an ordinary line, as " + fault));
    return;
  }
  for (const bool is_front : {true, false}) {
    if ((is_front ? line.front : line.back) == no_index) continue;
    const doom::Sidedef& side = level.sidedefs[is_front ? line.front : line.back];
    const bool is_lit = is_front && has_light_entry(level, line);
    const std::string_view name = is_entry(side.middle) && !is_lit ? side.middle : side.lower;
    if (!is_entry(name)) continue;
    findings.push_back(
        at_linedef(Severity::error, "3d-malformed", index,
                   fmt::format("has {} as a {} {} texture; a 3D line is defined in its upper "
                               "textures, and a lit line, which needs two sides, by $nnnAnnn as "
                               "its front middle",
                               printable(name), is_front ? "front" : "back",
                               name == side.lower ? "lower" : "middle")));
    return;
  }
}

void check_switch(const Model& model, Findings& findings) {
  const doom::Level& level = *model.level;
  bool is_on = false;
  for (std::uint32_t i = 0; i < level.things.size(); ++i) {
    if (level.things[i].type != play::risen3d_thing || !std::exchange(is_on, true)) continue;
    findings.push_back(
        {.code = "3d-thing-repeated",
         .message = fmt::format(
             "thing {} is a second of type 15501; Risen3D asks for one, so delete it", i),
         .thing = i});
  }
  const auto is_defined = [&](const doom::Linedef& line) {
    return has_entries(level, line) || has_light_entry(level, line);
  };
  const auto first = std::ranges::find_if(level.linedefs, is_defined);
  if (is_on || first == level.linedefs.end()) return;
  findings.push_back(at_linedef(
      Severity::error, "3d-no-thing", static_cast<std::uint32_t>(first - level.linedefs.begin()),
      fmt::format(
          "has a Risen3D definition ({} in all), and all are ignored; add one thing of type 15501",
          counted(std::ranges::count_if(level.linedefs, is_defined), "line"))));
}

void check_special(const Model& model, std::uint32_t index, Findings& findings) {
  const doom::Level& level = *model.level;
  const doom::Linedef& line = level.linedefs[index];
  const auto warn = [&](std::string code, std::string_view message) {
    findings.push_back(at_linedef(Severity::warning, std::move(code), index, message));
  };
  if (static_cast<std::int16_t>(line.tag) == -1) {
    warn("3d-rotation", "has tag -1, but Risen3D no longer rotates structures; use a model");
  } else if (play::has_height_tag(line)) {
    if (line.special == 0)
      warn("3d-waterfall", "has tag -2 and special 0; put the line's height in its special");
  } else if (line.special == play::risen3d_translucent_lower && line.tag == 0 &&
             model.line_of(index) == nullptr) {
    warn("3d-translucency",
         "has special 277, which is for a 3D line's lower texture; use 260 for a middle texture");
  }
}

void check_parts(const Model& model, const Line& line, const TextureLookup& textures,
                 Findings& findings) {
  const auto add = [&](Severity severity, std::string code, std::string_view message) {
    findings.push_back(at_linedef(severity, std::move(code), line.linedef, message));
  };
  for (const Part* part : {&line.lower, &line.middle}) {
    const std::optional<TextureFacts> front =
        part->wants_scaling ? textures(part->textures[0]) : std::nullopt;
    if (!front) continue;
    const std::optional<TextureFacts> back = textures(part->textures[1]);
    if (part->height() > front->height) {
      add(Severity::info, "3d-scale-tiles",
          fmt::format(
              "scales {} from {} up to {} units, so it is tiled instead; use a taller texture",
              printable(part->textures[0]), front->height, part->height()));
    } else if (back && back->height != front->height && part->squeeze > 1) {
      add(Severity::warning, "3d-scale-back",
          fmt::format("scales its back texture {} by the height of its front texture {}, so it "
                      "does not fit; use textures of one height",
                      printable(part->textures[1]), printable(part->textures[0])));
    }
  }
  if (line.stops_bullets && !line.lower.is_drawn()) {
    add(Severity::info, "3d-middle-height-one",
        "has a middle height of 1, which is cleared, and only makes a masked lower texture stop "
        "bullets; use 2 or more for a height");
  }
  const bool is_marked =
      (model.level->linedefs[line.linedef].flags & doom::Linedef::two_sided) != 0;
  if (!is_marked)
    add(Severity::warning, "3d-not-two-sided",
        "lacks the two-sided flag, which every 3D line needs; set it");
}

}  // namespace

void check_entries(const Model& model, const TextureLookup& textures, Findings& findings) {
  const doom::Level& level = *model.level;
  check_switch(model, findings);
  // Elsewhere a $ may start the name of a texture.
  const bool is_meant =
      model.is_on || std::ranges::any_of(level.sidedefs, [](const doom::Sidedef& side) {
        return read_front_entry(side.upper) || read_back_entry(side.upper);
      });
  for (std::uint32_t i = 0; i < level.linedefs.size() && is_meant; ++i) {
    check_names(level, i, findings);
    if (model.is_on && !level.has_hexen_specials()) check_special(model, i, findings);
  }
  for (const Line& line : model.lines) check_parts(model, line, textures, findings);
  const auto guessed = std::ranges::find(model.lines, true, &Line::is_guessed);
  if (guessed == model.lines.end()) return;
  findings.push_back(
      at_linedef(Severity::info, "3d-height-unknown", guessed->linedef,
                 fmt::format("takes its height from a texture that the given files lack ({} in "
                             "all, such as {}); add the game's IWAD",
                             counted(model.unknown_textures.size(), "texture"),
                             printable(*model.unknown_textures.begin()))));
}

}  // namespace sectorkit::check
