#pragma once

#include <iosfwd>
#include <nlohmann/json_fwd.hpp>
#include <string_view>

namespace sectorkit::cli {

using Json = nlohmann::ordered_json;

enum ExitStatus : int {
  exit_done = 0,
  exit_found_fault = 1,  ///< The command found what it looks for: a fault, or a difference.
  exit_bad_input = 2,
};

/// Where a command's words go.
struct Console {
  std::ostream& out;
  std::ostream& err;
  bool is_terminal = false;  ///< Whether a person is watching `err`.
  bool quiet = false;

  /// A line of the result, on standard output. `--quiet` drops it.
  void result(std::string_view line) const;
  /// The whole result, on standard output. `--quiet` keeps it.
  void json(const Json& value) const;
  /// A line on standard error. `--quiet` drops it.
  void notice(std::string_view line) const;
  /// Editors fail a build whose output has the word "error", so only this may print it.
  void error(std::string_view line) const;
};

}  // namespace sectorkit::cli
