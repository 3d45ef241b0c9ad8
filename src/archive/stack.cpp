#include "archive/stack.hpp"

#include <algorithm>
#include <array>

#include "archive/gob.hpp"
#include "archive/grp.hpp"
#include "archive/member.hpp"
#include "archive/pak.hpp"
#include "archive/rff.hpp"
#include "archive/wad.hpp"
#include "archive/zip.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"

namespace sectorkit::archive {
namespace {

namespace fs = std::filesystem;

/// A kind of archive that is no more than a list of files.
struct PlainKind {
  bool (*has_signature)(const Blob&);
  std::vector<Lump> (*read)(const Blob&, const std::string&);
};
constexpr std::array<PlainKind, 4> plain_kinds{
    {{is_pak, read_pak}, {is_grp, read_grp}, {is_rff, read_rff}, {is_gob, read_gob}}};

/// In a folder, only files with such names are opened to see whether they are archives.
bool names_archive(std::string_view name) {
  constexpr std::array masks{"*.wad", "*.pk3", "*.ipk3", "*.pke", "*.zip"};
  return names_plain_archive(name) ||
         std::ranges::any_of(masks, [&](const char* mask) { return matches_mask(name, mask); });
}

/// Far more than any game has, and far fewer than a disk that was named by mistake.
constexpr std::size_t max_folder_entries = 200'000;

/// The prefixes of a WAD's _START and _END markers, and the folders that they stand for.
constexpr std::array<std::array<std::string_view, 2>, 7> marked_folders{{{"F", "flats/"},
                                                                         {"FF", "flats/"},
                                                                         {"P", "patches/"},
                                                                         {"PP", "patches/"},
                                                                         {"S", "sprites/"},
                                                                         {"SS", "sprites/"},
                                                                         {"TX", "textures/"}}};

}  // namespace

std::string Resource::where() const {
  return origin.empty() ? printable(path) : origin + ", " + printable(path);
}

Stack::Stack(std::span<const std::string> paths) {
  for (const std::string& path : paths) add(path);
}

void Stack::add(const fs::path& path) {
  std::error_code reported_by_reading;
  if (!fs::is_directory(path, reported_by_reading)) return add(read_file(path), path.string());
  note_input(path.string());
  add_folder(path);
}

void Stack::add(const Blob& bytes, const std::string& where) {
  note_input(where);
  files_.push_back({where, bytes});
  if (add_archive(bytes, where)) return;
  if (matches_mask(where, "*.wad") || matches_mask(where, "*.pk3")) {
    throw InputError(where, bytes.empty() ? "is empty" : "is not a WAD or a PK3");
  }
  add_resource(where, "", [bytes] { return bytes; });
}

void Stack::note_input(const std::string& where) { where_ += (where_.empty() ? "" : ", ") + where; }

void Stack::add_folder(const fs::path& folder) try {
  std::vector<fs::path> paths;
  std::size_t entries = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (++entries > max_folder_entries) {
      throw InputError(folder.string(),
                       "holds more than the limit of " + counted(max_folder_entries, "file"));
    }
    if (entry.is_regular_file() && !is_companion(entry.path().generic_string()))
      paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  // Loose files override the archives beside them, as in the games.
  std::vector<fs::path> loose;
  for (const fs::path& path : paths) {
    try {
      if (names_archive(path.filename().string())) {
        const File file{path.string(), read_file(path)};
        if (add_archive(file.bytes, file.where)) {
          files_.push_back(file);
          continue;
        }
      }
    } catch (const InputError& error) {
      damaged_.emplace_back(error.what());
    }
    loose.push_back(path);
  }
  for (const fs::path& path : loose) {
    add_resource(path.lexically_relative(folder).generic_string(), folder.string(),
                 [path] { return read_file(path); });
  }
} catch (const fs::filesystem_error& error) {
  throw InputError(folder.string(), "cannot be read: " + error.code().message());
}

bool Stack::add_archive(const Blob& bytes, const std::string& where) {
  if (Wad::has_signature(bytes)) {
    add_wad(bytes, where);
    return true;
  }
  if (Zip::has_signature(bytes)) {
    add_zip(bytes, where);
    return true;
  }
  return add_plain_archive(bytes, where);
}

bool Stack::add_plain_archive(const Blob& bytes, const std::string& where) {
  for (const PlainKind& kind : plain_kinds) {
    if (!kind.has_signature(bytes)) continue;
    const std::vector<Lump> lumps = kind.read(bytes, where);
    for (const Lump& lump : lumps) add_lump(lump, "", where);
    note_cut_lumps(lumps, where);
    return true;
  }
  return false;
}

void Stack::add_lump(const Lump& lump, const std::string& folder, const std::string& where) {
  if (lump.is_cut_short) {
    add_resource(folder + lump.name, where, [where, name = lump.name]() -> Blob {
      throw InputError(where, past_the_end(name));
    });
  } else {
    add_resource(folder + lump.name, where, [data = lump.data] { return data; });
  }
}

void Stack::note_cut_lumps(std::span<const Lump> lumps, const std::string& where) {
  const auto first = std::ranges::find_if(lumps, &Lump::is_cut_short);
  if (first == lumps.end()) return;
  const auto more = std::ranges::count_if(lumps, &Lump::is_cut_short) - 1;
  damaged_.push_back(where + ": " + past_the_end(first->name) +
                     (more == 0 ? "" : "; likewise " + std::to_string(more) + " more"));
}

void Stack::add_wad(const Blob& bytes, const std::string& where) {
  const Wad wad(bytes, where);
  std::string folder;
  for (const Lump& lump : wad.lumps()) {
    const std::string_view name = lump.name;
    if (name.ends_with("_START") || name.ends_with("_END")) {
      for (const auto& [prefix, its_folder] : marked_folders) {
        if (name.substr(0, name.rfind('_')) != prefix) continue;
        folder = name.ends_with("_START") ? its_folder : "";
      }
      if (lump.data.empty()) continue;
    }
    add_lump(lump, folder, where);
  }
  note_cut_lumps(wad.lumps(), where);
}

void Stack::add_zip(const Blob& bytes, const std::string& where) {
  const auto zip = std::make_shared<const Zip>(bytes, where);
  std::vector<Resource> members;
  for (std::size_t entry = 0; entry < zip->names().size(); ++entry) {
    std::string path = zip->names()[entry];
    std::ranges::replace(path, '\\', '/');
    if (path.ends_with('/') || is_companion(path)) continue;
    members.push_back({std::move(path), where, [zip, entry] { return zip->read(entry); }});
  }
  const auto open = [&](const Resource& member) {
    try {
      const Blob contents = member.read();
      if (Wad::has_signature(contents)) return add_wad(contents, member.where());
      add_plain_archive(contents, member.where());
    } catch (const InputError& error) {
      damaged_.emplace_back(error.what());
    }
  };
  // Loose files override a GOB or a GRP, as they do once unpacked. A WAD overrides its PK3.
  for (const Resource& member : members) {
    if (names_plain_archive(member.path)) open(member);
  }
  for (const Resource& member : members) add_resource(member.path, where, member.read);
  for (const Resource& member : members) {
    if (matches_mask(member.path, "*.wad") && !matches_mask(member.path, "maps/*")) open(member);
  }
}

void Stack::add_resource(std::string path, const std::string& origin, std::function<Blob()> read) {
  // A lump's name may hold a backslash; only a file's own path has them as separators.
  if (origin.empty()) path = fs::path(path).generic_string();
  resources_.push_back({std::move(path), origin, std::move(read)});
  last_by_name_[to_upper(resources_.back().name())] = resources_.size() - 1;
}

const Resource* Stack::find(std::string_view name) const {
  const auto found = last_by_name_.find(to_upper(name));
  return found == last_by_name_.end() ? nullptr : &resources_[found->second];
}

std::vector<const Resource*> Stack::matching(std::string_view mask) const {
  std::vector<std::pair<std::string_view, std::size_t>> matches;
  for (const auto& [name, index] : last_by_name_) {
    if (matches_mask(name, mask)) matches.emplace_back(name, index);
  }
  std::ranges::sort(matches);
  std::vector<const Resource*> found;
  found.reserve(matches.size());
  for (const auto& match : matches) found.push_back(&resources_[match.second]);
  return found;
}

}  // namespace sectorkit::archive
