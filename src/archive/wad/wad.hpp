#pragma once

#include <span>
#include <string>
#include <vector>

#include "sectorkit/lump.hpp"

namespace sectorkit::archive {

/// A change to a WAD's directory, at the lump with this index. An insertion goes in before it.
struct WadEdit {
  enum class Kind { replace, insert, remove };

  std::size_t index = 0;
  Kind kind = Kind::replace;
  Lump lump;
};

class Wad {
 public:
  [[nodiscard]] static bool has_signature(const Blob& file);

  /// Throws InputError unless `file` is a WAD that holds all of its directory.
  Wad(Blob file, std::string where);

  [[nodiscard]] const std::vector<Lump>& lumps() const { return lumps_; }

  /// The pieces of the file after `edits`, which are in order of index. Other lumps keep their
  /// bytes, names and order, and those that shared bytes still do.
  [[nodiscard]] std::vector<Blob> edited(std::span<const WadEdit> edits) const;

 private:
  Blob file_;
  Blob directory_;
  std::string where_;
  std::vector<Lump> lumps_;
};

/// A new PWAD of these lumps.
[[nodiscard]] Blob make_wad(std::span<const Lump> lumps);

}  // namespace sectorkit::archive
