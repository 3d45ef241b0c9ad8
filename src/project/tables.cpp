#include "project/tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "io/backup.hpp"
#include "io/output_file.hpp"
#include "project/open_level.hpp"
#include "project/stack_files.hpp"

namespace sectorkit::project {
namespace {

namespace fs = std::filesystem;
using reject::RejectTable;

/// A rough measure of the work in a level, known before it is read.
double weight_of(const doom::LevelLumps& level) {
  constexpr std::size_t text_per_linedef_byte = 20;
  return static_cast<double>(1 + text_per_linedef_byte * level.data("LINEDEFS").size() +
                             level.data("TEXTMAP").size());
}

/// Levels can share their lumps, so a small file can ask for tables without end.
void check_total_size(const Project& project, std::span<const std::size_t> levels) {
  const auto table_size = [](std::size_t sectors) -> std::uint64_t {
    return sectors > doom::max_sectors ? 0 : RejectTable::lump_size(sectors);
  };
  // A UDMF level's sectors are counted only if the tables are too large with one for each block.
  const auto total_size = [&](const auto& count_udmf_sectors) {
    constexpr std::size_t sector_size = 26;
    std::atomic<std::uint64_t> total = 0;
    parallel_for_ranges(levels.size(), 4, [&](std::size_t first, std::size_t last) {
      for (std::size_t i = first; i < last && total <= max_file_size; ++i) {
        const doom::LevelLumps& level = project.levels()[levels[i]].lumps;
        total += table_size(level.has("TEXTMAP") ? count_udmf_sectors(level)
                                                 : level.data("SECTORS").size() / sector_size);
      }
    });
    return total.load();
  };
  const auto at_most = [](const doom::LevelLumps& level) {
    const auto blocks = std::ranges::count(level.data("TEXTMAP").text(), '{');
    return std::min<std::size_t>(doom::max_sectors, blocks);
  };
  const auto exactly = [](const doom::LevelLumps& level) -> std::size_t {
    try {
      return doom::read_level(level).sectors.size();
    } catch (const InputError&) {
      return 0;
    }
  };
  if (total_size(at_most) > max_file_size && total_size(exactly) > max_file_size) {
    throw InputError(project.where(), "its tables together would pass the limit of 2 GiB");
  }
}

/// Engines and editors go by the extension. One that the input has too is the user's own habit.
void check_extension(const Project& project, const Destination& route) {
  const std::string extension = to_lower(route.output.extension().string());
  if (same_name(extension, fs::path(project.file().where).extension().string())) return;
  if (project.file().zip ? extension == ".wad" : extension == ".pk3" || extension == ".zip") {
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

std::vector<LevelResult> build_levels(const Project& project, std::span<const std::size_t> levels,
                                      const TableSettings& settings, const Progress& progress) {
  std::vector<LevelResult> results(levels.size());
  std::vector<std::pair<double, LevelResult*>> queue;
  double total_weight = 0;
  // What is wrong with these is no single level's fault.
  std::ignore = project.options();
  std::ignore = project.game();
  check_total_size(project, levels);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    results[i].index = levels[i];
    queue.emplace_back(weight_of(project.levels()[levels[i]].lumps), &results[i]);
    total_weight += queue.back().first;
  }
  // With the largest first, no thread is left with a long level at the end.
  std::ranges::stable_sort(queue, {}, [](const auto& entry) { return -entry.first; });

  parallel_for(queue.size(), [&](std::size_t turn) {
    const auto start = std::chrono::steady_clock::now();
    LevelResult& result = *queue[turn].second;
    try {
      const OpenLevel level(project, result.index);
      reject::LevelOptions options = level.options();
      std::ranges::copy(settings.more_options, std::back_inserter(options.list));
      result.built =
          build_level(level.stored(), options, {level.sight_options(), settings.discard_effects},
                      progress.part(queue[turn].first / total_weight));
    } catch (const reject::OptionsError&) {
      throw;
    } catch (const InputError& error) {
      result.failure = error.what();
    }
    result.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  });
  return results;
}

std::vector<Blob> with_rejects(const Project& project, const std::map<std::size_t, Blob>& tables) {
  const archive::Container& file = project.file();
  if (tables.empty()) return {file.bytes};
  std::map<std::uint32_t, std::vector<archive::WadEdit>> edits;
  for (const auto& [index, table] : tables) {
    const LevelEntry& level = project.levels()[index];
    edits[level.container].push_back(level.lumps.put_reject(table));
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

std::optional<fs::path> save_tables(const Project& project,
                                    const std::map<std::size_t, Blob>& tables,
                                    const Destination& route, bool loses_effects) {
  std::map<std::size_t, Blob> changed;
  for (const auto& [level, table] : tables) {
    if (table.text() != project.levels()[level].lumps.data("REJECT").text())
      changed.emplace(level, table);
  }
  if (!is_same_file(project.file().where, route.output)) {
    check_extension(project, route);
    write_output(route.output, with_rejects(project, changed), files_read(project, route));
    return std::nullopt;
  }
  if (changed.empty() && !route.original) return std::nullopt;
  const Blob as_read = route.original.value_or(project.file().bytes);
  const std::vector<Blob> pieces = with_rejects(project, changed);
  std::optional<fs::path> backup;
  if (loses_effects) {
    check_updatable(route.output, as_read);
    backup = keep_backup(project.file().where, as_read);
  }
  update_file(route.output, as_read, pieces);
  return backup;
}

SideFiles save_results(const Project& project, std::span<const LevelResult> results,
                       const TableSettings& settings, const Destination& route) {
  const fs::path input = project.file().where;
  std::map<std::size_t, Blob> tables;
  std::vector<Blob> far_pairs;
  bool loses_effects = false;
  for (const LevelResult& result : results) {
    if (!result.built) continue;
    const reject::BuiltLevel& built = *result.built;
    tables.emplace(result.index, built.table.lump());
    if (!built.far_pairs.empty()) far_pairs.push_back(built.far_pairs);
    loses_effects |= built.change.revealed != 0 ||
                     ((built.change.effects_dropped != 0 || built.change.has_stray_effects) &&
                      !settings.discard_effects);
  }
  SideFiles written;
  if (tables.empty()) return written;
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
  written.backup = save_tables(project, tables, route, loses_effects);
  if (written.far_pairs) replace_file(*written.far_pairs, far_pairs);
  return written;
}

}  // namespace sectorkit::project
