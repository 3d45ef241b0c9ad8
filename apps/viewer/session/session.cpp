#include "viewer/session/session.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "convert/textures/materials.hpp"
#include "project/regions_files.hpp"
#include "sectorkit/error.hpp"
#include "viewer/session/level_views.hpp"

namespace sectorkit::viewer {

Session::Session(project::Project project, std::vector<std::size_t> levels,
                 std::optional<std::filesystem::path> regions)
    : project_(std::move(project)),
      levels_(std::move(levels)),
      regions_(std::move(regions)),
      first_(choose_first()) {
  LevelViews& first = views(first_);
  if (regions_) static_cast<void>(first.regions());
}

Session::~Session() = default;

/// The container that was given, of those around a level.
std::uint32_t Session::input_of(std::size_t level) const {
  const std::vector<archive::Container>& containers = project_.stack().containers();
  std::uint32_t input = project_.levels()[level].container;
  while (containers[input].parent != no_index) input = containers[input].parent;
  return input;
}

/// The level of the regions file, or else the first of the last input that has any: a mapper's own
/// level rather than the game's.
std::uint32_t Session::choose_first() const {
  auto first = std::ranges::max_element(levels_, {}, std::bind_front(&Session::input_of, this));
  if (regions_ && exists(*regions_)) {
    const regions::RegionsFile file = project::load_regions(*regions_);
    const auto named = std::ranges::find_if(
        levels_, [&](std::size_t level) { return file.is_for(project_.levels()[level].name); });
    if (named != levels_.end()) first = named;
  }
  return static_cast<std::uint32_t>(first - levels_.begin());
}

std::filesystem::path Session::regions_file(std::uint32_t level) const {
  if (regions_ && level == first_) return *regions_;
  constexpr std::size_t longest = 64;
  const std::string& name = project_.levels()[levels_[level]].name;
  const std::filesystem::path input = project_.stack().containers()[input_of(levels_[level])].where;
  const std::string stem = input.stem().string();
  const bool names_more = !stem.empty() && !stem.starts_with('.') && !same_name(stem, name);
  return (names_more ? stem + "-" : "") + convert::safe_name(name, longest) + ".regions.json";
}

LevelViews& Session::views(std::uint32_t level) {
  if (const auto found = open_.find(level); found != open_.end()) return *found->second;
  std::erase_if(open_, [](const auto& open) {
    const regions::History* const history = open.second->history();
    return history == nullptr ||
           (history->is_saved() && !history->can_undo() && !history->can_redo());
  });
  auto views = std::make_unique<LevelViews>(project_, levels_[level], regions_file(level));
  return *(open_[level] = std::move(views));
}

void Session::warm_up(const Progress& progress) {
  try {
    static_cast<void>(views(first_).sight(progress));
  } catch (const InputError&) {
    // The page gets the same message when it asks, and its other views may still work.
  } catch (const Cancelled&) {
    // The work starts again if the page asks for it.
  }
}

Index Session::index() const {
  Index index{.first = first_};
  for (const std::size_t level : levels_) index.levels.push_back(project_.levels()[level].name);
  for (const auto& [level, views] : open_) {
    if (views->history() != nullptr && !views->history()->is_saved()) index.edited.push_back(level);
  }
  return index;
}

Blob Session::answer(std::string_view path) {
  Words request(path);
  if (request.accept("index")) return encode(index());
  LevelViews& level = views(request.below(levels_.size()));
  return level.answer(request);
}

Blob Session::change(std::string_view path, std::string_view numbers) {
  Words request(path);
  LevelViews& level = views(request.below(levels_.size()));
  if (!request.accept("regions")) request.refuse();
  level.regions().change(request, Words(numbers));
  return encode(level.regions().state());
}

}  // namespace sectorkit::viewer
