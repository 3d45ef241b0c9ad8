#pragma once

#include <map>
#include <memory>
#include <string_view>

#include "project/project.hpp"
#include "sectorkit/progress.hpp"
#include "viewer/session/messages.hpp"

namespace sectorkit::viewer {

class LevelViews;

/// All that the page can ask about some files. For one thread at a time. Whatever is wrong with a
/// request or with the files throws InputError.
class Session {
 public:
  /// Shows these levels of a project, and reads the one that is shown first. `regions` is the file
  /// of the level that it names or, if it does not exist yet, of that first one. Other levels'
  /// files are in the current folder.
  Session(project::Project project, std::vector<std::size_t> levels,
          std::optional<std::filesystem::path> regions = {});
  ~Session();

  /// `path` is "index", or a level's number and then a request to its views, as in "0/sight/12".
  [[nodiscard]] Blob answer(std::string_view path);
  /// Edits or saves regions, as in "0/regions/undo". Returns their state.
  [[nodiscard]] Blob change(std::string_view path, std::string_view numbers);

  /// Works out what the page will ask for first, while a browser is still starting. `progress`
  /// may cut that short.
  void warm_up(const Progress& progress);

  [[nodiscard]] Index index() const;
  /// Lasts until another level is asked for.
  [[nodiscard]] LevelViews& views(std::uint32_t level);
  [[nodiscard]] const project::Project& project() const { return project_; }

 private:
  [[nodiscard]] std::uint32_t choose_first() const;
  [[nodiscard]] std::uint32_t input_of(std::size_t level) const;
  [[nodiscard]] std::filesystem::path regions_file(std::uint32_t level) const;

  project::Project project_;
  std::vector<std::size_t> levels_;
  std::optional<std::filesystem::path> regions_;
  std::uint32_t first_;
  std::map<std::uint32_t, std::unique_ptr<LevelViews>> open_;
};

}  // namespace sectorkit::viewer
