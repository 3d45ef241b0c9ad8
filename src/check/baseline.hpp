#pragma once

#include <map>
#include <string>
#include <vector>

#include "sectorkit/finding.hpp"

namespace sectorkit::check {

inline constexpr int baseline_version = 1;

/// Findings that a team has accepted. They go by their places and subjects, and never by the
/// numbers of linedefs, sectors or things, which change whenever an editor saves. The manual's page
/// on `check` specifies the file.
class Baseline {
 public:
  struct Owner {
    std::string level;  ///< Empty for what belongs to no level.
    std::string file;   ///< Empty unless files were checked each by itself.

    auto operator<=>(const Owner&) const = default;
  };

  /// Throws InputError, which starts with `where`.
  [[nodiscard]] static Baseline parse(std::string_view text, const std::string& where);
  /// One entry to a line, in an order that depends on nothing but the entries.
  [[nodiscard]] std::string text() const;

  /// Makes these the owner's accepted findings, in place of those that it had.
  void replace(const Owner& owner, const std::vector<Finding>& findings);
  /// Takes out the findings that were accepted in all their places, and have not become graver.
  /// Returns how many.
  std::size_t remove_accepted(const Owner& owner, std::vector<Finding>& findings) const;

 private:
  struct Entry {
    std::string code;
    std::string subject;
    std::optional<Position> position;
    Severity severity = Severity::warning;

    auto operator<=>(const Entry&) const = default;
  };

  [[nodiscard]] static std::vector<Entry> entries_of(const Finding& finding);
  [[nodiscard]] bool accepts(const Owner& owner, const Entry& wanted) const;

  std::map<Owner, std::vector<Entry>> entries_;  ///< Each sorted.
};

}  // namespace sectorkit::check
