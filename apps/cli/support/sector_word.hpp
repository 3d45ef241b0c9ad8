#pragma once

#include <string>
#include <vector>

#include "project/open_level.hpp"

namespace sectorkit::cli {

/// A sector as the command line names it: by its number, or as `tag:N`.
class SectorWord {
 public:
  [[nodiscard]] static bool looks_like_one(std::string_view word);

  /// Throws InputError if `word` is neither, and says that `alternative` would do too.
  explicit SectorWord(const std::string& word, std::string_view alternative = "");

  /// Throws InputError if the level has none.
  [[nodiscard]] std::vector<std::uint32_t> all_in(const project::OpenLevel& level) const;
  /// Throws InputError unless the level has exactly one.
  [[nodiscard]] std::uint32_t one_in(const project::OpenLevel& level) const;

 private:
  std::optional<int> tag_;
  std::uint32_t sector_ = 0;
};

}  // namespace sectorkit::cli
