// WAD, GRP, RFF, GOB and PAK: their directories, the search for levels, and the writing of a WAD.

#include "base/byte_writer.hpp"
#include "fuzz/parts.hpp"
#include "fuzz/target.hpp"
#include "support/failure.hpp"
#include "support/game_archives.hpp"
#include "support/level_writer.hpp"
#include "support/projects.hpp"
#include "support/tables.hpp"

namespace sectorkit::fuzz::archive_fuzzer {
namespace {

/// Names and bytes, without the tables.
std::string all_but_tables(const archive::Wad& wad) {
  std::string all;
  for (const archive::Lump& lump : wad.lumps()) {
    if (lump.name != "REJECT") all.append(lump.name).append(lump.data.text());
  }
  return all;
}

void put_tables(const project::Project& file) {
  std::map<std::size_t, Blob> tables;
  for (const std::size_t i : file.list(project::Scope::doom)) {
    const bool is_whole =
        test::failure_of([&] { return read_level(file.levels()[i].lumps); }).empty();
    if (is_whole) tables[i] = text("table " + std::to_string(i));
  }
  if (tables.empty()) return;
  const project::Project edited = test::project_of(join(with_rejects(file, tables)), "edited");
  require(edited.levels().size() == file.levels().size(), "a new table keeps the levels");
  require(all_but_tables(*edited.file().wad) == all_but_tables(*file.file().wad),
          "a new table keeps all other lumps");
  for (const auto& [level, table] : tables) {
    require(edited.levels()[level].lumps.data("REJECT").text() == table.text(),
            "a table is found again");
  }
}

}  // namespace

void consume(const Blob& input) {
  archive::Stack stack;
  stack.add(input, "input");
  for (const archive::Resource& resource : stack.resources()) {
    drop(std::string(resource.read().text()));
    require(stack.find(resource.name()) != nullptr, "each resource is found by its name");
  }
  drop(stack.matching("*.?A*"));
  if (archive::Wad::has_signature(input)) put_tables(test::project_of(input, "input"));
}

std::vector<Seed> seeds() {
  const Parts files{{"E1L1.MAP", text("a map")}, {"A.ART", text(std::string(300, 'a'))}, {"B.O"}};
  const Parts flats{{"F_START"}, {"FLAT1", text("a flat")}, {"F_END"}};
  doom::Level level = test::corridor(1).finish();
  const Parts binary = test::lumps_of(level);
  level.format = doom::Format::udmf;
  ByteWriter pak;
  pak.text("PACK").u32le(16).u32le(64).text("data").name("gfx/palette.lmp", 56).u32le(12).u32le(4);
  return {{"wad", archive::make_wad(binary + Parts{{"REJECT", text("x")}, {"GL_VERT"}} + flats)},
          {"two-levels", archive::make_wad(test::lumps_of(level) + binary)},
          {"grp", test::make_grp(files)},
          {"gob", test::make_gob(files)},
          {"rff-2", test::make_rff(files, 0x200)},
          {"rff-3", test::make_rff(files, 0x301)},
          {"pak", pak.finish()}};
}

}  // namespace sectorkit::fuzz::archive_fuzzer
