#include "play/rules/code_lumps.hpp"

#include <algorithm>
#include <initializer_list>

#include "base/text.hpp"
#include "doom/script_tokens.hpp"

namespace sectorkit::play {
namespace {

using Words = std::initializer_list<std::string_view>;

bool is_one_of(std::string_view name, Words words) {
  return std::ranges::find(words, name) != words.end();
}

bool is_map_info(std::string_view name) {
  return is_one_of(name, {"MAPINFO", "ZMAPINFO", "EMAPINFO"});
}

/// In text form, a reply in a conversation can run a special.
bool is_conversation(std::string_view name) {
  return name.size() == 8 && (name.starts_with("SCRIPT") || name.starts_with("DIALOG"));
}

/// Comments and strings count too, since engines differ in where those end.
bool mentions(std::string_view text, Words words) {
  const std::string lower = to_lower(text);
  return std::ranges::any_of(
      words, [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

/// "include", apart from its use in prose.
bool includes_a_file(std::string_view text) {
  return std::ranges::any_of(doom::tokens_of(text), [](const doom::Token& token) {
    return same_name(token.text, "include");
  });
}

}  // namespace

bool holds_code(std::string_view name) {
  if (const std::size_t dot = name.rfind('.'); dot != std::string_view::npos) {
    // Eternity's and EDGE's files, and archives within an archive.
    return is_one_of(name.substr(dot + 1),
                     {"EDF", "DDF", "RTS", "EC", "LUA", "PK3", "PK7", "PKE", "EPK"});
  }
  // clang-format off
  return is_one_of(name, {
      "DECORATE", "LOADACS", "FSGLOBAL",  // ZDoom
      "EDFROOT", "EWEAPONS",              // Eternity
      "DECLARE",                          // Woof
      "DDFLINE", "DDFSECT", "DDFTHING", "DDFMOBJ", "DDFATK", "DDFWEAP", "DDFLEVL",  // EDGE
      "RSCRIPT", "COALHUDS", "LUAHUDS"});
  // clang-format on
}

bool may_hold_code(std::string_view name) {
  return name == "ZSCRIPT" || name == "XLAT" || is_map_info(name) || is_conversation(name);
}

void note_code(std::string_view name, std::string_view text, Definitions& into) {
  const auto note = [&](std::string& lump, bool applies) {
    if (applies && lump.empty()) lump = printable(name);
  };
  if (name == "ZSCRIPT") {
    note(into.scripts, true);
    // Only the heirs of two classes can move a vertex, or give a line a special in time for a
    // portal.
    note(into.level_editor,
         mentions(text, {"levelpostprocessor", "levelcompatibility", "#include"}));
  } else if (is_conversation(name)) {
    note(into.scripts, mentions(text, {"namespace"}) && mentions(text, {"special", "include"}));
  } else {
    const bool translates =
        name == "XLAT" || mentions(text, {"translator"}) || includes_a_file(text);
    note(into.translator, translates);
    note(into.scripts, translates || mentions(text, {"specialaction", "levelaction", "bossaction",
                                                     "extradata", "edata", "acsscript", "loadacs",
                                                     "eventhandlers", "doomednums"}));
  }
}

}  // namespace sectorkit::play
