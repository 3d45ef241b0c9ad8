// Builds a level's REJECT table in memory, as a source port would while it loads the level.
//
//   load_level WAD LEVEL [TABLE]     also writes the table's bytes to the file TABLE
#include <chrono>
#include <iostream>
#include <sectorkit/error.hpp>
#include <sectorkit/io/file.hpp>
#include <sectorkit/reject/build/build.hpp>

namespace {

/// A lump as a port's own WAD code holds it.
struct PortLump {
  std::string name;
  std::span<const std::uint8_t> bytes;
};

/// The part to copy into a port. `lumps` is one level: its marker, then its other lumps. The result
/// is the REJECT lump. Throws sectorkit::InputError if the level is damaged.
sectorkit::Blob build_reject(std::span<const PortLump> lumps) {
  sectorkit::doom::LevelLumps stored;
  stored.name = stored.where = lumps.front().name;
  // Without an owner, a Blob is a view: nothing is copied.
  for (const PortLump& lump : lumps) stored.lumps.push_back({lump.name, {nullptr, lump.bytes}});
  const sectorkit::doom::Level level = sectorkit::doom::read_level(stored);
  return sectorkit::reject::build_level(level).table.lump();
}

/// Stands in for the port's WAD code.
std::vector<PortLump> lumps_of(const sectorkit::archive::Wad& wad, std::string_view name) {
  for (const sectorkit::doom::LevelLumps& level : sectorkit::doom::find_levels(wad, "")) {
    if (level.name != name) continue;
    std::vector<PortLump> lumps;
    lumps.reserve(level.lumps.size());
    for (const auto& lump : level.lumps) lumps.push_back({lump.name, lump.data.bytes()});
    return lumps;
  }
  throw sectorkit::InputError(name, "is not a level of this WAD");
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 3 || argc > 4) throw std::invalid_argument("usage: load_level WAD LEVEL [TABLE]");
  const sectorkit::archive::Wad wad(sectorkit::read_file(argv[1]), argv[1]);
  const std::vector<PortLump> lumps = lumps_of(wad, argv[2]);

  const auto start = std::chrono::steady_clock::now();
  const sectorkit::Blob table = build_reject(lumps);
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;

  std::cout << argv[2] << ": a table of " << table.size() << " bytes in " << time.count()
            << " ms\n";
  if (argc == 4) sectorkit::replace_file(argv[3], table);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
