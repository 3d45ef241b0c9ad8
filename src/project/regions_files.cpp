#include "project/regions_files.hpp"

#include "io/file.hpp"

namespace sectorkit::project {

regions::RegionsFile load_regions(const std::filesystem::path& path) {
  return regions::parse_regions(read_file(path).text(), path.string());
}

std::vector<std::size_t> levels_for(const regions::RegionsFile& file, const Project& project,
                                    std::span<const std::size_t> levels) {
  std::vector<std::size_t> kept;
  for (const std::size_t level : levels) {
    if (file.is_for(project.levels()[level].name)) kept.push_back(level);
  }
  if (kept.empty()) file.fail_other_level();
  return kept;
}

std::vector<check::Finding> check_regions(const regions::RegionsFile& file,
                                          const OpenLevel& level) {
  const regions::MeshedLevel meshed(level.world().world);
  std::vector<check::Finding> findings;
  if (const std::optional<std::string> change = match_level(file, meshed))
    findings.push_back({check::Severity::warning, "regions-stale", *change});
  for (regions::Problem& problem : find_problems(file.regions, {meshed, file.regions.grid}))
    findings.push_back({problem.severity, std::string(problem.code), std::move(problem.message)});
  return findings;
}

}  // namespace sectorkit::project
