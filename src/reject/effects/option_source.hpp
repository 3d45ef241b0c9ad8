#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "doom/level_file.hpp"
#include "reject/effects/options.hpp"

namespace sectorkit::reject {

/// The options that apply to one level, in order.
struct LevelOptions {
  std::vector<Option> list;
  /// Whether an options file or lump stands behind them, even one that says nothing of this level.
  bool has_file = false;
  /// Where NOPROCESS looks for its file, before the current folder.
  std::filesystem::path folder;
};

/// What follows a file's stem in the name of its options. Notepad adds .txt unasked.
inline constexpr std::array<std::string_view, 2> options_endings{".rej", ".rej.txt"};

/// Finds and reads the options for the levels of one file.
class OptionSource {
 public:
  /// Takes `named`; or else STEM.rej beside `input`, in any letter case; or else the same beside
  /// each WAD in a ZIP; or else RMBOPTS lumps. Seeking STEM.rej lists the folder, which a caller
  /// that has found none there can spare it. Throws InputError. `file` must outlive this.
  OptionSource(const doom::LevelFile& file, const std::filesystem::path& input,
               const std::optional<std::filesystem::path>& named = {}, bool seek_beside = true);

  /// Adds options that override those of every level.
  void append(std::span<const Option> options);

  [[nodiscard]] LevelOptions for_level(std::size_t level) const;
  [[nodiscard]] bool has_anywhere(Keyword keyword) const;
  /// The options file on the disk, if one is in use.
  [[nodiscard]] const std::optional<std::filesystem::path>& path() const { return path_; }
  /// Says which options are in use, and which of their sections have no level.
  [[nodiscard]] const std::vector<std::string>& notices() const { return notices_; }

 private:
  /// Entries of the ZIP, by their place in lower case.
  using Entries = std::map<std::string, std::size_t>;

  std::size_t add_text(const Blob& text, const std::string& where);
  std::optional<std::size_t> add_entry_beside(const doom::LevelLumps& level,
                                              const Entries& entries);
  void add_lumps();

  const doom::LevelFile& file_;
  std::optional<std::filesystem::path> path_;
  std::filesystem::path folder_;
  std::vector<std::string> level_names_;
  std::vector<std::vector<Option>> texts_;
  std::size_t size_of_texts_ = 0;
  std::vector<std::optional<std::size_t>> text_of_level_;
  std::vector<Option> appended_;
  std::vector<std::string> notices_;
};

}  // namespace sectorkit::reject
