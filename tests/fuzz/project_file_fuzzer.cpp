// sectorkit.toml, in a folder that holds the files which the seeds name.

#include "fuzz/parts.hpp"
#include "fuzz/target.hpp"
#include "project/project_file.hpp"
#include "support/files.hpp"

namespace sectorkit::fuzz::project_file_fuzzer {
namespace {

Blob dotted_key(int dots) {
  std::string key;
  while (dots-- > 0) key += "a.";
  return text(key + "a = 1");
}

}  // namespace

void consume(const Blob& input) {
  static const test::ScratchFolder folder;
  static const std::array files{folder.write("textures.wad", text("")),
                                folder.write("effects.rej", text(""))};
  drop(project::parse_project_file(input.text(), folder.path("sectorkit.toml")));
}

std::vector<Seed> seeds() {
  return {
      {"keys", text("version = 1\niwad = 'a\\b.wad'\nresources = [\"TEXTURES.wad\"]\n"
                    "game = [\"heretic\", \"duke\"]\ncomplevel = 9\noptions = \"effects.rej\"\n"
                    "tight = true # Why not.\nignore = \"instant-move\"\n")},
      {"waivers", text("\xef\xbb\xbf[[waive]]\r\ncode = \"tag-no-sector\"\nlevel = \"MAP*\"\n"
                       "line = 0x10\nsector = 1_0\nthing = 7\nreason = \"\"\"a\n\\u00e9\"\"\"\n")},
      {"inline", text("complevel = \"mbf21\"\nwaive = [{code = \"instant-move\", line = 1}]")},
      {"other-values", text("a.'b' = [1.5e3, -inf, 2020-01-02T03:04:05Z, 06:07:08]\n[c.d]"),
       "there is no key"},
      {"no-key", text("[!"), "expected bare key"},
      {"no-value", text("a = [}"), "could not determine value type"},
      {"deep-key", dotted_key(501), "limit of 500 dots"},
      {"absent", text("resources = \"art/none.wad\""), "there is no art/none.wad"}};
}

}  // namespace sectorkit::fuzz::project_file_fuzzer
