#include "manual/stand_ins.hpp"

#include "io/file.hpp"
#include "support/build_writer.hpp"
#include "support/game_archives.hpp"
#include "support/jedi_writer.hpp"
#include "support/projects.hpp"

namespace sectorkit::test {
namespace {

namespace fs = std::filesystem;

Blob level_of(const project::Project& game, const std::string& name) {
  return archive::make_wad(
      game.levels()[game.select_one({&name, 1}, project::Scope::doom)].lumps.lumps);
}

void write_doom_files(const ScratchFolder& folder) {
  const project::Project first = test::project_at(freedoom(1));
  const project::Project second = test::project_at(freedoom(2));
  folder.write("freedoom1.wad", first.file().bytes);
  fs::create_hard_link(folder.write("freedoom2.wad", second.file().bytes),
                       folder.path("doom2.wad"));
  folder.write("mywad.wad", level_of(first, "E1M1"));
  for (const char* const name : {"mymap.wad", "oldmap.wad", "temp.wad", "maps/map01.wad"}) {
    folder.write(name, level_of(second, "MAP01"));
  }
  folder.write("maps/map02.wad", level_of(second, "MAP02"));
  folder.write("maps/map02.rej", "LENGTH 5\n");
  folder.write("maps/music.wad", archive::make_wad({}));
  for (const char* const name : {"old.wad", "new.wad"}) {
    folder.write(name, level_of(second, "MAP07"));
  }
  folder.write("ambush.rej", "BLIND 0 1\n");
  for (const std::string name : {"maze.wad", "risen3d.wad"}) {
    const Blob sample = read_file(project_file("samples/" + name));
    folder.write(name, sample);
    folder.write("samples/" + name, sample);
  }
}

void write_other_games(const ScratchFolder& folder) {
  const auto build_map = [](bool is_blood) {
    buildengine::Map map{.is_blood = is_blood};
    add_build_room(map, {0, 0, 0}, {128, 128, 96});
    return write_build_map(map);
  };
  const Blob palette = Blob::own(std::string(768, '\x20'));
  const Blob art = make_art(0, {{16, 16}});
  const Blob game =
      make_grp({{"E1L1.MAP", build_map(false)}, {"TILES000.ART", art}, {"PALETTE.DAT", palette}});
  folder.write("duke3d.grp", game);
  folder.write("sw.grp", game);
  folder.write("E1L1.MAP", build_map(false));
  folder.write("path/to/blood/BLOOD.RFF",
               make_rff({{"E1M1.MAP", build_map(true)}, {"BLOOD.PAL", palette}}, 0x301));
  folder.write("path/to/blood/TILES000.ART", art);

  jedi::Level base;
  add_jedi_room(base, {0, 0, 0}, {128, 128, 96});
  folder.write("dark.gob",
               make_gob({{"SECBASE.LEV", Blob::own(write_lev(base))}, {"SECBASE.PAL", palette}}));
  folder.write("textures.gob", make_gob({{"WALL.BM", make_bm(2, 2, "\1\2\3\4")}}));
  folder.write("mission.gob", make_gob({}));
  for (const char* const name : {"pak0.pak", "id1/pak0.pak"}) folder.write(name, palette);
}

}  // namespace

void write_stand_ins(const ScratchFolder& folder) {
  // The program replaces files by renaming, so the pages can share them through hard links.
  static const ScratchFolder originals;
  if (fs::is_empty(originals.path())) {
    write_doom_files(originals);
    write_other_games(originals);
  }
  fs::copy(originals.path(), folder.path(),
           fs::copy_options::recursive | fs::copy_options::create_hard_links);
}

}  // namespace sectorkit::test
