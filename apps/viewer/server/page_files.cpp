#include "viewer/server/page_files.hpp"

#include <algorithm>

namespace sectorkit::viewer {

std::string_view PageFile::media_type() const {
  if (name.ends_with(".js")) return "text/javascript";
  return name.ends_with(".css") ? "text/css" : "text/html";
}

std::span<const PageFile> page_files() {
  static constexpr PageFile files[] = {
#include "page_files.inc"
  };
  return files;
}

const PageFile* find_page_file(std::string_view name) {
  const std::span<const PageFile> files = page_files();
  const auto found = std::ranges::find(files, name, &PageFile::name);
  return found == files.end() ? nullptr : &*found;
}

}  // namespace sectorkit::viewer
