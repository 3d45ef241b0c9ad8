#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "regions/edit.hpp"
#include "regions/meshed_level.hpp"
#include "viewer/session/file_watch.hpp"
#include "viewer/session/messages.hpp"
#include "viewer/session/words.hpp"

namespace sectorkit::viewer {

/// A level's regions while they are edited, and their file. All tabs share them, and they outlast
/// changes to the level.
class RegionsView {
 public:
  using Level = std::shared_ptr<const world::World>;

  /// Starts from the file if it exists, and otherwise with one region. Throws InputError if the
  /// file is damaged, or another level's.
  RegionsView(Level level, std::filesystem::path file);

  void set_level(Level level);
  /// Looks at the file, which may now be another. Regions that nobody has edited follow it. Edited
  /// ones stay, and count as unsaved unless the file has them.
  void follow_file(const std::filesystem::path& file);

  [[nodiscard]] const regions::Regions& current() const { return history_.current(); }
  [[nodiscard]] std::uint32_t revision() const { return revision_; }
  /// Whether there are edits that no file has.
  [[nodiscard]] bool is_edited() const { return has_edits_ && on_disk_ != current(); }
  [[nodiscard]] RegionsState state();

  /// Carries out a request of the page: a word, perhaps the number of the tab, and perhaps
  /// "anyway". Without that, one that would lose the work of others only gets a question. If it
  /// throws InputError, nothing has changed.
  RegionsState change(Words request, Words numbers);

 private:
  /// Who asks, and whether they have answered a question with yes.
  struct Asker {
    explicit Asker(Words words);

    std::uint32_t tab = 0;
    bool insists = false;
  };

  regions::Regions start();
  regions::Regions parsed();
  regions::Regions edited(Words& request, Words numbers);
  regions::Regions generated(Words numbers);
  void commit(regions::Regions next, Asker asker);
  /// These two return the question, if there is one.
  std::string undo(Asker asker);
  std::string save(Asker asker);
  void read_file_again();
  const regions::CellCounts& census_of(const regions::Regions& regions);

  Level level_;
  std::unique_ptr<regions::MeshedLevel> meshed_;
  std::optional<regions::CellCounts> cell_counts_;
  std::filesystem::path file_;
  FileStamp stamp_;
  std::optional<std::string> text_;          ///< What the file holds, if it exists.
  std::optional<regions::Regions> on_disk_;  ///< The same, if that is this level's regions.
  std::optional<std::string> known_text_;    ///< What it held when it was loaded or saved.
  std::optional<std::string> misfit_;        ///< Why it may be another level's of this name.
  std::string damage_;                       ///< Why it cannot be read.
  std::string news_;                         ///< About the last change.
  regions::History history_;
  Numbers undo_tabs_;  ///< Who made each step.
  Numbers redo_tabs_;
  bool has_edits_ = false;
  std::uint32_t revision_ = 1;
};

}  // namespace sectorkit::viewer
