// Writes Risen3D's sample level, or a hall with any number of 3D lines: spread out, or all in one
// stack of floors.

#include <fmt/core.h>

#include <deque>
#include <string>

#include "io/file.hpp"
#include "support/level_writer.hpp"
#include "support/risen3d_builder.hpp"

namespace sectorkit::test {
namespace {

/// `names` holds the definitions, and must outlive the level.
doom::Level risen3d_stack(int lines, std::deque<std::string>& names) {
  Risen3dBuilder map;
  const SectorId hall = map.room({0, 0}, {512, 512}, 0, lines + 128);
  map.thing({32, 32}, 1);
  for (int base = 0; base < lines; base += 4) {
    names.push_back(fmt::format("$C{:05}", base));
    map.slab({128, 128}, {256, 256}, hall, {names.back(), "$002A000", "STEP1"});
  }
  return map.finish();
}

}  // namespace
}  // namespace sectorkit::test

int main(int argc, char** argv) try {
  using namespace sectorkit;
  const std::vector<std::string> words(argv + 1, argv + argc);
  const bool is_stack = words.size() == 3 && words[0] == "stack";
  if (words.size() != 2 && !is_stack) {
    throw std::runtime_error("usage: make_risen3d sample|LINES|stack LINES OUT.wad");
  }
  if (words[0] == "sample") {
    replace_file(words[1], test::risen3d_sample_wad());
    return 0;
  }
  std::deque<std::string> names;
  doom::Level level = is_stack ? test::risen3d_stack(std::stoi(words[1]), names)
                               : test::risen3d_field(std::stoi(words[0]));
  if (level.sidedefs.size() >= 0xffff) level.format = doom::Format::udmf;
  replace_file(words.back(), test::wad_of(level));
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
