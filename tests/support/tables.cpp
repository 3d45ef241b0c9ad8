#include "support/tables.hpp"

#include "support/level_writer.hpp"
#include "support/projects.hpp"

namespace sectorkit::test {

Rows rows_of(const Blob& lump, std::size_t sectors) {
  if (lump.size() != (sectors * sectors + 7) / 8) return {"wrong size"};
  Rows rows(sectors);
  for (std::size_t i = 0; i < sectors * sectors; ++i) {
    rows[i / sectors] += (lump.bytes()[i / 8] >> i % 8 & 1) != 0 ? '1' : '0';
  }
  return rows;
}

Blob lump_of(const Rows& rows) {
  const std::size_t sectors = rows.size();
  std::vector<std::uint8_t> bytes((sectors * sectors + 7) / 8);
  for (std::size_t i = 0; i < sectors * sectors; ++i) {
    if (rows[i / sectors][i % sectors] == '1')
      bytes[i / 8] |= static_cast<std::uint8_t>(1 << i % 8);
  }
  return Blob::own(std::move(bytes));
}

Rows rows_in(const Blob& wad, std::size_t level) {
  const doom::LevelLumps lumps = test::project_of(wad, "test.wad").levels().at(level).lumps;
  return rows_of(lumps.data("REJECT"), doom::read_level(lumps).sectors.size());
}

Blob wad_with_table(const doom::Level& level, const Blob& lump) {
  return join(with_rejects(project_of(wad_of(level), "test.wad"), {{0, lump}}));
}

MapBuilder corridor(int sectors) {
  MapBuilder map;
  for (int i = 0; i < sectors; ++i) map.room({100.0 * i, 0}, {100.0 * (i + 1), 64});
  return map;
}

MapBuilder elbow() {
  MapBuilder map;
  map.room({0, 0}, {128, 64});
  map.room({0, 64}, {128, 320});
  map.room({128, 256}, {384, 320});
  map.room({384, 256}, {512, 320});
  return map;
}

}  // namespace sectorkit::test
