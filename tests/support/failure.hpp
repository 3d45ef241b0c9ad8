#pragma once

#include <string>

#include "sectorkit/error.hpp"

namespace sectorkit::test {

/// The message of the InputError that `call` throws; empty if it throws none.
template <class Call>
[[nodiscard]] std::string failure_of(const Call& call) {
  try {
    static_cast<void>(call());
  } catch (const InputError& error) {
    return error.what();
  }
  return {};
}

}  // namespace sectorkit::test
