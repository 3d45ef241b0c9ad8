#include "play/bounds/unknowns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/byte_reader.hpp"
#include "base/number_ranges.hpp"
#include "base/text.hpp"
#include "doom/map/portals.hpp"
#include "doom/map/udmf.hpp"
#include "doom/script_tokens.hpp"
#include "play/specials/risen3d_wiring.hpp"

namespace sectorkit::play {
namespace {

template <class Masks>
bool matches_any(std::string_view name, const Masks& masks) {
  return std::ranges::any_of(masks, [&](const char* mask) { return matches_mask(name, mask); });
}

/// Editors save a 16-byte object that lists no scripts and no strings.
bool is_empty_object(const Blob& code, const std::string& where) {
  if (code.size() != 16) return false;
  ByteReader reader(code, where);
  reader.skip(4);
  return reader.u32le() == 8 && reader.u32le() == 0;
}

/// Editors start a script with the compiler's own header.
bool is_empty_source(const Blob& source) {
  constexpr std::array words{"#include", "\"zcommon.acs\"", "\"common.acs\""};
  return std::ranges::all_of(doom::tokens_of(source.text()), [&](const doom::Token& token) {
    return matches_any(token.text, words);
  });
}

/// A level's marker can hold FraggleScript and Eternity's level info, each under a "[heading]".
bool has_code_in_marker(const doom::Level& level) {
  return !level.source.lumps.empty() &&
         level.source.lumps[0].data.text().find('[') != std::string_view::npos;
}

/// An editor may hand over the source of a script before it has compiled it.
bool has_scripts(const doom::Level& level) {
  constexpr std::array data_lumps{"TEXTMAP",  "ZNODES", "REJECT", "BLOCKMAP", "LIGHTMAP", "NODES",
                                  "SSECTORS", "SEGS",   "GL_*",   "ENDMAP",   "RMBOPTS"};
  const auto is_code = [&](const archive::Lump& lump) {
    if (lump.data.empty()) return false;
    if (lump.name == "BEHAVIOR") return !is_empty_object(lump.data, level.source.where);
    if (lump.name == "SCRIPTS") return !is_empty_source(lump.data);
    // A binary level has no place for further lumps, so engines do not take them for its own.
    return level.format == doom::Format::udmf && !matches_any(lump.name, data_lumps);
  };
  const std::vector<archive::Lump>& lumps = level.source.lumps;
  return has_code_in_marker(level) ||
         (!lumps.empty() && std::any_of(lumps.begin() + 1, lumps.end(), is_code));
}

// clang-format off
/// Whether a game has the thing, and it moves planes only by a tag or by its own special.
bool is_plain_in_game(Game game, int type) {
  switch (game) {
    case Game::doom:  // With the beta's items, and ID24's things, which are negative in UDMF.
      return is_among(type, {{1, 89}, {2001, 2008}, {2010, 2019}, {2022, 2026}, {2028, 2028},
                             {2035, 2035}, {2045, 2049}, {3001, 3006}, {0x9000, 0x9035},
                             {-28'672, -28'619}});
    case Game::heretic:
      return is_among(type, {{1, 96}, {2001, 2005}, {2035, 2035}});
    case Game::hexen:
      return is_among(type, {{1, 124}, {140, 140}, {254, 254}, {3000, 3002}, {8000, 8104},
                             {8200, 8200}, {8500, 8509}, {9002, 9021}, {10'000, 10'003},
                             {10'011, 10'011}, {10'030, 10'030}, {10'040, 10'040}, {10'060, 10'060},
                             {10'080, 10'080}, {10'090, 10'091}, {10'100, 10'102}, {10'110, 10'110},
                             {10'120, 10'120}, {10'200, 10'200}, {10'225, 10'225},
                             {10'500, 10'503}});
    case Game::strife:  // With the Veteran Edition's.
      return is_among(type, {{1, 91}, {93, 236}, {2001, 2048}, {3001, 3006}, {7957, 7975}});
  }
  return false;
}

/// The same for what ports and editors add.
bool is_plain_in_ports(int type) {
  return is_among(type, {
      // Starts, and the spots of team and horde games.
      {4001, 4012}, {5080, 5083}, {5130, 5133}, {5300, 5308},
      // Monsters, items, decorations and bridges.
      {118, 118}, {888, 891}, {4050, 4061}, {5010, 5010}, {5050, 5050}, {5061, 5061}, {5064, 5065},
      {9050, 9061}, {9100, 9111}, {9988, 9991},
      // Sounds and music.
      {1200, 1299}, {1400, 1499}, {14'001, 14'067}, {14'100, 14'165},
      // Lights.
      {1502, 1503}, {9800, 9804}, {9810, 9814}, {9820, 9825}, {9830, 9834}, {9840, 9844},
      {9850, 9854}, {9860, 9864}, {9870, 9874}, {9876, 9876}, {9881, 9881}, {9890, 9890},
      // Spots, pushers, cameras, particles, decals and the anchors of polyobjects.
      {5001, 5003}, {5006, 5007}, {9001, 9001}, {9013, 9013}, {9024, 9033}, {9037, 9048},
      {9070, 9078}, {9080, 9084}, {9200, 9200}, {9300, 9303},
      // Sector actions.
      {9600, 9605}, {9982, 9983}, {9992, 9999},
      // Marks that only editors and Risen3D read.
      {0, 0}, {risen3d_thing, risen3d_thing}, {32'000, 32'000}});
}
// clang-format on

std::string doubt_about_thing(int type, const Rules& rules, Trust trust) {
  constexpr int power_crystal = 92;
  constexpr int extradata_thing = 5004;
  if (type == power_crystal && (rules.game == Game::strife || rules.rival == Game::strife))
    return "Strife's thing type 92 lowers the floor that it stands on";
  if (is_plain_in_game(rules.game, type) || is_plain_in_ports(type)) return {};
  if (type == extradata_thing) return "thing type 5004 stands for any thing, with any special";
  if (is_among(type, {{1500, 1505}, {9500, 9511}}))
    return fmt::format("thing type {} makes slopes", type);
  // No engine has the others. If no given file defines one, then one that we never see does.
  if (trust == Trust::given_files || rules.definitions->patched_types.contains(type)) return {};
  return fmt::format("thing type {} is not known", type);
}

}  // namespace

std::string doubt_about_walls(const doom::Level& level, const Rules& rules) {
  const Definitions& definitions = *rules.definitions;
  if (level.format == doom::Format::udmf && !doom::is_known_namespace(level.udmf_namespace)) {
    return fmt::format("the namespace \"{}\" is not known",
                       printable(level.udmf_namespace.substr(0, 40)));
  }
  if (!definitions.level_editor.empty()) return definitions.level_editor + " may rebuild the level";
  if (!definitions.translator.empty() && !level.has_hexen_specials())
    return definitions.translator + " may give specials other meanings";

  const bool is_only_risen3d = rules.is_risen3d && !level.has_hexen_specials() &&
                               definitions.scripts.empty() && !has_code_in_marker(level);
  for (std::size_t i = 0; i < level.linedefs.size(); ++i) {
    const doom::Linedef& line = level.linedefs[i];
    if (line.special == 0 || doom::keeps_walls(level, line)) continue;
    if (is_only_risen3d && (line.special == risen3d_flats_special || has_height_tag(line)))
      continue;
    return fmt::format("special {} of linedef {} may make a portal or move a wall", line.special,
                       i);
  }
  return {};
}

std::string doubt_about_heights(const Machinery& machinery, Trust trust) {
  const doom::Level& level = machinery.level();
  const Rules& rules = machinery.rules();
  // Code can name a sector by its number, or compute tag 0, which stands for every untagged one.
  if (has_scripts(level)) return "the level has scripts";
  if (!rules.definitions->scripts.empty())
    return rules.definitions->scripts + " can run any action";
  if (rules.game == Game::strife && rules.definitions->patches_things)
    return "a patch can let any of Strife's things lower the floor that it stands on";
  for (const Trigger& trigger : machinery.triggers()) {
    const Action& action = trigger.action;
    if (action.kind == Kind::unknown) return fmt::format("special {} is not known", action.special);
    if (action.kind == Kind::script) return fmt::format("special {} runs a script", action.special);
  }
  for (const doom::Thing& thing : level.things) {
    if (std::string doubt = doubt_about_thing(thing.type, rules, trust); !doubt.empty())
      return doubt;
  }
  return doubt_about_walls(level, rules);
}

bool is_undefined_thing(int type, const Rules& rules) {
  return !doubt_about_thing(type, rules, Trust::level_only).empty() &&
         doubt_about_thing(type, rules, Trust::given_files).empty();
}

bool keeps_planes(const doom::Fields& fields) {
  constexpr std::array masks{
      "light*",     "*panning*",   "*scale*",         "rotation*",     "*color*",      "comment",
      "user_*",     "moreids",     "height*",         "gravity",       "*glow*",       "damage*",
      "leakiness",  "alpha*",      "*terrain*",       "renderstyle*",  "silent",       "hidden",
      "secret",     "friction*",   "movefactor",      "*scroll*",      "*thrust*",     "*reflect*",
      "sky*",       "health*",     "tint*",           "desaturation",  "fogdensity",   "waterzone",
      "dropactors", "norespawn",   "noattack",        "soundsequence", "hurtmonsters", "harminair",
      "lm_*",       "phasedlight", "nofallingdamage", "noskywalls",    "reverbpreset"};
  return std::ranges::all_of(
      fields.all(), [&](const doom::Field& field) { return matches_any(field.key, masks); });
}

}  // namespace sectorkit::play
