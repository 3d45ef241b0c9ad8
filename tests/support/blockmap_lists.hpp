#pragma once

#include <vector>

#include "sectorkit/blob.hpp"

namespace sectorkit::test {

/// A builder's blockmap taken apart, so that a test can alter it.
struct BlockmapLists {
  explicit BlockmapLists(const Blob& lump);

  /// A lump in the original format, or else in XBM1.
  [[nodiscard]] Blob lump(bool is_xbm1 = false) const;

  int x = 0;
  int y = 0;
  int columns = 0;
  int rows = 0;
  std::vector<std::vector<int>> lists;  ///< Without the 0 that starts each.
  bool has_leading_zeros = true;
};

/// The first level of a WAD, with other data in one lump.
[[nodiscard]] Blob with_lump(const Blob& wad, std::string_view name, const Blob& data);

}  // namespace sectorkit::test
