#include "cli/commands/options_copy.hpp"

#include <fmt/core.h>

#include <array>

#include "cli/support/harmless.hpp"
#include "io/any_case.hpp"
#include "io/file.hpp"

namespace sectorkit::cli {
namespace {

namespace fs = std::filesystem;

/// The comment that ends a copy of `text`. Its FNV-1a hash shows whether the copy was edited.
std::string seal_of(std::string_view text) {
  std::uint32_t hash = 0x811c9dc5;
  for (const char c : text) hash = (hash ^ static_cast<std::uint8_t>(c)) * 0x01000193;
  return fmt::format("\n# sectorkit's copy {:08x}, for verify and check. Edit the original.\n",
                     hash);
}

bool is_sealed(std::string_view text) {
  const std::size_t seal_size = seal_of("").size();
  return text.size() >= seal_size &&
         text.ends_with(seal_of(text.substr(0, text.size() - seal_size)));
}

}  // namespace

void copy_options_beside(const fs::path& output, const project::OptionSource& source,
                         const Console& console) {
  const std::vector<fs::path> files = source.files();
  const fs::path place = fs::path(output).replace_extension(".rej");
  if (files.empty()) {
    if (fs::is_regular_file(place) && is_sealed(read_file(place).text())) fs::remove(place);
    return;
  }
  Blob text = read_file(files[0]);
  // Beside the output, the copy would otherwise outrank the lumps that some levels were built by.
  if (source.is_mixed() &&
      text.text().find(project::default_options_mark) == std::string_view::npos)
    text = Blob::own(fmt::format("{}\n{}", text.text(), project::default_options_mark));
  const fs::path path = in_any_case(place);
  if (fs::exists(path)) {
    const Blob old = read_file(path);
    if (old.text() == text.text()) return;
    if (!is_sealed(old.text())) {
      return console.notice(harmless(
          fmt::format("{} is left as it is, so verify and check will not go by the options in {}",
                      path.string(), files[0].string())));
    }
  }
  replace_file(path, std::array{text, Blob::own(seal_of(text.text()))});
}

}  // namespace sectorkit::cli
