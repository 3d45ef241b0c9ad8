#pragma once

#include <string>

#include "sectorkit/blob.hpp"

namespace sectorkit::archive {

struct Lump {
  std::string name;  ///< In capitals, at most eight characters.
  Blob data;
  /// The directory puts some of it past the file's end, and `data` is the rest. Engines mind only
  /// when they read it.
  bool is_cut_short = false;
};

}  // namespace sectorkit::archive
