#include <algorithm>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "nodes/whole_level.hpp"
#include "sectorkit/build.hpp"

namespace sectorkit {
namespace {

std::vector<archive::Lump> in_capitals(std::span<const archive::Lump> lumps) {
  std::vector<archive::Lump> copies(lumps.begin(), lumps.end());
  for (archive::Lump& lump : copies) lump.name = to_upper(lump.name);
  return copies;
}

doom::LevelLumps level_of(std::span<const archive::Lump> lumps) {
  if (lumps.empty()) throw InputError("the level", "has no lumps");
  const std::string name = printable(to_upper(lumps[0].name));
  return {.name = name, .where = name, .lumps = in_capitals(lumps)};
}

reject::BuildSettings table_settings(const doom::LevelLumps& level,
                                     const RejectSettings& settings) {
  const auto definitions = std::make_shared<play::Definitions>();
  play::DefinitionReader reader(*definitions, level.name);
  reader.add_lumps(in_capitals(settings.definitions));
  reader.add_lumps(level.lumps);
  return {
      .sight = {.game = {settings.game, settings.engine, definitions},
                .heights = settings.tight ? reject::Heights::tight : reject::Heights::closed_lines},
      .discard_effects = settings.discard_effects};
}

}  // namespace

BuiltReject build_reject(std::span<const archive::Lump> lumps, const RejectSettings& settings,
                         const Progress& progress) {
  const ThreadLimit limit(settings.threads);
  const doom::LevelLumps stored = level_of(lumps);
  const reject::BuiltLevel built =
      reject::build_level(doom::read_level(stored), {}, table_settings(stored, settings), progress);
  return {built.table.lump(), all_notices(built, settings.discard_effects)};
}

BuiltLumps build_level(std::span<const archive::Lump> lumps, const NodeSettings& nodes,
                       const RejectSettings& settings, const Progress& progress) {
  const ThreadLimit limit(settings.threads);
  const doom::LevelLumps stored = level_of(lumps);
  nodes::WholeLevel whole =
      nodes::build_whole_level(stored, nodes, {}, table_settings(stored, settings), progress);
  BuiltLumps built{std::move(whole.lumps.lumps),
                   all_notices(whole.table, settings.discard_effects)};
  for (archive::Lump& lump : built.lumps) {
    const auto is_borrowed = [&](const archive::Lump& given) {
      return given.data.bytes().data() == lump.data.bytes().data();
    };
    if (std::ranges::any_of(lumps, is_borrowed))
      lump.data = Blob::own(std::string(lump.data.text()));
  }
  for (const doom::BuilderEffect& effect : whole.summary.effects)
    built.notices.push_back(describe(effect));
  return built;
}

bool reads_lump(std::string_view name) {
  // The reader itself is asked, so that there is no second list of names.
  play::Definitions unused;
  bool is_read = false;
  const auto read = [&] {
    is_read = true;
    return Blob();
  };
  play::DefinitionReader(unused, "")
      .add_named_file(name, read, play::DefinitionReader::Loading::sure);
  return is_read;
}

}  // namespace sectorkit
