#include "viewer/session/regions_names.hpp"

#include "base/text.hpp"
#include "convert/textures/materials.hpp"
#include "io/file.hpp"
#include "project/regions_files.hpp"

namespace sectorkit::viewer {

std::uint32_t input_of(const project::Project& project, std::size_t level) {
  const std::vector<archive::Container>& containers = project.stack().containers();
  std::uint32_t input = project.levels()[level].container;
  while (containers[input].parent != no_index) input = containers[input].parent;
  return input;
}

std::filesystem::path own_regions_file(const project::Project& project, std::size_t level) {
  constexpr std::size_t longest = 64;
  const std::string& name = project.levels()[level].name;
  const std::string plain = convert::safe_name(name, longest) + ".regions.json";
  const std::filesystem::path input = project.stack().containers()[input_of(project, level)].where;
  const std::string stem = input.stem().string();
  if (stem.empty() || stem.starts_with('.')) return plain;
  if (!same_name(stem, name)) return stem + "-" + plain;
  // Only its folder tells a level that is a file, such as SECBASE.LEV, from its namesakes.
  const std::filesystem::path folder = absolute(input).lexically_normal().parent_path();
  if (is_same_file(folder, ".") || !folder.has_filename()) return plain;
  const std::string longer = convert::safe_name(folder.filename().string(), longest) + "-" + plain;
  return std::filesystem::exists(plain) && !std::filesystem::exists(longer) ? plain : longer;
}

std::optional<std::size_t> level_of_regions(const std::filesystem::path& file,
                                            const project::Project& project,
                                            std::span<const std::size_t> levels) {
  if (exists(file)) return project::levels_for(project::load_regions(file), project, levels)[0];
  const std::string stem = to_upper(file.stem().string());
  std::optional<std::size_t> named;
  for (const std::size_t level : levels) {
    const std::string& name = project.levels()[level].name;
    if (stem.find(name) != std::string::npos &&
        (!named || name.size() > project.levels()[*named].name.size()))
      named = level;
  }
  return named;
}

}  // namespace sectorkit::viewer
