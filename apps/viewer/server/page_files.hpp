#pragma once

#include <span>
#include <string_view>

namespace sectorkit::viewer {

/// A file of the folder `page`, as it was when the program was built.
struct PageFile {
  std::string_view name;
  std::string_view text;

  [[nodiscard]] std::string_view media_type() const;
};

[[nodiscard]] std::span<const PageFile> page_files();
/// Null if there is none.
[[nodiscard]] const PageFile* find_page_file(std::string_view name);

}  // namespace sectorkit::viewer
