#pragma once

#include <map>
#include <memory>
#include <string_view>

#include "base/progress.hpp"
#include "levels/catalog.hpp"
#include "viewer/messages.hpp"
#include "viewer/settings.hpp"

namespace sectorkit::viewer {

class LevelViews;

/// All that the page can ask about some files. For one thread at a time. Whatever is wrong with a
/// request or with the files throws InputError.
class Session {
 public:
  /// Reads the level that is shown first, and the regions file if the settings name one.
  explicit Session(Settings settings);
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
  [[nodiscard]] const archive::Stack& stack() const { return stack_; }

 private:
  [[nodiscard]] std::uint32_t choose_first() const;
  [[nodiscard]] std::size_t input_of(const levels::Entry& level) const;
  [[nodiscard]] std::filesystem::path regions_file(std::uint32_t level) const;

  Settings settings_;
  archive::Stack stack_;
  std::vector<levels::Entry> entries_;
  std::uint32_t first_;
  std::map<std::uint32_t, std::unique_ptr<LevelViews>> open_;
};

}  // namespace sectorkit::viewer
