#include <unistd.h>

#include <iostream>

#include "cli/program.hpp"

int main(int argc, char** argv) {
  const sectorkit::cli::Console console{std::cout, std::cerr, isatty(STDERR_FILENO) != 0};
  return sectorkit::cli::run_program({argv, argv + argc}, console);
}
