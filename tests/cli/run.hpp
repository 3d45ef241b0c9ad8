#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "cli/program.hpp"

namespace sectorkit::test {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs the program in this process.
inline Outcome run(std::vector<std::string> words, const std::string& name = "sectorkit") {
  std::ostringstream out;
  std::ostringstream err;
  words.insert(words.begin(), name);
  const int status = cli::run_program(words, {out, err});
  return {status, out.str(), err.str()};
}

}  // namespace sectorkit::test
