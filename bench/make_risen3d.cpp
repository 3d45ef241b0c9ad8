// Writes Risen3D's sample level, or a hall with any number of 3D lines.

#include <fmt/core.h>

#include <string>

#include "base/file.hpp"
#include "support/level_writer.hpp"
#include "support/risen3d_builder.hpp"

int main(int argc, char** argv) try {
  using namespace sectorkit;
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() != 2) throw std::runtime_error("usage: make_risen3d sample|LINES OUT.wad");
  if (words[0] == "sample") {
    replace_file(words[1], test::risen3d_sample_wad());
    return 0;
  }
  doom::Level level = test::risen3d_field(std::stoi(words[0]));
  if (level.sidedefs.size() >= 0xffff) level.format = doom::Format::udmf;
  replace_file(words[1], test::wad_of(level));
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
