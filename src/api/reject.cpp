#include "sectorkit/reject.hpp"

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "reject/build/build.hpp"

namespace sectorkit {
namespace {

std::vector<archive::Lump> in_capitals(std::span<const archive::Lump> lumps) {
  std::vector<archive::Lump> copies(lumps.begin(), lumps.end());
  for (archive::Lump& lump : copies) lump.name = to_upper(lump.name);
  return copies;
}

}  // namespace

BuiltReject build_reject(std::span<const archive::Lump> lumps, const RejectSettings& settings,
                         const Progress& progress) {
  if (lumps.empty()) throw InputError("the level", "has no lumps");
  const ThreadLimit limit(settings.threads);
  const std::string name = printable(to_upper(lumps[0].name));
  const doom::LevelLumps stored{.name = name, .where = name, .lumps = in_capitals(lumps)};

  const auto definitions = std::make_shared<play::Definitions>();
  play::DefinitionReader reader(*definitions, name);
  reader.add_lumps(in_capitals(settings.definitions));
  reader.add_lumps(stored.lumps);

  const reject::BuildSettings build{
      .sight = {.game = {settings.game, settings.engine, definitions},
                .heights = settings.tight ? reject::Heights::tight : reject::Heights::closed_lines},
      .discard_effects = settings.discard_effects};
  const reject::BuiltLevel built =
      reject::build_level(doom::read_level(stored), {}, build, progress);
  return {built.table.lump(), all_notices(built, settings.discard_effects)};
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
