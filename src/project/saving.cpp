#include "project/saving.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "io/backup.hpp"
#include "io/output_file.hpp"
#include "project/stack_files.hpp"

namespace sectorkit::project {
namespace {

namespace fs = std::filesystem;

/// Engines and editors go by the extension. One that the input has too is the user's own habit.
void check_extension(const Project& project, const Destination& route) {
  const std::string extension = to_lower(route.output.extension().string());
  if (same_name(extension, fs::path(project.file().where).extension().string())) return;
  if (project.file().zip ? extension == ".wad" : archive::names_zip(extension)) {
    throw InputError(route.output.string(),
                     fmt::format("would be {}, as the input is; give it another extension",
                                 describe(kind_of({&project.file().bytes, 1}))));
  }
}

/// NOPROCESS's file is not among these: RMB's manual has each run build on the last one's output.
std::vector<fs::path> files_read(const Project& project, const Destination& route) {
  std::vector<fs::path> paths = files_of(project.stack());
  std::ranges::copy(route.only_read, std::back_inserter(paths));
  return paths;
}

}  // namespace

NewLevels with_tables(const Project& project, const std::map<std::size_t, Blob>& tables) {
  NewLevels levels;
  for (const auto& [index, table] : tables)
    (levels[index] = project.levels()[index].lumps).put("REJECT", table);
  return levels;
}

std::vector<Blob> edited_file(const Project& project, const NewLevels& levels) {
  const archive::Container& file = project.file();
  if (levels.empty()) return {file.bytes};
  std::map<std::uint32_t, std::vector<archive::WadEdit>> edits;
  for (const auto& [index, lumps] : levels) {
    const LevelEntry& level = project.levels()[index];
    std::ranges::move(level.lumps.edits_to(lumps), std::back_inserter(edits[level.container]));
  }
  if (file.wad) return file.wad->edited(edits.begin()->second);
  std::map<std::size_t, std::vector<Blob>> contents;
  for (const archive::Member& member : file.members) {
    const auto its = edits.find(member.container);
    if (its == edits.end()) continue;
    contents[member.entry] =
        project.stack().containers()[member.container].wad->edited(its->second);
  }
  return {file.zip->edited(contents)};
}

std::optional<fs::path> save_levels(const Project& project, NewLevels levels,
                                    const Destination& route, bool loses_effects) {
  std::erase_if(levels, [&](const auto& level) {
    return project.levels()[level.first].lumps.edits_to(level.second).empty();
  });
  if (!is_same_file(project.file().where, route.output)) {
    check_extension(project, route);
    write_output(route.output, edited_file(project, levels), files_read(project, route));
    return std::nullopt;
  }
  if (levels.empty() && !route.original) return std::nullopt;
  const Blob as_read = route.original.value_or(project.file().bytes);
  const std::vector<Blob> pieces = edited_file(project, levels);
  std::optional<fs::path> backup;
  if (loses_effects) {
    check_updatable(route.output, as_read);
    backup = keep_backup(project.file().where, as_read);
  }
  update_file(route.output, as_read, pieces);
  return backup;
}

SideFiles save_results(const Project& project, std::span<const LevelResult> results,
                       const BuildRequest& settings, const Destination& route) {
  const fs::path input = project.file().where;
  NewLevels levels;
  std::vector<Blob> far_pairs;
  bool loses_effects = false;
  for (const LevelResult& result : results) {
    if (!result.built) continue;
    const reject::BuiltLevel& built = *result.built;
    levels.emplace(result.index, result.lumps);
    if (!built.far_pairs.empty()) far_pairs.push_back(built.far_pairs);
    loses_effects |= built.change.revealed != 0 ||
                     ((built.change.effects_dropped != 0 || built.change.has_stray_effects) &&
                      !settings.discard_effects);
  }
  SideFiles written;
  if (levels.empty()) return written;
  if (!far_pairs.empty()) {
    written.far_pairs = fs::path(input).replace_extension(".rpt");
    for (const fs::path& other : {input, route.output}) {
      if (is_same_file(*written.far_pairs, other) ||
          fs::absolute(*written.far_pairs).lexically_normal() ==
              fs::absolute(other).lexically_normal()) {
        throw InputError(other.string(), "has the name that REPORT writes to; rename it");
      }
    }
    check_replaceable(*written.far_pairs, FileKind::pair_list, files_read(project, route));
  }
  written.backup = save_levels(project, std::move(levels), route, loses_effects);
  if (written.far_pairs) replace_file(*written.far_pairs, far_pairs);
  return written;
}

}  // namespace sectorkit::project
