#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "archive/wad/inflate.hpp"
#include "sectorkit/blob.hpp"

namespace sectorkit::archive {

struct ZipDirectory;

/// A PK3, or any other ZIP file.
class Zip {
 public:
  [[nodiscard]] static bool has_signature(const Blob& file);

  Zip(Blob file, std::string where);

  /// Paths as stored, in the archive's order. Folders end in a slash.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

  /// The size that an entry claims to unpack to. `read` holds it to that.
  [[nodiscard]] std::uint64_t stated_size(std::size_t index) const;
  /// Unpacks an entry, of at most `limit` bytes. Threads may share a Zip.
  [[nodiscard]] Blob read(std::size_t index, std::uint64_t limit = max_inflated_size) const;

  /// The archive with new contents, in pieces, for some entries. The others keep their packed
  /// bytes, and all keep their names, order and dates.
  [[nodiscard]] Blob edited(const std::map<std::size_t, std::vector<Blob>>& contents) const;

 private:
  Blob file_;
  std::string where_;
  std::shared_ptr<const ZipDirectory> directory_;
  std::vector<std::string> names_;
};

}  // namespace sectorkit::archive
