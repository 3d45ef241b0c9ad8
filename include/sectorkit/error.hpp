#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "sectorkit/export.h"

namespace sectorkit {

/// A setting that would get past an error. Each front end words it in its own terms.
enum class Remedy {
  none,
  choose_level,    ///< Narrow the levels to one.
  replace_output,  ///< Allow files to be replaced.
  name_palette,    ///< Give the target game's palette.
  print_things,    ///< Start from the built-in table of things.
  choose_gltf,     ///< Convert to glTF.
  keep_numbers,    ///< Make another node builder keep unused sectors and lines.
};

/// A fault in what the user gave us: a file, an argument, or a place to write.
class SECTORKIT_EXCEPTION InputError : public std::runtime_error {
 public:
  /// `where` names the file and the place in it; `cause` says what is wrong, and how to mend it.
  InputError(std::string_view where, std::string_view cause, Remedy remedy = Remedy::none)
      : std::runtime_error(std::string(where) + ": " + std::string(cause)), remedy_(remedy) {}

  [[nodiscard]] Remedy remedy() const { return remedy_; }

 private:
  Remedy remedy_;
};

}  // namespace sectorkit
