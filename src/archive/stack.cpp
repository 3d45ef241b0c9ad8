#include "archive/stack.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "archive/gob.hpp"
#include "archive/grp.hpp"
#include "archive/pak.hpp"
#include "archive/rff.hpp"
#include "archive/wad/member.hpp"
#include "archive/wad/wad.hpp"
#include "archive/zip.hpp"
#include "base/text.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::archive {
namespace {

using Kind = Container::Kind;

/// A kind of archive that is no more than a list of files.
struct PlainKind {
  bool (*has_signature)(const Blob&);
  std::vector<Lump> (*read)(const Blob&, const std::string&);
};
constexpr std::array<PlainKind, 4> plain_kinds{
    {{is_pak, read_pak}, {is_grp, read_grp}, {is_rff, read_rff}, {is_gob, read_gob}}};

std::vector<Member> members_of(const std::shared_ptr<const Zip>& zip) {
  std::vector<Member> members;
  for (std::size_t entry = 0; entry < zip->names().size(); ++entry) {
    std::string path = zip->names()[entry];
    std::ranges::replace(path, '\\', '/');
    if (path.ends_with('/')) continue;
    members.push_back({std::move(path), [zip, entry] { return zip->read(entry); },
                       zip->stated_size(entry), entry});
  }
  return members;
}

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

bool names_zip(std::string_view path) {
  constexpr std::array masks{"*.pk3", "*.ipk3", "*.pke", "*.zip"};
  return std::ranges::any_of(masks, [&](const char* mask) { return matches_mask(path, mask); });
}

bool names_map_wad(std::string_view path) { return matches_mask(path, "maps/*.wad"); }

void Stack::add(const Blob& bytes, const std::string& where, const std::string& path) {
  if (add_archive({.where = where, .path = path, .bytes = bytes})) return;
  if (matches_mask(where, "*.wad") || matches_mask(where, "*.pk3")) {
    throw InputError(where, bytes.empty() ? "is empty" : "is not a WAD or a PK3");
  }
  containers_.push_back({.where = where, .bytes = bytes});
  add_resource({std::filesystem::path(where).generic_string(), "", [bytes] { return bytes; },
                size32(containers_) - 1});
}

void Stack::add_folder(std::vector<Member> members, const std::string& where) {
  containers_.push_back({Kind::folder, where});
  add_members(size32(containers_) - 1, std::move(members));
}

/// Returns false if the bytes are no archive.
bool Stack::add_archive(Container container) {
  const Blob bytes = container.bytes;
  if (Wad::has_signature(bytes)) {
    container.kind = Kind::wad;
    container.wad = std::make_shared<const Wad>(bytes, container.where);
    const Container& added = containers_.emplace_back(std::move(container));
    if (!added.is_map_wad()) add_lumps(added.wad->lumps(), /*has_markers=*/true);
    return true;
  }
  const bool is_in_zip = container.parent != no_index && containers_[container.parent].zip;
  if (Zip::has_signature(bytes) && !is_in_zip) {
    container.kind = Kind::zip;
    container.zip = std::make_shared<const Zip>(bytes, container.where);
    std::vector<Member> members = members_of(container.zip);
    containers_.push_back(std::move(container));
    add_members(size32(containers_) - 1, std::move(members));
    return true;
  }
  for (const PlainKind& kind : plain_kinds) {
    if (!kind.has_signature(bytes)) continue;
    const std::vector<Lump> lumps = kind.read(bytes, container.where);
    container.kind = Kind::other_archive;
    containers_.push_back(std::move(container));
    add_lumps(lumps, /*has_markers=*/false);
    return true;
  }
  return false;
}

/// They are those of the last container.
void Stack::add_lumps(std::span<const Lump> lumps, bool has_markers) {
  const std::string& where = containers_.back().where;
  std::string folder;
  for (const Lump& lump : lumps) {
    const std::string_view name = lump.name;
    if (has_markers && (name.ends_with("_START") || name.ends_with("_END"))) {
      for (const auto& [prefix, its_folder] : marked_folders) {
        if (name.substr(0, name.rfind('_')) != prefix) continue;
        folder = name.ends_with("_START") ? its_folder : "";
      }
      if (lump.data.empty()) continue;
    }
    std::function<Blob()> read = [data = lump.data] { return data; };
    if (lump.is_cut_short) {
      read = [where, cause = past_the_end(name)]() -> Blob { throw InputError(where, cause); };
    }
    add_resource({folder + lump.name, where, std::move(read), size32(containers_) - 1});
  }
  const auto first = std::ranges::find_if(lumps, &Lump::is_cut_short);
  if (first == lumps.end()) return;
  const auto more = std::ranges::count_if(lumps, &Lump::is_cut_short) - 1;
  damaged_.push_back(where + ": " + past_the_end(first->name) +
                     (more == 0 ? "" : "; likewise " + std::to_string(more) + " more"));
}

/// Loose files override the archives beside them, as in the games. But a WAD overrides its PK3.
void Stack::add_members(std::uint32_t parent, std::vector<Member> members) {
  const bool is_zip = containers_[parent].kind == Kind::zip;
  std::erase_if(members, [](const Member& member) { return is_companion(member.path); });
  const auto is_wad = [](const Member& member) { return matches_mask(member.path, "*.wad"); };
  for (Member& member : members) {
    if (names_plain_archive(member.path) || (!is_zip && (is_wad(member) || names_zip(member.path))))
      open_member(parent, member);
  }
  for (const Member& member : members) {
    if (is_zip || member.container == no_index)
      add_resource({member.path, containers_[parent].where, member.read, parent});
  }
  for (Member& member : members) {
    if (is_zip && is_wad(member)) open_member(parent, member);
  }
  containers_[parent].members = std::move(members);
}

void Stack::open_member(std::uint32_t parent, Member& member) {
  const Container& holder = containers_[parent];
  Container found{.where = holder.zip
                               ? holder.where + ", " + printable(member.path)
                               : (std::filesystem::path(holder.where) / member.path).string(),
                  .parent = parent,
                  .path = member.path};
  const std::uint32_t index = size32(containers_);
  try {
    found.bytes = member.read();
    if (!add_archive(found)) {
      // Quake's texture WADs have the extension too.
      if (!matches_mask(member.path, "*.wad") || found.bytes.text().starts_with("WAD")) return;
      throw InputError(found.where, found.bytes.empty() ? "is empty" : "is not a WAD");
    }
  } catch (const InputError& error) {
    found.kind = Kind::damaged;
    found.failure = error.what();
    if (!found.is_map_wad()) damaged_.push_back(found.failure);
    containers_.push_back(std::move(found));
  }
  member.container = index;
}

void Stack::add_resource(Resource resource) {
  last_by_name_[to_upper(resource.name())] = resources_.size();
  resources_.push_back(std::move(resource));
}

std::uint32_t Stack::file_of(std::uint32_t container) const {
  const std::uint32_t parent = containers_[container].parent;
  return parent != no_index && containers_[parent].zip ? parent : container;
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
