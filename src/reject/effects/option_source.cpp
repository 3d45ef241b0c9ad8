#include "reject/effects/option_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/any_case.hpp"
#include "base/file.hpp"
#include "base/text.hpp"

namespace sectorkit::reject {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view lump_name = "RMBOPTS";

/// The last options lump of the WAD that holds `level`, leaving out those within a level.
const archive::Lump* shared_lump(const doom::LevelFile& file, std::size_t level) {
  const archive::Wad& wad = file.wad_of(level);
  std::vector<bool> in_level(wad.lumps().size());
  for (; level < file.levels().size() && &file.wad_of(level) == &wad; ++level) {
    const doom::LevelLumps& lumps = file.levels()[level];
    for (std::size_t i = 0; i < lumps.lumps.size(); ++i) in_level[lumps.marker + i] = true;
  }
  for (std::size_t i = in_level.size(); i-- > 0;) {
    if (!in_level[i] && wad.lumps()[i].name == lump_name) return &wad.lumps()[i];
  }
  return nullptr;
}

/// As a WAD in a ZIP is named in messages.
std::string where_of_entry(const doom::LevelFile& file, std::size_t entry) {
  std::string path = printable(file.zip()->names()[entry]);
  std::ranges::replace(path, '\\', '/');
  return file.where() + ", " + path;
}

std::optional<fs::path> find_file(const fs::path& name) {
  const fs::path path = in_any_case(name);
  std::error_code unreadable;
  return exists(path, unreadable) ? std::optional(path) : std::nullopt;
}

}  // namespace

OptionSource::OptionSource(const doom::LevelFile& file, const fs::path& input,
                           const std::optional<fs::path>& named, bool seek_beside)
    : file_(file),
      path_(named),
      folder_(input.parent_path()),
      text_of_level_(file.levels().size()) {
  for (const doom::LevelLumps& level : file.levels()) level_names_.push_back(level.name);
  for (const std::string_view ending : options_endings) {
    if (!path_ && seek_beside) path_ = find_file(fs::path(input).replace_extension(ending));
  }
  if (!path_) {
    add_lumps();
    return;
  }
  folder_ = path_->parent_path();
  std::ranges::fill(text_of_level_, add_text(read_file(*path_), path_->string()));
}

std::size_t OptionSource::add_text(const Blob& text, const std::string& where) {
  texts_.push_back(parse_options(text.text(), where, level_names_));
  // Each level may have a lump of its own, and all can claim the same bytes.
  if ((size_of_texts_ += text.size()) > max_options_size) {
    throw OptionsError({file_.where()}, "its options together pass the limit of 1 MiB");
  }
  notices_.push_back("Using the options in " + where);

  std::set<std::string> sections;
  std::string unused;
  for (const Option& option : texts_.back()) {
    if (option.section.empty() || !sections.insert(option.section).second) continue;
    if (std::ranges::count(level_names_, option.section) != 0) continue;
    unused += (unused.empty() ? "" : ", ") + option.section;
  }
  if (!unused.empty()) notices_.push_back("There is no level for the options under " + unused);
  return texts_.size() - 1;
}

std::optional<std::size_t> OptionSource::add_entry_beside(const doom::LevelLumps& level,
                                                          const Entries& entries) {
  const std::string place = to_lower(level.where);
  const std::string stem = place.substr(0, place.rfind(".wad"));
  for (const std::string_view ending : options_endings) {
    const auto entry = entries.find(stem + std::string(ending));
    if (entry == entries.end()) continue;
    return add_text(file_.zip()->read(entry->second, max_options_size),
                    where_of_entry(file_, entry->second));
  }
  return std::nullopt;
}

void OptionSource::add_lumps() {
  Entries entries;
  for (std::size_t i = 0; file_.zip() && i < file_.zip()->names().size(); ++i) {
    if (!matches_mask(file_.zip()->names()[i], "*.rej*")) continue;
    entries.emplace(to_lower(where_of_entry(file_, i)), i);
  }
  std::optional<std::size_t> of_zip;
  for (std::size_t i = 0; file_.zip() && i < file_.zip()->names().size(); ++i) {
    const std::string& name = file_.zip()->names()[i];
    if (!same_name(name, lump_name) && !matches_mask(name, "RMBOPTS.???")) continue;
    of_zip = add_text(file_.zip()->read(i, max_options_size), file_.where() + ", " + name);
    break;
  }
  std::optional<std::size_t> beside_wad;
  std::optional<std::size_t> of_wad;
  for (std::size_t i = 0; i < file_.levels().size(); ++i) {
    if (i == 0 || &file_.wad_of(i) != &file_.wad_of(i - 1)) {
      beside_wad = add_entry_beside(file_.levels()[i], entries);
      const archive::Lump* const lump = beside_wad ? nullptr : shared_lump(file_, i);
      of_wad = lump == nullptr ? of_zip : add_text(lump->data, file_.where() + ", " + lump->name);
    }
    const doom::LevelLumps& level = file_.levels()[i];
    if (beside_wad) {
      text_of_level_[i] = beside_wad;
    } else if (level.has(lump_name)) {
      text_of_level_[i] = add_text(level.data(lump_name), level.where + ", RMBOPTS");
    } else {
      text_of_level_[i] = of_wad;
    }
  }
}

void OptionSource::append(std::span<const Option> options) {
  appended_.insert(appended_.end(), options.begin(), options.end());
}

LevelOptions OptionSource::for_level(std::size_t level) const {
  LevelOptions options{.has_file = text_of_level_[level].has_value(), .folder = folder_};
  if (options.has_file) {
    for (const Option& option : texts_[*text_of_level_[level]]) {
      if (option.section.empty() || option.section == file_.levels()[level].name) {
        options.list.push_back(option);
      }
    }
  }
  options.list.insert(options.list.end(), appended_.begin(), appended_.end());
  return options;
}

bool OptionSource::has_anywhere(Keyword keyword) const {
  const auto has = [&](const std::vector<Option>& options) {
    return std::ranges::count(options, keyword, &Option::keyword) != 0;
  };
  return has(appended_) || std::ranges::any_of(texts_, has);
}

}  // namespace sectorkit::reject
