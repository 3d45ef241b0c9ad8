#pragma once

#include <cstdint>
#include <span>

#include "sectorkit/blob.hpp"

namespace sectorkit::archive {

/// Data as a ZIP entry holds it.
struct Deflated {
  Blob stream;  ///< Without zlib's header and checksum.
  std::uint64_t size = 0;
  std::uint32_t crc = 0;  ///< Like `size`, of the unpacked data.
};

/// Packs the pieces as one whole, on all threads. The result does not depend on their number.
[[nodiscard]] Deflated deflate(std::span<const Blob> pieces);

}  // namespace sectorkit::archive
