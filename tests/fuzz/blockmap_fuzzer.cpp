// The BLOCKMAP of one small level, in the original format or in XBM1.

#include "fuzz/uses.hpp"
#include "support/blockmap_lists.hpp"
#include "support/level_writer.hpp"
#include "support/tables.hpp"

namespace sectorkit::fuzz::blockmap_fuzzer {
namespace {

const Parts& built_lumps() {
  static const Parts lumps =
      test::level_in(test::with_nodes(test::wad_of(test::elbow().finish()), "-q")).source.lumps;
  return lumps;
}

}  // namespace

void consume(const Blob& input) {
  // The first lump of a name counts.
  const Parts lumps = Parts{{"MAP01"}, {"BLOCKMAP", input}} + built_lumps();
  use_doom_level(doom::read_level({.where = "input", .lumps = lumps}), "reject");
}

std::vector<Seed> seeds() {
  const test::BlockmapLists built(part(built_lumps(), "BLOCKMAP"));
  test::BlockmapLists bare = built;
  bare.has_leading_zeros = false;
  test::BlockmapLists moved = built;
  moved.x += 128;
  return {{"original", built.lump()},
          {"xbm1", built.lump(true)},
          {"no-zeros", bare.lump()},
          {"moved", moved.lump()}};
}

}  // namespace sectorkit::fuzz::blockmap_fuzzer
