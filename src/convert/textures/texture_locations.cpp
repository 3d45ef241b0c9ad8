#include "convert/textures/texture_locations.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::convert {

namespace fs = std::filesystem;

TextureLocations::TextureLocations(const Options& options, TextureKind kind,
                                   std::span<const Job> jobs)
    : options_(options),
      kind_(kind),
      is_wad_(is_wad(kind)),
      names_folder_((options.format == Format::quake2 || options.format == Format::quake3) &&
                    !is_wad_ && !matches_mask(options.texture_folder, "*.wad")),
      folder_(options.texture_folder) {
  std::ranges::replace(folder_, '\\', '/');
  if (folder_.empty() && !options.texture_output.empty() && !is_wad_) {
    folder_ = (options.texture_output / "").parent_path().filename().string();
  }
  while (folder_.ends_with('/')) folder_.pop_back();
  if (folder_.empty() || folder_ == "." || folder_ == "..") folder_ = "sectorkit";
  const auto is_odd = [](unsigned char c) { return c <= ' ' || c == '"' || c == ';' || c == '*'; };
  if (names_folder_ &&
      (std::ranges::any_of(folder_, is_odd) || folder_.find("//") != std::string::npos)) {
    throw InputError(printable(folder_),
                     "a map cannot name this texture folder; use letters and digits");
  }
  if (kind == TextureKind::none || options.format == Format::gltf || jobs.empty()) {
    return;
  }

  const fs::path& first = jobs[0].output;
  game_folder_ = first.parent_path();
  if (same_name(fs::absolute(first).lexically_normal().parent_path().filename().string(), "maps")) {
    game_folder_ = (game_folder_ / "..").lexically_normal();
    if (game_folder_ == ".") game_folder_.clear();
  }
  if (!options.texture_output.empty()) {
    output_ = options.texture_output;
  } else if (is_wad_) {
    // Only the compiler reads it.
    std::string name = first.stem().string() + "-";
    if (jobs.size() > 1)
      name = options.textures ? "" : name + jobs.back().output.stem().string() + "-";
    output_ = first.parent_path() / (name + "textures.wad");
  } else {
    output_ = game_folder_ / "textures";
    // Only a name is taken from the folder, so that it cannot lead elsewhere.
    if (names_folder_) output_ /= fs::path(folder_).filename();
  }
}

fs::path TextureLocations::shaders() const {
  return game_folder_ / "scripts" /
         (safe_name(fs::path(folder_).filename().string(), 32) + ".shader");
}

fs::path TextureLocations::sky_face(const std::string& box, std::string_view suffix) const {
  return (is_quake(options_.format) ? game_folder_ / "gfx" : game_folder_) / "env" /
         fmt::format("{}{}{}.tga", box, options_.format == Format::quake3 ? "_" : "", suffix);
}

std::optional<std::string> TextureLocations::check_lengths(const Materials& materials) const {
  constexpr std::size_t quake2_path_size = 31;
  const bool is_wal = kind_ == TextureKind::wal;
  if (!is_wal && !(names_folder_ && options_.format == Format::quake2)) return std::nullopt;
  std::string_view longest;
  for (const auto& entry : materials.all()) {
    if (entry.first.size() > longest.size()) longest = entry.first;
  }
  const std::size_t room = quake2_path_size - 1 - longest.size();
  if (folder_.size() <= room) return std::nullopt;
  const std::string cause = fmt::format(
      "is too long for Quake II, which keeps {} characters of a folder and a name; with the "
      "texture {}, the folder may have {}",
      quake2_path_size, longest, room);
  if (is_wal) throw InputError(printable(folder_), cause);
  return fmt::format("the texture folder {} {}", printable(folder_), cause);
}

std::string TextureLocations::reference_in(const fs::path& map) const {
  if (names_folder_) return folder_;
  if (!options_.texture_folder.empty() || !is_wad_) return options_.texture_folder;
  return fs::absolute(output_)
      .lexically_normal()
      .lexically_proximate(fs::absolute(map).parent_path().lexically_normal())
      .generic_string();
}

}  // namespace sectorkit::convert
