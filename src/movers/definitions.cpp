#include "movers/definitions.hpp"

#include <algorithm>
#include <array>

#include "archive/wad.hpp"
#include "archive/zip.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "doom/texture_list.hpp"
#include "movers/definition_texts.hpp"

namespace sectorkit::movers {
namespace {

using namespace std::string_view_literals;

/// Counts the definitions of one file, since its lumps can all claim the same bytes.
class Allowance {
 public:
  explicit Allowance(std::string where) : where_(std::move(where)) {}

  [[nodiscard]] const std::string& where() const { return where_; }
  void spend(std::uint64_t size) {
    if (size > left_) throw InputError(where_, "its definition texts pass the limit of 32 MiB");
    left_ -= size;
  }

 private:
  std::string where_;
  std::uint64_t left_ = 32 << 20;
};

void read_texture_heights(const Blob& lump, const std::string& where, bool is_first,
                          Definitions& into) {
  // A new first list replaces the old one, and engines take the first texture of a name.
  if (is_first) into.texture_heights.clear();
  const std::vector<doom::TextureDefinition> textures = doom::read_texture_list(lump, where, {});
  for (const doom::TextureDefinition& texture : textures) {
    into.texture_heights.emplace(texture.name, texture.height);
  }
  if (is_first && !textures.empty()) into.first_texture_height = textures[0].height;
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

void add_wad(const Blob& file, Allowance& allowance, Definitions& into) {
  const std::string& where = allowance.where();
  const archive::Wad wad(file, where);
  for (const archive::Lump& lump : wad.lumps()) {
    const auto data = [&] {
      allowance.spend(lump.data.size());
      return lump.data;
    };
    add_lump(lump.name, data, where, into);
  }
}

void add_zip(const Blob& file, Allowance& allowance, Definitions& into) {
  const std::string& where = allowance.where();
  const archive::Zip zip(file, where);
  for (std::size_t i = 0; i < zip.names().size(); ++i) {
    const std::string path = to_upper(zip.names()[i]);
    const bool in_root = path.find('/') == std::string::npos;
    if (path.ends_with("/") || !(in_root || path.starts_with("FILTER/"))) continue;
    const std::string name = path.substr(path.rfind('/') + 1);
    if (!name.ends_with(".WAD")) {
      const bool is_patch = name.ends_with(".DEH") || name.ends_with(".BEX");
      const auto data = [&] {
        allowance.spend(zip.stated_size(i));
        return zip.read(i);
      };
      add_lump(is_patch ? "DEHACKED" : name.substr(0, name.find('.')), data, where, into);
      continue;
    }
    try {
      add_wad(zip.read(i), allowance, into);
    } catch (const InputError&) {
      into.scripts = zip.names()[i];  // It could hold anything.
    }
  }
}

}  // namespace

void Definitions::add_file(const Blob& file, const std::string& where) {
  Allowance allowance(where);
  if (archive::Wad::has_signature(file)) return add_wad(file, allowance, *this);
  if (archive::Zip::has_signature(file)) return add_zip(file, allowance, *this);
  allowance.spend(file.size());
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
