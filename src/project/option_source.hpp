#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "project/project.hpp"
#include "reject/effects/options.hpp"

namespace sectorkit::project {

inline constexpr std::string_view options_lump = "RMBOPTS";

/// A comment that makes STEM.rej rank as the default does.
inline constexpr std::string_view default_options_mark = "# sectorkit: an RMBOPTS lump goes first.";

/// Finds and reads RMB's options for a project's levels. Each level takes the first of these: the
/// file that the settings name; STEM.rej beside its file; the same beside its WAD in a ZIP; an
/// RMBOPTS lump in the level, in its WAD, or in the PK3 or folder around that; and the default.
class OptionSource {
 public:
  /// Throws InputError.
  explicit OptionSource(const Project& project);

  [[nodiscard]] reject::LevelOptions for_level(std::size_t level) const;
  /// The files on disk that options came from.
  [[nodiscard]] std::vector<std::filesystem::path> files() const;
  /// Whether the levels take their options from more than one text.
  [[nodiscard]] bool is_mixed() const { return texts_.size() > 1; }
  [[nodiscard]] bool has_anywhere(reject::Keyword keyword) const;
  /// Says which options are in use, and which of their sections have no level.
  [[nodiscard]] const std::vector<std::string>& notices() const { return notices_; }

 private:
  struct Text {
    std::vector<reject::Option> options;
    std::filesystem::path file;  ///< Empty for one in an archive.
  };
  struct Choice {
    std::optional<std::size_t> text;
    std::filesystem::path folder;  ///< Where NOPROCESS looks first.
  };
  class Finder;

  std::vector<std::string> level_names_;
  std::vector<Text> texts_;
  std::vector<Choice> choices_;  ///< Per level.
  std::vector<std::string> notices_;
};

}  // namespace sectorkit::project
