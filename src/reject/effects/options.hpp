#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sectorkit/blob.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::reject {

/// RMB's options. BAND and INVERT are prefixes of BLIND and SAFE.
enum class Keyword {
  band,
  blind,
  block,
  distance,
  door,
  exclude,
  group,
  include,
  invert,
  left,
  length,
  line,
  nodoor,
  nomap,
  noprocess,
  one,
  perfect,
  preprocess,
  process,
  report,
  right,
  safe,
  trace,
};

/// Where an option was written, and how.
struct Origin {
  std::string file;
  int line = 0;  ///< From 1, or 0 on the command line.
  std::string text;

  /// As in "mymap.rej line 3".
  [[nodiscard]] std::string location() const;
};

/// A mistake in the options. Unlike a damaged level, it stops the whole run.
class OptionsError : public InputError {
 public:
  OptionsError(const Origin& origin, std::string_view cause)
      : InputError(origin.location(), cause) {}
};

/// The sectors or linedefs from `first` to `last`, or those with such a tag.
struct ListItem {
  int first = 0;
  int last = 0;
  bool is_tag = false;
};
using List = std::vector<ListItem>;

/// One option as written, not yet held against a level.
struct Option {
  Keyword keyword = Keyword::nomap;
  bool inverted = false;
  bool banded = false;
  std::array<int, 2> numbers{};
  std::array<List, 2> lists;
  std::filesystem::path wad;  ///< NOPROCESS's file and level, or empty.
  std::string wad_level;
  std::string section;  ///< The level that it is for, in capitals. Empty for all.
  Origin origin;
};

/// The table that NOPROCESS names, or why there is none.
struct StartTable {
  Blob lump;
  std::string why_missing;
};

/// The options that apply to one level, in order.
struct LevelOptions {
  std::vector<Option> list;
  /// Whether an options file or lump stands behind them, even one that says nothing of this level.
  bool has_file = false;
  /// Whether the lines that the level marks for its node builder as blocking sight do so.
  bool heeds_builder_effects = false;
  /// Gets NOPROCESS with a file, and the level's name. Throws InputError if that file is damaged.
  std::function<StartTable(const Option&, const std::string&)> find_start;
};

inline constexpr std::size_t max_options_size = 1 << 20;

/// Reads an options file. Besides ExMy and MAPxx, each of `level_names` may head a section. Throws
/// OptionsError.
[[nodiscard]] std::vector<Option> parse_options(std::string_view text, const std::string& file,
                                                std::span<const std::string> level_names = {});

/// Reads the option that is `origin.text`.
[[nodiscard]] Option parse_option(const Origin& origin);

/// The one of `choices` that `word` is, or is short for. Throws OptionsError with the nearest.
[[nodiscard]] Keyword find_keyword(std::string_view word, std::span<const Keyword> choices,
                                   const Origin& origin);
[[nodiscard]] std::string_view name_of(Keyword keyword);

/// "E1M1" for "e1m1", and "MAP03" for "map3". Empty for a word of any other form.
[[nodiscard]] std::string standard_level_name(std::string_view word);

}  // namespace sectorkit::reject
