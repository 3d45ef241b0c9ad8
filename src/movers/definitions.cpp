#include "movers/definitions.hpp"

#include <algorithm>

#include "archive/member.hpp"
#include "archive/wad.hpp"
#include "archive/zip.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "doom/texture_list.hpp"
#include "movers/code_lumps.hpp"
#include "movers/definition_texts.hpp"

namespace sectorkit::movers {
namespace {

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

/// `data` is called only for the lumps that matter, since a PK3 must unpack them.
template <class Data>
void add_lump(std::string_view name, const Data& data, const std::string& file, Definitions& into) {
  if (name == "DEHACKED") {
    read_dehacked(data().text(), into);
  } else if (name == "UMAPINFO") {
    if (!read_umapinfo(data().text(), into).empty() && into.scripts.empty()) into.scripts = name;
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
  } else if (name == "GAMECONF") {
    into.zero_tags |= data().text().find("comp_zerotags") != std::string_view::npos;
  } else if (name == "HORDEDEF") {
    into.patches_things = true;
  } else if (holds_code(name)) {
    if (into.scripts.empty()) into.scripts = name;
  } else if (may_hold_code(name)) {
    note_code(name, data().text(), into);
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

/// Takes from `file` all that it may do, and nothing that it rules out.
void allow_for(const Definitions& file, Definitions& into) {
  for (const auto& [level, actions] : file.boss_actions) {
    for (const ScriptedAction& action : actions) {
      into.possible_actions[level].emplace(action.special, action.tag);
    }
  }
  for (const auto& [number, frame] : file.frames) {
    if (frame.runs_line_effect) into.possible_actions[""].emplace(frame.special, frame.tag);
  }
  for (const auto lump :
       {&Definitions::scripts, &Definitions::translator, &Definitions::level_editor}) {
    if ((into.*lump).empty()) into.*lump = file.*lump;
  }
  into.zero_tags |= file.zero_tags;
  into.patches_things |= file.patches_things;
  into.patched_types.insert(file.patched_types.begin(), file.patched_types.end());
  into.largest_patched = {std::max(into.largest_patched.height, file.largest_patched.height),
                          std::max(into.largest_patched.radius, file.largest_patched.radius)};
}

/// Reads a file that a player may leave out or load in another order, so that no other file undoes
/// its actions. It overrides others only if `is_likely`.
template <class Add>
void add_optional(const Add& add, bool is_likely, Definitions& into) {
  Definitions own;
  add(own);
  if (is_likely) {
    add(into);
  } else if (!own.texture_heights.empty()) {
    into.texture_heights.clear();
  }
  allow_for(own, into);
}

/// The lump that engines take a file for.
std::string lump_name_of(std::string_view file) {
  if (is_patch_name(file)) return "DEHACKED";
  if (holds_code(to_upper(file))) return to_upper(printable(file));
  return to_upper(printable(file.substr(0, std::min<std::size_t>(file.find('.'), 8))));
}

void add_named_file(std::string_view name, const std::function<Blob()>& read, bool is_likely,
                    const std::string& where, Definitions& into) {
  std::optional<Blob> bytes;
  const auto data = [&] {
    if (!bytes) bytes = read();
    return *bytes;
  };
  const std::string lump = lump_name_of(name);
  add_optional([&](Definitions& target) { add_lump(lump, data, where, target); }, is_likely, into);
}

/// A ZIP is a PK3, of which engines load the root, or a download, of which players load any part.
void add_zip(const Blob& file, Allowance& allowance, Definitions& into) {
  const archive::Zip zip(file, allowance.where());
  const auto is_wad = [](const std::string& path) {
    return matches_mask(path, "*.wad") && !archive::is_companion(path);
  };
  const bool has_one_wad = std::ranges::count_if(zip.names(), is_wad) == 1;
  for (std::size_t i = 0; i < zip.names().size(); ++i) {
    std::string path = zip.names()[i];
    std::ranges::replace(path, '\\', '/');
    if (path.ends_with('/') || archive::is_companion(path)) continue;
    const bool is_loaded = path.find('/') == std::string::npos || matches_mask(path, "filter/*");
    if (!is_wad(path)) {
      const auto read = [&] {
        allowance.spend(zip.stated_size(i));
        return zip.read(i);
      };
      add_named_file(path.substr(path.rfind('/') + 1), read, is_loaded, allowance.where(), into);
      continue;
    }
    try {
      const Blob wad = zip.read(i);
      add_optional([&](Definitions& target) { add_wad(wad, allowance, target); },
                   is_loaded || has_one_wad, into);
    } catch (const InputError&) {
      into.scripts = printable(path);  // It could hold anything.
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

void Definitions::add_loose_file(std::string_view name, const std::function<Blob()>& read,
                                 const std::string& where) {
  Allowance allowance(where);
  const auto counted_read = [&] {
    Blob bytes = read();
    allowance.spend(bytes.size());
    return bytes;
  };
  add_named_file(name, counted_read, true, where, *this);
}

}  // namespace sectorkit::movers
