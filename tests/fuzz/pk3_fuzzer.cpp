// A PK3 as it is, or one that is packed from the input's parts, whose checksums are then right.

#include "fuzz/parts.hpp"
#include "fuzz/target.hpp"
#include "play/rules/definitions.hpp"
#include "support/files.hpp"
#include "support/game_archives.hpp"
#include "support/level_writer.hpp"
#include "support/projects.hpp"
#include "support/tables.hpp"
#include "support/zip_writer.hpp"

namespace sectorkit::fuzz::pk3_fuzzer {
namespace {

Blob zip_of(const Parts& files, bool is_deflated) {
  std::vector<test::ZipEntry> entries;
  for (const archive::Lump& file : files) entries.push_back({file.name, file.data, is_deflated});
  return test::make_zip(entries);
}

}  // namespace

void consume(const Blob& input) {
  const Blob zip = archive::Zip::has_signature(input) ? input : zip_of(unbundle(input), false);
  const project::Project file = test::project_of(zip, "input.pk3");
  if (!file.list(project::Scope::doom).empty()) {
    drop(project::OpenLevel(file, 0).stored());
    const project::Project edited =
        file.with_contents(join(with_rejects(file, {{0, text("table")}})));
    require(edited.file().zip->names() == file.file().zip->names(),
            "a new table keeps the entries");
    require(edited.levels().at(0).lumps.data("REJECT").text() == "table", "a table is found again");
  }
  drop(file.options());
  drop(file.game());
  for (const archive::Resource& resource : file.stack().resources()) drop(resource.read());
}

std::vector<Seed> seeds() {
  const Parts level = test::lumps_of(test::corridor(1).finish());
  const Parts options{{"RMBOPTS", text("BLIND 0 (0)\n")}};
  const Parts files{{"maps/map01.wad", archive::make_wad(level)},
                    {"more.wad", archive::make_wad(level + options + Parts{{"BLOCKMAP"}})},
                    {"rmbopts.txt", text("LENGTH 3")},
                    {"filter/doom/a.deh", text("Thing 1\nHeight = 9")},
                    {"__MACOSX/._more.wad"},
                    {"flats/"}};
  return {{"parts", bundle(files)},
          {"stored", zip_of(files, false)},
          {"deflated", zip_of(files, true)},
          {"lzma", test::make_zip({{files[0].name, files[0].data, true, {}, test::Packing::lzma},
                                   {files[1].name, files[1].data, true, {}, test::Packing::xz}})},
          {"gob", zip_of({{"a.gob", test::make_gob(options)}, files[0]}, false)},
          {"level-near-the-end",
           zip_of(Parts{{"art", text(std::string(3000, 'x'))}, files[0]}, false)}};
}

}  // namespace sectorkit::fuzz::pk3_fuzzer
