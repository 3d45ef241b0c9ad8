#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace sectorkit {

/// A fault in what the user gave us: a file, an argument, or a place to write.
class InputError : public std::runtime_error {
 public:
  /// `where` names the file and the place in it; `cause` says what is wrong, and the remedy.
  InputError(std::string_view where, std::string_view cause)
      : std::runtime_error(std::string(where) + ": " + std::string(cause)) {}
};

}  // namespace sectorkit
