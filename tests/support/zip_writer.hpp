#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sectorkit/blob.hpp"

namespace sectorkit::test {

/// By their numbers in a ZIP.
enum class Packing { deflate = 8, lzma = 14, xz = 95 };

struct ZipEntry {
  std::string name;
  Blob data;
  bool deflated = true;
  std::optional<std::uint32_t> stated_size;  ///< For an entry that lies.
  Packing packing = Packing::deflate;        ///< What stands in for deflating.
};

[[nodiscard]] Blob make_zip(const std::vector<ZipEntry>& entries);

/// A zlib stream.
[[nodiscard]] Blob deflated(const Blob& data);

}  // namespace sectorkit::test
