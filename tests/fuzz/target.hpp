#pragma once

#include <string>
#include <vector>

#include "sectorkit/blob.hpp"

namespace sectorkit::fuzz {

/// An input to start from, or the least one that showed a fault.
struct Seed {
  std::string name;
  Blob input;
  std::string refusal;  ///< Words of the InputError that it must cause. Empty if it must pass.
};

/// Each NAME_fuzzer.cpp defines these two functions, in the namespace NAME_fuzzer.
struct Target {
  /// Does with an input what the program would. An InputError is a good outcome. Any other
  /// exception is a finding, as is a sanitizer's report, a broken promise, or too much time or
  /// memory.
  void (*consume)(const Blob& input);
  std::vector<Seed> (*seeds)();
};

/// Ends the run with a finding unless the promise is kept.
void require(bool is_kept, const char* promise);

/// Hands on a result that is made only to see whether it can be.
template <class Result>
void drop(const Result& /*result*/) {}

}  // namespace sectorkit::fuzz
