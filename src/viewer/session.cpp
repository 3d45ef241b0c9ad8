#include "viewer/session.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "convert/materials.hpp"
#include "regions/file.hpp"
#include "viewer/level_views.hpp"

namespace sectorkit::viewer {

Session::Session(Settings settings)
    : settings_(std::move(settings)),
      stack_(settings_.inputs),
      entries_(levels::select_levels(stack_, settings_.levels)),
      first_(choose_first()) {
  LevelViews& first = views(first_);
  if (settings_.regions) static_cast<void>(first.regions());
}

Session::~Session() = default;

std::size_t Session::input_of(const levels::Entry& level) const {
  std::size_t input = settings_.inputs.size() - 1;
  while (input > 0 && !level.where.starts_with(settings_.inputs[input])) --input;
  return input;
}

/// The level of the regions file, or else the first of the last input that has any: a mapper's own
/// level rather than the game's.
std::uint32_t Session::choose_first() const {
  auto first = std::ranges::max_element(
      entries_, {}, [&](const levels::Entry& level) { return input_of(level); });
  if (settings_.regions && exists(*settings_.regions)) {
    const std::string name = regions::load_regions(*settings_.regions).regions.level;
    const auto named = std::ranges::find_if(
        entries_, [&](const levels::Entry& level) { return same_name(level.name, name); });
    if (named != entries_.end()) first = named;
  }
  return static_cast<std::uint32_t>(first - entries_.begin());
}

std::filesystem::path Session::regions_file(std::uint32_t level) const {
  if (settings_.regions && level == first_) return *settings_.regions;
  constexpr std::size_t longest = 64;
  const levels::Entry& entry = entries_[level];
  const std::string stem = std::filesystem::path(settings_.inputs[input_of(entry)]).stem().string();
  const bool names_more = !stem.empty() && !stem.starts_with('.') && !same_name(stem, entry.name);
  return (names_more ? stem + "-" : "") + convert::safe_name(entry.name, longest) + ".regions.json";
}

LevelViews& Session::views(std::uint32_t level) {
  if (const auto found = open_.find(level); found != open_.end()) return *found->second;
  std::erase_if(open_, [](const auto& open) {
    const regions::History* const history = open.second->history();
    return history == nullptr ||
           (history->is_saved() && !history->can_undo() && !history->can_redo());
  });
  auto views = std::make_unique<LevelViews>(OpenLevel(stack_, entries_[level], settings_),
                                            regions_file(level));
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
  for (const levels::Entry& level : entries_) index.levels.push_back(level.name);
  for (const auto& [level, views] : open_) {
    if (views->history() != nullptr && !views->history()->is_saved()) index.edited.push_back(level);
  }
  return index;
}

Blob Session::answer(std::string_view path) {
  Words request(path);
  if (request.accept("index")) return encode(index());
  LevelViews& level = views(request.below(entries_.size()));
  return level.answer(request);
}

Blob Session::change(std::string_view path, std::string_view numbers) {
  Words request(path);
  LevelViews& level = views(request.below(entries_.size()));
  if (!request.accept("regions")) request.refuse();
  level.regions().change(request, Words(numbers));
  return encode(level.regions().state());
}

}  // namespace sectorkit::viewer
