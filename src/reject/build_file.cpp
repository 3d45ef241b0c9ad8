#include "reject/build_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>

#include "base/backup.hpp"
#include "base/file.hpp"
#include "base/parallel.hpp"

namespace sectorkit::reject {
namespace {

namespace fs = std::filesystem;

/// A rough measure of the work in a level, known before it is read.
double weight_of(const doom::LevelLumps& level) {
  constexpr std::size_t text_per_linedef_byte = 20;
  return static_cast<double>(1 + text_per_linedef_byte * level.data("LINEDEFS").size() +
                             level.data("TEXTMAP").size());
}

/// The size of a binary level's table, known before the level is read.
std::uint64_t foreseen_size(const doom::LevelLumps& level) {
  constexpr std::size_t sector_size = 26;
  const std::size_t sectors = level.data("SECTORS").size() / sector_size;
  return level.has("TEXTMAP") || sectors > doom::max_sectors ? 0 : RejectTable::lump_size(sectors);
}

}  // namespace

std::vector<LevelResult> build_levels(const doom::LevelFile& file,
                                      std::span<const std::size_t> levels,
                                      const OptionSource& options, const BuildSettings& settings,
                                      const Progress& progress) {
  std::vector<LevelResult> results(levels.size());
  std::vector<std::pair<double, LevelResult*>> queue;
  double total_weight = 0;
  // Levels can share their lumps, so a small file can ask for tables without end.
  std::atomic<std::uint64_t> total_size = 0;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    results[i].index = levels[i];
    queue.emplace_back(weight_of(file.levels()[levels[i]]), &results[i]);
    total_weight += queue.back().first;
    total_size += foreseen_size(file.levels()[levels[i]]);
  }
  // With the largest first, no thread is left with a long level at the end.
  std::ranges::stable_sort(queue, {}, [](const auto& entry) { return -entry.first; });

  parallel_for(queue.size(), [&](std::size_t turn) {
    const auto start = std::chrono::steady_clock::now();
    LevelResult& result = *queue[turn].second;
    const doom::LevelLumps& lumps = file.levels()[result.index];
    try {
      const doom::Level level = doom::read_level(lumps);
      total_size += RejectTable::lump_size(level.sectors.size()) - foreseen_size(lumps);
      if (total_size <= max_file_size) {
        result.built = build_level(level, options.for_level(result.index), settings,
                                   progress.part(queue[turn].first / total_weight));
      }
    } catch (const OptionsError&) {
      throw;
    } catch (const InputError& error) {
      result.failure = error.what();
    }
    if (total_size > max_file_size) {
      throw InputError(file.where(), "its tables together would pass the limit of 2 GiB");
    }
    result.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  });
  return results;
}

void save_tables(const doom::LevelFile& file, const std::map<std::size_t, Blob>& tables,
                 const fs::path& input, const fs::path& output) {
  std::map<std::size_t, Blob> changed;
  for (const auto& [level, table] : tables) {
    if (table.text() != file.levels()[level].data("REJECT").text()) changed.emplace(level, table);
  }
  const bool in_place = is_same_file(input, output);
  if (in_place && changed.empty()) return;
  replace_file(output, file.with_rejects(changed),
               in_place ? Durability::survives_power_loss : Durability::survives_kill);
}

SideFiles save_results(const doom::LevelFile& file, std::span<const LevelResult> results,
                       const BuildSettings& settings, const fs::path& input,
                       const fs::path& output) {
  std::map<std::size_t, Blob> tables;
  std::vector<Blob> far_pairs;
  bool loses_effects = false;
  for (const LevelResult& result : results) {
    if (!result.built) continue;
    const BuiltLevel& built = *result.built;
    tables.emplace(result.index, built.table.lump());
    if (!built.far_pairs.empty()) far_pairs.push_back(built.far_pairs);
    loses_effects |= built.change.revealed != 0 ||
                     (built.change.effects_dropped != 0 && !settings.discard_effects);
  }
  SideFiles written;
  if (tables.empty()) return written;
  if (!far_pairs.empty()) {
    written.far_pairs = fs::path(input).replace_extension(".rpt");
    if (is_same_file(*written.far_pairs, input)) {
      throw InputError(input.string(), "has the name that REPORT writes to; rename it");
    }
    replace_file(*written.far_pairs, far_pairs);
  }
  if (loses_effects && is_same_file(input, output))
    written.backup = keep_backup(input, file.bytes());
  save_tables(file, tables, input, output);
  return written;
}

}  // namespace sectorkit::reject
