#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace sectorkit::viewer {

struct Settings {
  std::vector<std::string> inputs;               ///< One stack.
  std::vector<std::string> levels;               ///< Masks; all levels without any.
  std::vector<std::string> game;                 ///< As `--game` names it.
  std::optional<std::filesystem::path> options;  ///< RMB's, in place of each WAD's own.
  bool tight = false;
  /// The file of the level that it names or, if it does not exist yet, of the level shown first.
  /// Other levels' files are in the current folder.
  std::optional<std::filesystem::path> regions;
};

}  // namespace sectorkit::viewer
