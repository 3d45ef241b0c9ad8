// Writes the options reference, the manual page and the completions into a folder.
#include <iostream>

#include "io/file.hpp"
#include "reference.hpp"

int main(int argc, char** argv) try {
  using namespace sectorkit;
  if (argc != 2) throw std::invalid_argument("usage: write_reference FOLDER");
  const std::filesystem::path folder = argv[1];
  const cli::CommandOutline program = cli::outline_program();
  replace_file(folder / "options.md", Blob::own(reference::options_page(program)));
  replace_file(folder / "sectorkit.1", Blob::own(reference::manual_page(program)));
  replace_file(folder / "sectorkit.bash", Blob::own(reference::bash_completion(program)));
  replace_file(folder / "_sectorkit", Blob::own(reference::zsh_completion(program)));
  replace_file(folder / "sectorkit.fish", Blob::own(reference::fish_completion(program)));
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
