#pragma once

#include <filesystem>
#include <optional>

#include "regions/edit.hpp"
#include "regions/meshed_level.hpp"
#include "viewer/session/messages.hpp"
#include "viewer/session/words.hpp"

namespace sectorkit::viewer {

/// A level's regions while they are edited, and their file.
class RegionsView {
 public:
  /// Starts from the file if it exists, and otherwise with one region. Throws InputError if the
  /// file is damaged, or another level's. `world` must outlive this.
  RegionsView(const world::World& world, std::filesystem::path file);

  [[nodiscard]] const regions::History& history() const { return history_; }
  [[nodiscard]] RegionsState state();
  /// The level's things, which the preview hides as it does triangles.
  [[nodiscard]] std::vector<Marker> markers() const;
  /// Carries out a request of the page. If that throws InputError, nothing has changed.
  void change(Words request, Words numbers);

 private:
  regions::Regions start();
  regions::Regions edited(Words request, Words numbers);
  regions::Regions generated(Words numbers);
  void save(bool overwrites);
  [[nodiscard]] std::optional<std::string> read_stored() const;
  const regions::CellCounts& census_of(const regions::Regions& regions);

  std::filesystem::path file_;
  std::optional<std::string> stored_;  ///< The file as it was last read or written.
  std::string news_;                   ///< About the last change.
  bool has_conflict_ = false;
  regions::MeshedLevel meshed_;
  std::optional<regions::CellCounts> cell_counts_;
  regions::History history_;
};

}  // namespace sectorkit::viewer
