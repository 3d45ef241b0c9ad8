#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/blob.hpp"

namespace sectorkit::archive {

/// A PK3, or any other ZIP file.
class Zip {
 public:
  [[nodiscard]] static bool has_signature(const Blob& file);

  Zip(Blob file, std::string where);

  /// Paths as stored, in the archive's order. Folders end in a slash.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

  /// Unpacks an entry, of at most `max_inflated_size` bytes. Threads may share a Zip.
  [[nodiscard]] Blob read(std::size_t index) const;

  /// The archive with new contents for some entries. The others keep their packed bytes, and all
  /// keep their names, order and dates.
  [[nodiscard]] Blob edited(const std::map<std::size_t, Blob>& contents) const;

 private:
  struct Handle;

  Blob file_;
  std::string where_;
  std::shared_ptr<Handle> handle_;
  std::vector<std::string> names_;
};

}  // namespace sectorkit::archive
