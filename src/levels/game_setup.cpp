#include "levels/game_setup.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "archive/wad.hpp"
#include "archive/zip.hpp"
#include "base/any_case.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "movers/definition_texts.hpp"

namespace sectorkit::levels {
namespace {

namespace fs = std::filesystem;

bool names_definitions(std::string_view name) {
  constexpr std::array masks{"dehacked", "dehacked.*", "*umapinfo*"};
  return movers::is_patch_name(name) ||
         std::ranges::any_of(masks, [&](const char* mask) { return matches_mask(name, mask); });
}

}  // namespace

bool holds_doom_data(const archive::Stack::File& file) {
  return archive::Wad::has_signature(file.bytes) || archive::Zip::has_signature(file.bytes);
}

void add_patches_beside(const fs::path& file, movers::Definitions& definitions) {
  for (const std::string_view extension : movers::patch_extensions) {
    const fs::path patch = in_any_case(fs::path(file).replace_extension(extension));
    std::error_code same_as_no_patch;
    if (patch == file || !fs::is_regular_file(patch, same_as_no_patch)) continue;
    definitions.add_loose_file(
        patch.filename().string(), [&] { return read_file(patch); }, patch.string());
  }
}

movers::GameSetup game_setup(const archive::Stack& stack, std::span<const std::string> words) {
  const auto definitions = std::make_shared<movers::Definitions>();
  for (const archive::Stack::File& file : stack.files()) {
    if (holds_doom_data(file) || names_definitions(fs::path(file.where).filename().string())) {
      definitions->add_file(file.bytes, file.where);
    }
    if (holds_doom_data(file)) add_patches_beside(file.where, *definitions);
  }
  std::error_code same_as_no_folder;
  for (const archive::Resource& file : stack.resources()) {
    if (file.path != file.name() || !fs::is_directory(file.origin, same_as_no_folder)) continue;
    if (names_definitions(file.path)) {
      definitions->add_file(file.read(), file.where());
    } else {
      definitions->add_loose_file(
          file.path, [&] { return file.read(); }, file.where());
    }
  }
  movers::GameSetup setup{.definitions = definitions};
  for (const std::string& word : words) setup.choose(word);
  return setup;
}

}  // namespace sectorkit::levels
