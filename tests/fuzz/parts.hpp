#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "archive/stack.hpp"
#include "archive/wad/wad.hpp"

namespace sectorkit::fuzz {

/// Several lumps or files in one input. Each follows a line `@@NAME`, so that it can change its
/// size with no directory to mend.
using Parts = std::vector<archive::Lump>;

[[nodiscard]] Blob bundle(const Parts& parts);
/// Each part gets memory of its own, so that a read past its end is seen.
[[nodiscard]] Parts unbundle(const Blob& input);

/// The first part of this name; empty if there is none.
[[nodiscard]] Blob part(const Parts& parts, std::string_view name);
[[nodiscard]] Parts operator+(Parts parts, const Parts& more);

/// The parts as files in an archive, so that no name leads to the disk.
[[nodiscard]] archive::Stack stack_of(const Parts& parts);

[[nodiscard]] inline Blob text(std::string characters) { return Blob::own(std::move(characters)); }
[[nodiscard]] std::vector<std::string> lines_of(std::string_view characters);

}  // namespace sectorkit::fuzz
