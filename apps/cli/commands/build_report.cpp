#include "cli/commands/build_report.hpp"

#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>

#include "cli/support/harmless.hpp"
#include "cli/support/notices.hpp"
#include "doom/bsp/node_writers.hpp"
#include "nodes/build_blockmap.hpp"

namespace sectorkit::cli {
namespace {

namespace fs = std::filesystem;
using project::LevelResult;
using project::Project;

std::array<double, 2> efficiencies(const reject::BuiltLevel& built) {
  return {reject::efficiency(built.change.hidden_before, built.table.sectors()),
          reject::efficiency(built.change.hidden_after, built.table.sectors())};
}

std::string table_row(const std::string& name, const LevelResult& result) {
  const auto [before, after] = efficiencies(*result.built);
  return fmt::format("{:<8} {:>7} {:>17.1f}% {:>6.1f}% {:>8.1f} ms", name,
                     result.built->table.sectors(), before, after, 1000 * result.seconds);
}

std::string nodes_row(const std::string& name, const LevelResult& result) {
  const nodes::Summary& nodes = *result.nodes;
  const std::string blockmap = nodes.blockmap == BlockmapFormat::vanilla
                                   ? std::to_string(nodes.blockmap_offset)
                                   : std::string(name_of(nodes.blockmap));
  return fmt::format("{:<8} {:<7} {:>7} {:>7} {:>10} {:>8} {:>8} {:>5.1f}% {:>8.1f} ms", name,
                     name_of(nodes.format), nodes.segs, nodes.splits, nodes.subsectors,
                     nodes.vertices, blockmap, efficiencies(*result.built)[1],
                     1000 * result.seconds);
}

void print_table(const Console& console, const Project& file,
                 const std::vector<LevelResult>& results) {
  const LevelResult* last = nullptr;
  for (const LevelResult& result : results) {
    if (!result.built) continue;
    if (std::exchange(last, &result) == nullptr) {
      console.result(
          result.nodes
              ? "Level    Nodes      Segs  Splits Subsectors Vertices Blockmap Reject        Time"
              : "Level    Sectors  Efficiency before   after        Time");
    }
    console.result(
        harmless((result.nodes ? nodes_row : table_row)(file.levels()[result.index].name, result)));
    for (const reject::Sighting& sighting : result.built->traced) {
      console.result("  " + describe(sighting));
    }
    if (!result.nodes) continue;
    for (const doom::BuilderEffect& effect : result.nodes->effects)
      console.result("  " + describe(effect));
  }
  if (last == nullptr || !last->nodes) return;
  console.result(fmt::format("Vanilla limits   {0:>7} {0:>18} {0:>8} {1:>8}",
                             doom::max_signed_count, nodes::max_signed_offset));
}

Json summary_json(const nodes::Summary& nodes) {
  Json effects = Json::array();
  for (const doom::BuilderEffect& effect : nodes.effects)
    effects.push_back({{"line", effect.linedef}, {"text", describe(effect)}});
  return {{"node_format", name_of(nodes.format)},
          {"segs", nodes.segs},
          {"splits", nodes.splits},
          {"subsectors", nodes.subsectors},
          {"vertices", nodes.vertices},
          {"blockmap_format", name_of(nodes.blockmap)},
          {"blockmap_bytes", nodes.blockmap_size},
          {"blockmap_offset", nodes.blockmap_offset},
          {"builder_effects", std::move(effects)}};
}

/// One line for each game and engine, with the evidence from its first level.
void print_games(const Console& console, const Project& file,
                 const std::vector<LevelResult>& results) {
  std::map<std::pair<play::Game, play::Engine>, std::vector<const LevelResult*>> by_game;
  for (const LevelResult& result : results) {
    if (!result.built || !result.built->game) continue;
    by_game[{result.built->game->game, result.built->game->engine}].push_back(&result);
  }
  for (const auto& [game, levels] : by_game) {
    const std::string more =
        levels.size() == 1 ? "" : fmt::format(" and {} more", levels.size() - 1);
    console.result(
        harmless(fmt::format("Assumed for {}{}: {}", file.levels()[levels[0]->index].name, more,
                             levels[0]->built->game->describe())));
  }
}

Json result_json(const Project& file, const LevelResult& result, bool discards_effects) {
  const std::string& name = file.levels()[result.index].name;
  if (!result.built) return {{"level", name}, {"failure", result.failure}};
  const reject::BuiltLevel& built = *result.built;
  const std::size_t sectors = built.table.sectors();
  const auto [before, after] = efficiencies(built);
  Json json{{"level", name},
            {"sectors", sectors},
            {"game", built.game ? Json(name_of(built.game->game)) : Json()},
            {"engine", built.game ? Json(name_of(built.game->engine)) : Json()},
            {"efficiency_before", before},
            {"efficiency_after", after},
            {"visible_pairs", sectors * sectors - built.change.hidden_after},
            {"effects_kept", built.change.effects_kept},
            {"effects_dropped", built.change.effects_dropped},
            {"revealed_pairs", built.change.revealed},
            {"seconds", result.seconds},
            {"notices", notices_of(built, discards_effects)},
            {"trace", to_json(built.traced)}};
  if (result.nodes) json.update(summary_json(*result.nodes));
  return json;
}

Json path_json(const std::optional<fs::path>& path) { return path ? Json(path->string()) : Json(); }

}  // namespace

ExitStatus report(const Console& console, const Project& file,
                  const std::vector<LevelResult>& results, const project::SideFiles& side_files,
                  const BuildJob& job) {
  if (job.inputs.common.json) {
    Json list = Json::array();
    for (const LevelResult& result : results)
      list.push_back(result_json(file, result, job.request.discard_effects));
    console.json({{"levels", list},
                  {"backup", path_json(side_files.backup)},
                  {"report", path_json(side_files.far_pairs)}});
  } else {
    print_table(console, file, results);
    print_games(console, file, results);
  }
  std::vector<std::string> failures;
  for (const LevelResult& result : results) {
    failures.push_back(result.failure);
    if (!result.built) continue;
    for (const std::string& notice : notices_of(*result.built, job.request.discard_effects)) {
      console.notice(harmless(file.levels()[result.index].name + ": " + notice));
    }
  }
  if (side_files.far_pairs) console.notice(harmless("Wrote " + side_files.far_pairs->string()));
  if (side_files.backup) {
    console.notice(harmless("The old table may have held effects, so the old file is kept as " +
                            side_files.backup->string()));
  }
  return print_failures(console, file, job.inputs.common, failures) ? exit_bad_input : exit_done;
}

}  // namespace sectorkit::cli
