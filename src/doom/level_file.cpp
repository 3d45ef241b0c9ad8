#include "doom/level_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "archive/member.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"

namespace sectorkit::doom {

LevelFile::LevelFile(Blob bytes, std::string where)
    : bytes_(std::move(bytes)), where_(std::move(where)) {
  if (archive::Zip::has_signature(bytes_)) {
    zip_.emplace(bytes_, where_);
    add_wads_of_zip();
  } else if (archive::Wad::has_signature(bytes_)) {
    add_wad(bytes_, where_, 0);
  } else {
    throw InputError(where_, bytes_.empty() ? "is empty" : "is not a WAD or a PK3");
  }
}

LevelFile LevelFile::open(const std::filesystem::path& path) {
  return {read_file(path), path.string()};
}

void LevelFile::add_wad(const Blob& bytes, const std::string& where, std::size_t entry) {
  wads_.push_back({archive::Wad(bytes, where), entry});
  for (LevelLumps& level : find_levels(wads_.back().wad, where)) {
    levels_.push_back(std::move(level));
    wad_of_level_.push_back(wads_.size() - 1);
  }
}

void LevelFile::add_wads_of_zip() {
  for (std::size_t entry = 0; entry < zip_->names().size(); ++entry) {
    std::string path = printable(zip_->names()[entry]);
    std::ranges::replace(path, '\\', '/');
    if (!matches_mask(path, "*.wad") || archive::is_companion(path)) continue;
    const std::size_t first = levels_.size();
    // Engines name a level in the maps folder after its file.
    const bool is_level = matches_mask(path, "maps/*");
    const std::string file = path.substr(path.rfind('/') + 1);
    const std::string name = to_upper(file.substr(0, file.rfind('.')));
    try {
      add_wad(zip_->read(entry), where_ + ", " + path, entry);
    } catch (const InputError& error) {
      damaged_.emplace_back(error.what());
      if (is_level) lost_[name] = error.what();
    }
    if (is_level && levels_.size() == first + 1) {
      levels_.back().name = name;
      levels_.back().where = where_ + ", " + path;
    }
  }
}

std::vector<std::size_t> LevelFile::select(std::span<const std::string> masks) const {
  if (levels_.empty()) {
    throw InputError(where_, damaged_.empty() ? "holds no level"
                                              : "holds no level that can be read: " + damaged_[0]);
  }
  std::vector<bool> chosen(levels_.size(), masks.empty());
  for (const std::string& mask : masks) {
    bool matched = false;
    for (std::size_t i = 0; i < levels_.size(); ++i) {
      if (matches_mask(levels_[i].name, mask)) chosen[i] = matched = true;
    }
    if (matched) continue;
    const std::string& first = levels_.front().name;
    throw InputError(
        where_, fmt::format("has no level {}; it has {}", mask,
                            levels_.size() == 1 ? first : first + " to " + levels_.back().name));
  }
  std::vector<std::size_t> indices;
  for (std::size_t i = 0; i < levels_.size(); ++i) {
    if (chosen[i]) indices.push_back(i);
  }
  return indices;
}

std::size_t LevelFile::select_one(std::span<const std::string> masks) const {
  const std::vector<std::size_t> indices = select(masks);
  if (indices.size() == 1) return indices[0];
  throw InputError(
      where_,
      fmt::format("has {} levels to choose from, {} to {}; name one with --level", indices.size(),
                  levels_[indices.front()].name, levels_[indices.back()].name));
}

std::vector<Blob> LevelFile::with_rejects(const std::map<std::size_t, Blob>& tables) const {
  if (tables.empty()) return {bytes_};
  std::map<std::size_t, std::vector<archive::WadEdit>> edits;
  for (const auto& [level, table] : tables) {
    edits[wad_of_level_[level]].push_back(levels_[level].put_reject(table));
  }
  if (!zip_) return wads_[0].wad.edited(edits[0]);
  std::map<std::size_t, std::vector<Blob>> contents;
  for (const auto& [wad, its_edits] : edits) {
    contents[wads_[wad].entry] = wads_[wad].wad.edited(its_edits);
  }
  return {zip_->edited(contents)};
}

}  // namespace sectorkit::doom
