#include "movers/definitions.hpp"

#include <algorithm>
#include <array>

#include "archive/wad.hpp"
#include "archive/zip.hpp"
#include "base/byte_reader.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "movers/definition_texts.hpp"

namespace sectorkit::movers {
namespace {

using namespace std::string_view_literals;

void read_texture_heights(const Blob& lump, const std::string& where, bool is_first,
                          Definitions& into) {
  // A new first list replaces the old one, and engines take the first texture of a name.
  if (is_first) into.texture_heights.clear();
  ByteReader offsets(lump, where);
  ByteReader texture(lump, where);
  const std::size_t count = offsets.expect(offsets.u32le(), 4);
  for (std::size_t i = 0; i < count; ++i) {
    texture.seek(offsets.u32le());
    const std::string name = to_upper(texture.name(8));
    texture.skip(6);
    const int height = texture.i16le();
    into.texture_heights.emplace(name, height);
    if (is_first && i == 0) into.first_texture_height = height;
  }
}

bool mentions(const Blob& text, std::initializer_list<std::string_view> words) {
  const std::string lower = to_lower(text.text());
  return std::ranges::any_of(
      words, [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

/// `data` is called only for the lumps that matter, since a PK3 must unpack them.
template <class Data>
void add_lump(std::string_view name, const Data& data, const std::string& file, Definitions& into) {
  constexpr std::array script_lumps{"ZSCRIPT"sv,  "DECORATE"sv, "LOADACS"sv, "EDFROOT"sv,
                                    "FSGLOBAL"sv, "DDFLINE"sv,  "RSCRIPT"sv, "XLAT"sv};
  const auto note_scripts = [&] {
    if (into.scripts.empty()) into.scripts = name;
  };
  if (name == "DEHACKED") {
    read_dehacked(data().text(), into);
  } else if (name == "UMAPINFO") {
    if (!read_umapinfo(data().text(), into).empty()) note_scripts();
  } else if (name == "TEXTURE1" || name == "TEXTURE2") {
    try {
      read_texture_heights(data(), file, name == "TEXTURE1", into);
    } catch (const InputError&) {
      // Moves by a texture whose height is not known have no bound, which is safe.
      into.texture_heights.clear();
    }
  } else if (name == "COMPLVL") {
    read_complvl(data().text(), into);
  } else if (name == "OPTIONS") {
    read_options(data().text(), into);
  } else if (name == "MAPINFO" || name == "ZMAPINFO" || name == "EMAPINFO") {
    if (mentions(data(), {"specialaction", "levelaction", "extradata", "translator", "include",
                          "acsscript"}))
      note_scripts();
  } else if (std::ranges::count(script_lumps, name) != 0) {
    note_scripts();
  } else if (name == "MUS_E1M1") {
    into.game = Game::heretic;
  } else if (name == "WINNOWR") {
    into.game = Game::hexen;
  } else if (name == "ENDSTRF") {
    into.game = Game::strife;
  }
}

void add_wad(const Blob& file, const std::string& where, Definitions& into) {
  const archive::Wad wad(file, where);
  for (const archive::Lump& lump : wad.lumps()) {
    add_lump(
        lump.name, [&] { return lump.data; }, where, into);
  }
}

void add_zip(const Blob& file, const std::string& where, Definitions& into) {
  const archive::Zip zip(file, where);
  for (std::size_t i = 0; i < zip.names().size(); ++i) {
    const std::string path = to_upper(zip.names()[i]);
    const bool in_root = path.find('/') == std::string::npos;
    if (path.ends_with("/") || !(in_root || path.starts_with("FILTER/"))) continue;
    const std::string name = path.substr(path.rfind('/') + 1);
    if (!name.ends_with(".WAD")) {
      const bool is_patch = name.ends_with(".DEH") || name.ends_with(".BEX");
      add_lump(
          is_patch ? "DEHACKED" : name.substr(0, name.find('.')), [&] { return zip.read(i); },
          where, into);
      continue;
    }
    try {
      add_wad(zip.read(i), where, into);
    } catch (const InputError&) {
      into.scripts = zip.names()[i];  // It could hold anything.
    }
  }
}

}  // namespace

void Definitions::add_file(const Blob& file, const std::string& where) {
  if (archive::Wad::has_signature(file)) return add_wad(file, where, *this);
  if (archive::Zip::has_signature(file)) return add_zip(file, where, *this);
  const std::string_view text = file.text();
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    throw InputError(where, "is UTF-16 text, which no engine reads; save it as UTF-8");
  }
  if (looks_like_umapinfo(text)) {
    const std::string fault = read_umapinfo(text, *this);
    if (!fault.empty()) throw InputError(where, fault);
  } else if (!read_dehacked(text, *this)) {
    throw InputError(where, "is not a WAD, a PK3, a DeHackEd patch or a UMAPINFO text");
  }
}

}  // namespace sectorkit::movers
