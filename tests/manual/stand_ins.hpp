#pragma once

#include "support/files.hpp"

namespace sectorkit::test {

/// Writes a file for each name that the manual's examples read: the samples, Freedoom as itself and
/// as the Doom games, and one-room games for the other engines.
void write_stand_ins(const ScratchFolder& folder);

}  // namespace sectorkit::test
