#include "viewer/session/session.hpp"

#include <algorithm>
#include <set>

#include "sectorkit/error.hpp"
#include "viewer/session/level_views.hpp"
#include "viewer/session/regions_names.hpp"
#include "viewer/session/regions_view.hpp"

namespace sectorkit::viewer {
namespace {

using FileClock = std::filesystem::file_time_type::clock;

std::set<std::string> inputs_with_levels(const project::Project& project) {
  std::set<std::string> inputs;
  for (std::size_t level = 0; level < project.levels().size(); ++level)
    inputs.insert(project.stack().containers()[input_of(project, level)].where);
  return inputs;
}

}  // namespace

Session::Session(Reader read, std::optional<std::filesystem::path> regions_named)
    : read_(std::move(read)), named_regions_(std::move(regions_named)) {
  const FileClock::time_point began = FileClock::now();
  Reading reading = read_();
  const std::vector<std::size_t> levels = reading.levels;
  watch_.emplace(reading.project, began);
  adopt(std::move(reading));
  const std::optional<std::size_t> named =
      named_regions_ ? level_of_regions(*named_regions_, *project_, levels) : std::nullopt;
  // Of the last input that has any: a mapper's own level rather than the game's.
  const std::size_t first = named.value_or(
      std::ranges::max(levels, {}, [&](std::size_t level) { return input_of(*project_, level); }));
  first_ = number_of(project_->levels()[first].name);
  if (named) owner_ = first_;
  std::ignore = views(first_).level().world();
  if (named_regions_) std::ignore = regions(first_);
}

Session::~Session() {
  for (const Slot& slot : slots_) {
    if (slot.views) slot.views->close();
  }
}

bool Session::follow_files() {
  if (!watch_->has_news()) return false;
  try {
    const FileClock::time_point began = FileClock::now();
    Reading reading = read_();
    check_complete(reading.project);
    FileWatch watch(reading.project, began);
    if (!watch_->is_still()) return false;
    watch_ = std::move(watch);
    failure_.clear();
    adopt(std::move(reading));
    return true;
  } catch (const std::runtime_error& error) {
    failure_ = error.what();
    return false;
  }
}

/// A file that is half written may pass for one without levels, and the game's would then show.
void Session::check_complete(const project::Project& next) const {
  const std::set<std::string> left = inputs_with_levels(next);
  for (const std::string& input : inputs_with_levels(*project_)) {
    if (!left.contains(input)) throw InputError(input, "holds no level");
  }
  const std::vector<std::string>& damage = next.stack().damaged();
  if (damage.size() > project_->stack().damaged().size() &&
      next.levels().size() < project_->levels().size())
    throw InputError("damaged input", damage.back());
}

void Session::adopt(Reading reading) {
  project_ = std::make_shared<project::Project>(std::move(reading.project));
  ++readings_;
  const Numbers before = std::exchange(listed_, {});
  for (const std::size_t level : reading.levels) {
    listed_.push_back(number_of(project_->levels()[level].name));
    renew(slots_[listed_.back()], level);
  }
  for (const std::uint32_t number : before) {
    Slot& slot = slots_[number];
    if (std::ranges::count(listed_, number) != 0) continue;
    slot.failure = slot.name + " is no longer in the files";
    if (slot.regions && slot.regions->is_edited()) listed_.push_back(number);
  }
}

void Session::renew(Slot& slot, std::size_t level) {
  slot.level = level;
  if (!slot.regions) slot.own_regions_file = own_regions_file(*project_, level);
  try {
    if (slot.views)
      std::exchange(slot.views, std::make_shared<LevelViews>(project_, level))->close();
    slot.edition = readings_;
    slot.failure.clear();
  } catch (const InputError& error) {
    slot.failure = error.what();
  }
}

std::uint32_t Session::number_of(const std::string& name) {
  const auto found = std::ranges::find(slots_, name, &Slot::name);
  if (found != slots_.end()) return static_cast<std::uint32_t>(found - slots_.begin());
  slots_.push_back({name});
  return size32(slots_) - 1;
}

LevelViews& Session::views(std::uint32_t level) {
  Slot& slot = slots_[level];
  if (!slot.views && !slot.failure.empty()) throw Outdated();
  if (!slot.views) slot.views = std::make_shared<LevelViews>(project_, slot.level);
  std::erase(recent_, level);
  recent_.insert(recent_.begin(), level);
  if (constexpr std::size_t most_kept = 3; recent_.size() > most_kept) {
    slots_[recent_.back()].views->shed();
    recent_.pop_back();
  }
  return *slot.views;
}

const std::filesystem::path& Session::regions_file(std::uint32_t level) const {
  const std::filesystem::path& own = slots_[level].own_regions_file;
  if (!named_regions_) return own;
  std::error_code same_as_missing;
  const bool has_named =
      owner_ ? level == *owner_ : level == first_ || !exists(own, same_as_missing);
  return has_named ? *named_regions_ : own;
}

RegionsView& Session::regions(std::uint32_t level) {
  Slot& slot = slots_[level];
  const world::World& world = views(level).level().world().world;
  const RegionsView::Level shared(slot.views, &world);
  if (!slot.regions) slot.regions = std::make_unique<RegionsView>(shared, regions_file(level));
  slot.regions->set_level(shared);
  slot.regions->follow_file(regions_file(level));
  return *slot.regions;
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

Index Session::index() {
  Index index{.failure = failure_};
  for (const std::uint32_t number : listed_) {
    const Slot& slot = slots_[number];
    if (number == first_) index.first = size32(index.levels);
    index.levels.push_back({slot.name, number, slot.edition, slot.failure});
    if (!slot.regions) continue;
    slot.regions->follow_file(regions_file(number));
    index.levels.back().regions = slot.regions->revision();
    index.levels.back().is_edited = slot.regions->is_edited();
  }
  return index;
}

Blob Session::answer(std::string_view path) { return answer(Words(path), nullptr).value(); }

std::optional<Blob> Session::try_answer(std::string_view path) {
  return answer(Words(path), &background_);
}

std::optional<Blob> Session::answer(Words request, Background* background) {
  if (request.accept("index")) return encode(index());
  const std::uint32_t edition = request.accept("edition") ? request.below(readings_ + 1) : 0;
  const std::uint32_t number = request.below(slots_.size());
  if (edition != 0 && edition != slots_[number].edition) throw Outdated();
  LevelViews& level = views(number);
  if (!request.accept("regions"))
    return background != nullptr ? level.try_answer(request, *background) : level.answer(request);
  if (request.accept("vertices"))
    return level.space().regions_of_vertices(regions(number).current());
  if (!request.at_end()) request.refuse();
  return encode(regions(number).state());
}

Blob Session::change(std::string_view path, std::string_view numbers) {
  Words request(path);
  const std::uint32_t level = request.below(slots_.size());
  if (!request.accept("regions")) request.refuse();
  const RegionsState state = regions(level).change(request, Words(numbers));
  if (!owner_ && named_regions_ == regions_file(level) && state.standing == "saved") owner_ = level;
  return encode(state);
}

}  // namespace sectorkit::viewer
