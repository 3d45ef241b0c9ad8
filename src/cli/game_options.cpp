#include "cli/game_options.hpp"

#include "base/file.hpp"
#include "levels/game_setup.hpp"

namespace sectorkit::cli {
namespace {

movers::Definitions definitions_in(const std::vector<std::string>& files) {
  movers::Definitions definitions;
  for (const std::string& file : files) {
    definitions.add_file(read_file(file), file);
    levels::add_patches_beside(file, definitions);
  }
  return definitions;
}

}  // namespace

void GameOptions::declare(Command& command) {
  declare_game(command);
  command
      .option("--with", files, "Also read this IWAD, PK3, DeHackEd patch or UMAPINFO; repeatable")
      .value_name("FILE");
}

void GameOptions::declare_game(Command& command) {
  command.option("--game", words, "The game, the engine family, or one of each; default: detected")
      .comma_separated()
      .one_of(movers::GameSetup::words());
}

void GameOptions::read_files() { in_files = definitions_in(files); }

movers::GameSetup GameOptions::setup(const doom::LevelFile& input) const {
  auto definitions =
      std::make_shared<movers::Definitions>(in_files ? *in_files : definitions_in(files));
  definitions->add_file(input.bytes(), input.where());
  levels::add_patches_beside(input.where(), *definitions);
  movers::GameSetup setup{.definitions = std::move(definitions)};
  for (const std::string& word : words) setup.choose(word);
  return setup;
}

}  // namespace sectorkit::cli
