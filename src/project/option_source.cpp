#include "project/option_source.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/text.hpp"
#include "io/file.hpp"

namespace sectorkit::project {
namespace {

namespace fs = std::filesystem;
using archive::Container;
using reject::Option;

/// What follows a file's stem in the name of its options. Notepad adds .txt unasked.
constexpr std::array<std::string_view, 2> options_endings{".rej", ".rej.txt"};

/// The table in the file that NOPROCESS names, which is sought in `folder` and then in the current
/// one.
reject::StartTable find_start_table(const fs::path& folder, const Option& option,
                                    const std::string& own_name) {
  const FolderIndex folders;
  std::optional<fs::path> path = folders.find(folder / option.wad);
  if (!path) path = folders.find(option.wad);
  if (!path) return {.why_missing = "there is no " + option.wad.string()};
  const Project source({.inputs = {path->string()}});
  std::ignore = source.file();
  const std::vector<LevelEntry>& levels = source.levels();
  const std::string& name = option.wad_level.empty() ? own_name : option.wad_level;
  auto level = std::ranges::find(levels, name, &LevelEntry::name);
  if (option.wad_level.empty() && levels.size() == 1) level = levels.begin();
  if (level == levels.end()) return {.why_missing = path->string() + " has no such level"};
  return {level->lumps.data("REJECT")};
}

}  // namespace

class OptionSource::Finder {
 public:
  Finder(const Project& project, OptionSource& source)
      : project_(project), containers_(project.stack().containers()), source_(source) {}

  /// For the levels from `first` to before `last`, which are those of one WAD.
  void choose(std::size_t first, std::size_t last) {
    const std::span<const LevelEntry> levels =
        std::span(project_.levels()).subspan(first, last - first);
    const Container& wad = containers_[levels[0].container];
    const Container& file = containers_[project_.stack().file_of(levels[0].container)];
    std::optional<fs::path> path = project_.settings().options;
    for (const std::string_view ending : options_endings) {
      if (!path) path = project_.find_beside(file.where, ending);
    }
    std::optional<fs::path> fallback = project_.settings().default_options;
    if (path && !project_.settings().options && is_marked_as_default(*path))
      fallback = std::exchange(path, std::nullopt);
    std::optional<std::size_t> outside;
    if (path) {
      outside = add_file(*path);
    } else if (file.zip) {
      outside = beside_in_zip(wad);
    }
    const std::optional<std::size_t> shared = outside ? outside : shared_text(wad, file, levels);
    for (std::size_t i = first; i < last; ++i) {
      const doom::LevelLumps& level = project_.levels()[i].lumps;
      source_.choices_[i] = {!outside && level.has(options_lump)
                                 ? add(level.where + ", RMBOPTS", level.data(options_lump))
                                 : shared,
                             path.value_or(file.where).parent_path()};
      if (fallback && !source_.choices_[i].text)
        source_.choices_[i] = {add_file(*fallback), fallback->parent_path()};
    }
  }

 private:
  using Members = std::map<std::string, const archive::Member*>;

  bool is_marked_as_default(const fs::path& path) {
    const auto [mark, is_new] = marks_.try_emplace(path);
    if (is_new)
      mark->second = read_file(path).text().find(default_options_mark) != std::string_view::npos;
    return mark->second;
  }

  /// The members of a ZIP or a folder that may be options, by their paths in lower case.
  const Members& options_in(std::uint32_t holder) {
    const auto [found, is_new] = candidates_.try_emplace(holder);
    if (!is_new) return found->second;
    for (const archive::Member& member : containers_[holder].members) {
      if (matches_mask(member.path, "*.rej*"))
        found->second.emplace(to_lower(member.path), &member);
      if (same_name(member.path, options_lump) || matches_mask(member.path, "RMBOPTS.???"))
        found->second.emplace(options_lump, &member);
    }
    return found->second;
  }

  std::optional<std::size_t> add_member(std::uint32_t holder, const std::string& key) {
    const Members& members = options_in(holder);
    const auto found = members.find(key);
    if (found == members.end()) return std::nullopt;
    const Container& around = containers_[holder];
    const archive::Member& member = *found->second;
    if (!around.zip) return add_file(fs::path(around.where) / member.path);
    return add_once(around.where + ", " + printable(member.path),
                    [&] { return around.zip->read(member.entry, reject::max_options_size); });
  }

  std::optional<std::size_t> beside_in_zip(const Container& wad) {
    const std::string stem = to_lower(wad.path.substr(0, wad.path.rfind('.')));
    for (const std::string_view ending : options_endings) {
      if (const auto text = add_member(wad.parent, stem + std::string(ending))) return text;
    }
    return std::nullopt;
  }

  /// The WAD's last lump that is in no level, or else that of what holds the WAD.
  std::optional<std::size_t> shared_text(const Container& wad, const Container& file,
                                         std::span<const LevelEntry> levels) {
    if (!wad.wad) return std::nullopt;
    const std::vector<archive::Lump>& lumps = wad.wad->lumps();
    std::vector<bool> in_level(lumps.size());
    for (const LevelEntry& level : levels) {
      for (std::size_t i = 0; i < level.lumps.lumps.size(); ++i)
        in_level[level.lumps.marker + i] = true;
    }
    for (std::size_t i = lumps.size(); i-- > 0;) {
      if (!in_level[i] && lumps[i].name == options_lump)
        return add(file.where + ", RMBOPTS", lumps[i].data);
    }
    const std::uint32_t holder = project_.holder_of(wad);
    if (holder == no_index) return std::nullopt;
    return add_member(holder, std::string(options_lump));
  }

  std::size_t add_file(const fs::path& path) {
    const std::size_t text = add_once(path.string(), [&] { return read_file(path); });
    source_.texts_[text].file = path;
    return text;
  }

  std::size_t add_once(const std::string& where, const std::function<Blob()>& read) {
    const auto known = known_.find(where);
    return known != known_.end() ? known->second : known_[where] = add(where, read());
  }

  std::size_t add(const std::string& where, const Blob& text) {
    const std::vector<std::string>& names = source_.level_names_;
    source_.texts_.push_back({reject::parse_options(text.text(), where, names)});
    // Each level may have a lump of its own, and all can claim the same bytes.
    if ((size_of_texts_ += text.size()) > reject::max_options_size) {
      throw reject::OptionsError({project_.where()},
                                 "its options together pass the limit of 1 MiB");
    }
    source_.notices_.push_back("Using the options in " + where);

    std::set<std::string> sections;
    std::string unused;
    for (const Option& option : source_.texts_.back().options) {
      if (option.section.empty() || !sections.insert(option.section).second) continue;
      if (std::ranges::count(names, option.section) != 0) continue;
      unused += (unused.empty() ? "" : ", ") + option.section;
    }
    if (!unused.empty())
      source_.notices_.push_back("There is no level for the options under " + unused);
    return source_.texts_.size() - 1;
  }

  const Project& project_;
  const std::vector<Container>& containers_;
  OptionSource& source_;
  std::map<std::string, std::size_t> known_;
  std::map<fs::path, bool> marks_;
  std::map<std::uint32_t, Members> candidates_;
  std::size_t size_of_texts_ = 0;
};

OptionSource::OptionSource(const Project& project) : choices_(project.levels().size()) {
  const std::vector<LevelEntry>& levels = project.levels();
  for (const LevelEntry& level : levels) level_names_.push_back(level.name);
  Finder finder(project, *this);
  const std::size_t count = project.list(Scope::doom).size();
  for (std::size_t first = 0, last = 0; first < count; first = last) {
    while (last < count && levels[last].container == levels[first].container) ++last;
    finder.choose(first, last);
  }
}

reject::LevelOptions OptionSource::for_level(std::size_t level) const {
  const Choice& choice = choices_[level];
  reject::LevelOptions options{.has_file = choice.text.has_value(),
                               .heeds_builder_effects = true,
                               .find_start = std::bind_front(find_start_table, choice.folder)};
  if (!choice.text) return options;
  for (const Option& option : texts_[*choice.text].options) {
    if (option.section.empty() || option.section == level_names_[level])
      options.list.push_back(option);
  }
  return options;
}

std::vector<fs::path> OptionSource::files() const {
  std::vector<fs::path> paths;
  for (const Text& text : texts_) {
    if (!text.file.empty()) paths.push_back(text.file);
  }
  return paths;
}

bool OptionSource::has_anywhere(reject::Keyword keyword) const {
  return std::ranges::any_of(texts_, [&](const Text& text) {
    return std::ranges::count(text.options, keyword, &Option::keyword) != 0;
  });
}

}  // namespace sectorkit::project
