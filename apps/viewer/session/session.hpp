#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string_view>

#include "project/project.hpp"
#include "sectorkit/progress.hpp"
#include "viewer/session/background.hpp"
#include "viewer/session/file_watch.hpp"
#include "viewer/session/messages.hpp"

namespace sectorkit::viewer {

class LevelViews;
class RegionsView;
class Words;

/// A project as it is on the disk just now, and those of its levels that are to be shown.
struct Reading {
  project::Project project;
  std::vector<std::size_t> levels;
};

/// Thrown for a request about a level as it was before the files changed.
struct Outdated : std::runtime_error {
  Outdated() : std::runtime_error("The level has been read again.") {}
};

/// All that the page can ask about some files. It keeps nothing of any one tab. For one thread at a
/// time. Whatever is wrong with a request or with the files throws InputError.
class Session {
 public:
  using Reader = std::function<Reading()>;

  /// Reads the files, and the level that is shown first. `regions` is the file of the level that it
  /// names or is named after, or else of the first that is saved.
  explicit Session(Reader read, std::optional<std::filesystem::path> regions = {});
  ~Session();

  /// Reads the files again if they have changed. What cannot be read stays as it was. Returns
  /// whether there is a new `project`. Call it often.
  bool follow_files();

  /// `path` is "index", or a level's number and then a request to its views, as in "0/sight/12".
  /// With "edition/N/" before that, it is only answered for that edition of the level.
  [[nodiscard]] Blob answer(std::string_view path);
  /// The same, but a slow answer is absent until it has been worked out in the background.
  [[nodiscard]] std::optional<Blob> try_answer(std::string_view path);
  /// Edits or saves regions, as in "0/regions/undo". Returns their state.
  [[nodiscard]] Blob change(std::string_view path, std::string_view numbers);

  /// Works out what the page will ask for first, while a browser is still starting. `progress`
  /// may cut that short.
  void warm_up(const Progress& progress);

  /// Also looks at the regions' files.
  [[nodiscard]] Index index();
  /// These two last until `follow_files`.
  [[nodiscard]] LevelViews& views(std::uint32_t level);
  [[nodiscard]] const project::Project& project() const { return *project_; }

 private:
  /// The level of one name, through all readings.
  struct Slot {
    std::string name;
    std::size_t level = 0;  ///< In the project, unless there is a `failure`.
    std::uint32_t edition = 0;
    std::string failure;  ///< Why `views` are those of an earlier reading.
    std::filesystem::path own_regions_file;
    std::shared_ptr<LevelViews> views;
    std::unique_ptr<RegionsView> regions;
  };

  void adopt(Reading reading);
  void check_complete(const project::Project& next) const;
  void renew(Slot& slot, std::size_t level);
  [[nodiscard]] std::uint32_t number_of(const std::string& name);
  [[nodiscard]] std::optional<Blob> answer(Words request, Background* background);
  [[nodiscard]] RegionsView& regions(std::uint32_t level);
  [[nodiscard]] const std::filesystem::path& regions_file(std::uint32_t level) const;

  Reader read_;
  std::shared_ptr<const project::Project> project_;
  std::optional<FileWatch> watch_;
  std::string failure_;  ///< Of the last reading.
  std::uint32_t readings_ = 0;
  std::deque<Slot> slots_;  ///< By number.
  Numbers listed_;
  Numbers recent_;  ///< The levels that were last asked for, the latest first.
  std::uint32_t first_ = 0;
  std::optional<std::filesystem::path> named_regions_;
  std::optional<std::uint32_t> owner_;  ///< The level that has that file.
  Background background_;
};

}  // namespace sectorkit::viewer
