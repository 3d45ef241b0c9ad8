#pragma once

#include "base/byte_reader.hpp"
#include "buildengine/map.hpp"

namespace sectorkit::buildengine {

struct RecordSizes {
  std::size_t sector = 0;
  std::size_t wall = 0;
  std::size_t sprite = 0;
};

/// `version` is 3 to 9, here and below.
[[nodiscard]] RecordSizes record_sizes(int version);

[[nodiscard]] Start read_start(ByteReader& in);
[[nodiscard]] Sector read_sector(ByteReader& in, int version);
[[nodiscard]] Wall read_wall(ByteReader& in, int version);
[[nodiscard]] Sprite read_sprite(ByteReader& in, int version);

}  // namespace sectorkit::buildengine
