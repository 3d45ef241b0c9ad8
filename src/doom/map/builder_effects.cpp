#include "doom/map/builder_effects.hpp"

#include <fmt/core.h>

#include <bitset>

namespace sectorkit::doom {
namespace {

constexpr int first_effect_tag = 900;
constexpr int last_effect_tag = 999;

bool is_effect_tag(int tag) { return tag >= first_effect_tag && tag <= last_effect_tag; }

bool sets_angle(int special) { return special >= 1080 && special <= 1083; }

/// Whether an engine may act on a special, and so give the line's tag a meaning.
bool is_action(int special) {
  return special != 0 && special != 998 && special != 999 && (special < 1080 || special > 1087);
}

/// `is_tag_free` if the tag is one of the effects' and no action has it.
BuilderEffect effect_of(int special, int tag, bool is_tag_free) {
  const int effect_tag = is_tag_free && !sets_angle(special) ? tag : 0;
  const bool hides_both = special == 998 || special == 1086 || effect_tag == 998;
  BuilderEffect effect{.stays_whole = special == 1087 || effect_tag != 0,
                       .hides_front = hides_both || special == 1085,
                       .hides_back = hides_both || special == 1084,
                       .leaves_blockmap = special == 999 || effect_tag == 999,
                       .blocks_sight = effect_tag == 997};
  if (sets_angle(special)) {
    const bool is_in_degrees = special < 1082;
    // Editors show the tag as signed or unsigned, and no angle in degrees is that large.
    const int degrees = static_cast<std::int16_t>(tag) % 360;
    effect.angle = static_cast<std::uint16_t>(is_in_degrees ? degrees * 65536 / 360 : tag);
    effect.is_angle_added = special % 2 == 0;
  }
  return effect;
}

BuilderEffect effect_of_arguments(const std::array<int, 5>& args) {
  return {.stays_whole = args[1] != 0,
          .hides_front = args[3] != 0,
          .hides_back = args[2] != 0,
          .leaves_blockmap = args[0] != 0,
          .blocks_sight = args[4] != 0};
}

}  // namespace

std::vector<BuilderEffect> builder_effects(const Level& level) {
  constexpr int effects_special = 108;
  std::vector<BuilderEffect> effects;
  if (level.format == Format::udmf) return effects;
  std::bitset<last_effect_tag + 1> is_named;
  for (const Linedef& line : level.linedefs) {
    if (is_action(line.special) && is_effect_tag(line.tag)) is_named.set(line.tag);
  }
  for (std::uint32_t i = 0; i < level.linedefs.size(); ++i) {
    const Linedef& line = level.linedefs[i];
    BuilderEffect effect;
    if (level.format == Format::hexen) {
      if (line.special == effects_special) effect = effect_of_arguments(line.args);
    } else {
      effect = effect_of(line.special, line.tag, is_effect_tag(line.tag) && !is_named[line.tag]);
    }
    effect.linedef = i;
    effect.blocks_sight &= line.front != no_index && line.back != no_index;
    if (effect.stays_whole || effect.hides_front || effect.hides_back || effect.leaves_blockmap ||
        effect.blocks_sight || effect.angle) {
      effects.push_back(effect);
    }
  }
  return effects;
}

std::string describe(const BuilderEffect& effect) {
  std::string text;
  const auto add = [&](bool applies, std::string_view words) {
    if (applies) text.append(text.empty() ? "" : ", ").append(words);
  };
  add(effect.hides_front && effect.hides_back, "not drawn");
  add(effect.hides_front != effect.hides_back,
      effect.hides_front ? "front not drawn" : "back not drawn");
  add(effect.stays_whole && !(effect.hides_front && effect.hides_back), "not split");
  add(effect.leaves_blockmap, "not in the blockmap");
  add(effect.blocks_sight, "blocks sight");
  add(effect.angle.has_value(),
      fmt::format("drawn {} {:.4g} degrees", effect.is_angle_added ? "turned by" : "at",
                  effect.angle.value_or(0) * 360.0 / 65536));
  return fmt::format("linedef {}: {}", effect.linedef, text);
}

}  // namespace sectorkit::doom
