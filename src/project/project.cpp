#include "project/project.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/lazy.hpp"
#include "base/text.hpp"
#include "buildengine/art.hpp"
#include "doom/assets/textures.hpp"
#include "io/file.hpp"
#include "project/game_setup.hpp"
#include "project/option_source.hpp"
#include "project/stack_files.hpp"

namespace sectorkit::project {

namespace fs = std::filesystem;
using archive::Container;

struct Project::Cache {
  Lazy<play::GameSetup> game;
  Lazy<OptionSource> options;
  Lazy<std::unique_ptr<doom::TextureSet>> textures;
  Lazy<std::unique_ptr<buildengine::Art>> art;
};

Resources::Resources(std::span<const std::string> paths) : stack(open_stack(paths)) {}

Resources::Resources(const Resources& base, const fs::path& folder)
    : stack(base.stack), package(size32(stack.containers())) {
  add_loose_files(stack, folder);
}

Project::Project(ProjectSettings settings, std::shared_ptr<const Resources> resources)
    : settings_(std::move(settings)),
      resources_(resources ? std::move(resources)
                           : std::make_shared<Resources>(settings_.resources)),
      stack_(resources_->stack),
      first_input_(size32(stack_.containers())) {
  for (const std::string& path : settings_.inputs) {
    if (resources_->package == no_index) {
      add_path(stack_, path);
    } else {
      const fs::path folder = stack_.containers()[resources_->package].where;
      stack_.add(read_file(path), path, fs::path(path).lexically_relative(folder).generic_string());
    }
  }
  find_levels();
}

Project::Project(archive::Stack inputs, ProjectSettings settings)
    : settings_(std::move(settings)), stack_(std::move(inputs)) {
  find_levels();
}

Project::Project(Project&&) noexcept = default;
Project::~Project() = default;

Project Project::with_contents(const Blob& bytes) const {
  Project other(archive::Stack(), settings_);
  other.resources_ = resources_;
  if (resources_) other.stack_ = resources_->stack;
  other.first_input_ = first_input_;
  other.stack_.add(bytes, file().where, file().path);
  other.find_levels();
  return other;
}

void Project::find_levels() {
  const std::vector<Container>& containers = stack_.containers();
  is_input_.assign(containers.size(), false);
  for (std::uint32_t i = first_input_; i < containers.size(); ++i) {
    const Container& container = containers[i];
    // A project's folder may hold its IWAD.
    const auto is_it = [&](const std::string& path) { return is_same_file(path, container.where); };
    is_input_[i] = container.parent == no_index ||
                   (is_input_[container.parent] &&
                    (stack_.file_of(i) != i || std::ranges::none_of(settings_.resources, is_it)));
  }
  levels_ = list_levels(stack_, is_input_);

  std::map<std::string_view, std::uint32_t> files;  // By level; `no_index` for several.
  for (const LevelEntry& level : levels_) {
    const std::uint32_t own = stack_.file_of(level.container);
    std::uint32_t& known = files.try_emplace(level.name, own).first->second;
    if (known != own) known = no_index;
  }
  for (const LevelEntry& level : levels_) has_namesake_.push_back(files[level.name] == no_index);
  cache_ = std::make_unique<Cache>();
}

const Container& Project::file() const {
  const Container& input = stack_.containers().at(first_input_);
  if (input.wad || input.zip) return input;
  throw InputError(input.where, input.kind == Container::Kind::folder ? "is a folder"
                                : input.bytes.empty()                 ? "is empty"
                                                                      : "is not a WAD or a PK3");
}

std::uint32_t Project::holder_of(const Container& container) const {
  return container.parent != no_index || !resources_ ? container.parent : resources_->package;
}

std::string Project::where() const {
  std::string text;
  for (const Container& input : std::span(stack_.containers()).subspan(first_input_)) {
    if (input.parent == no_index) text += (text.empty() ? "" : ", ") + input.where;
  }
  return text;
}

std::optional<fs::path> Project::find_beside(const std::string& file,
                                             std::string_view extension) const {
  if (!resources_) return std::nullopt;
  std::optional<fs::path> path =
      resources_->folders.find(fs::path(file).replace_extension(extension));
  std::error_code same_as_none;
  if (path && (*path == file || fs::is_directory(*path, same_as_none))) path.reset();
  return path;
}

std::vector<std::string> Project::lost_archives() const {
  std::vector<std::string> failures;
  for (std::uint32_t i = first_input_; i < stack_.containers().size(); ++i) {
    const Container& archive = stack_.containers()[i];
    if (!archive.failure.empty() && !archive.is_map_wad()) failures.push_back(archive.failure);
  }
  return failures;
}

std::vector<std::size_t> Project::without_overridden(std::vector<std::size_t> levels) const {
  std::map<std::string_view, std::size_t> places;
  for (const std::size_t level : levels) {
    levels[places.try_emplace(levels_[level].name, places.size()).first->second] = level;
  }
  levels.resize(places.size());
  return levels;
}

std::vector<std::size_t> Project::list(Scope scope) const {
  std::vector<std::size_t> stored;
  std::vector<std::size_t> played;
  for (std::size_t i = 0; i < levels_.size(); ++i) {
    if (levels_[i].family == Family::doom && scope != Scope::played) {
      stored.push_back(i);
    } else if (scope != Scope::doom) {
      played.push_back(i);
    }
  }
  std::ranges::copy(without_overridden(std::move(played)), std::back_inserter(stored));
  return stored;
}

std::vector<std::size_t> Project::select(std::span<const std::string> masks, Scope scope) const {
  std::vector<std::size_t> levels = list(scope);
  const std::vector<std::string>& damage = stack_.damaged();
  if (levels.empty()) {
    const bool is_one_file = first_input_ + 1 == stack_.containers().size() &&
                             stack_.containers().back().kind != Container::Kind::folder;
    if (scope == Scope::doom && is_one_file) std::ignore = file();
    throw InputError(where(), damage.empty() ? "holds no level"
                                             : "holds no level that can be read: " + damage[0]);
  }
  for (const std::string& mask : masks) {
    if (std::ranges::any_of(levels, [&](std::size_t i) { return levels_[i].matches(mask); }))
      continue;
    std::string range = levels_[levels.front()].name;
    if (levels_[levels.back()].name != range) range += " to " + levels_[levels.back()].name;
    throw InputError(where(), fmt::format("has no level {}; it has {}{}", mask, printable(range),
                                          damage.empty() ? "" : "; " + damage[0]));
  }
  std::erase_if(levels, [&](std::size_t i) {
    return !masks.empty() &&
           std::ranges::none_of(masks, std::bind_front(&LevelEntry::matches, &levels_[i]));
  });
  return levels;
}

std::size_t Project::select_one(std::span<const std::string> masks, Scope scope) const {
  const std::vector<std::size_t> levels = without_overridden(select(masks, scope));
  if (levels.size() == 1) return levels[0];
  throw InputError(where(),
                   fmt::format("has {} levels to choose from, {} to {}", levels.size(),
                               levels_[levels.front()].name, levels_[levels.back()].name),
                   Remedy::choose_level);
}

const std::string& Project::label_of(std::size_t level) const {
  return has_namesake_[level] ? levels_[level].where : levels_[level].name;
}

const play::GameSetup& Project::game() const {
  return cache_->game.get([&] { return game_setup(*this); });
}

const OptionSource& Project::options() const {
  return cache_->options.get([&] { return OptionSource(*this); });
}

const doom::TextureSet& Project::textures() const {
  return *cache_->textures.get([&] { return std::make_unique<doom::TextureSet>(stack_); });
}

const buildengine::Art& Project::art() const {
  return *cache_->art.get([&] { return std::make_unique<buildengine::Art>(stack_); });
}

}  // namespace sectorkit::project
