// Stored nodes of every format, for one small level.

#include "base/byte_writer.hpp"
#include "doom/bsp/nodes.hpp"
#include "fuzz/samples.hpp"
#include "fuzz/uses.hpp"
#include "support/level_writer.hpp"
#include "support/tables.hpp"
#include "support/zip_writer.hpp"

namespace sectorkit::fuzz::nodes_fuzzer {
namespace {

doom::Level level_with(const Parts& nodes) {
  static const Parts lumps = test::lumps_of(test::elbow().finish());
  // The first lump of a name counts, so the input may bring its own lines.
  return doom::read_level({.where = "input", .lumps = Parts{{"MAP01"}} + nodes + lumps});
}

doom::Level built_by_zdbsp(const std::string& flags) {
  return test::level_in(test::with_nodes(test::wad_of(test::elbow().finish()), "-q " + flags));
}

Parts node_lumps(const doom::Level& level) {
  Parts lumps = level.source.lumps;
  std::erase_if(lumps, [](const archive::Lump& lump) {
    return lump.name == "THINGS" || lump.name == "SIDEDEFS" || lump.name == "SECTORS" ||
           lump.name == "BLOCKMAP";
  });
  return lumps;
}

/// Writes a tree in the formats that zdbsp does not. Each seg gets a vertex of its own.
class WideWriter {
 public:
  explicit WideWriter(doom::Nodes tree) : tree_(std::move(tree)) {}

  [[nodiscard]] Parts deep() const {
    ByteWriter subsectors;
    ByteWriter segs;
    for (std::size_t i = 0; i < tree_.subsectors.size(); ++i) {
      subsectors.u16le(tree_.subsectors[i].size()).u32le(tree_.subsectors.start(i));
    }
    Blob own = part(test::lumps_of(test::elbow().finish()), "VERTEXES");
    put_segs(segs, own.size() / 4, 6, 2);
    return {{"VERTEXES", join(std::array{own, points(false)})},
            {"NODES", ByteWriter().name("xNd4", 8).text(nodes(false, true).text()).finish()},
            {"SSECTORS", subsectors.finish()},
            {"SEGS", segs.finish()}};
  }

  /// GL nodes of version 5, or of version 3 with the vertices of version 1.
  [[nodiscard]] Parts gl(bool is_v5) const {
    const std::string_view signature = is_v5 ? "" : "gNd3";
    ByteWriter subsectors;
    ByteWriter segs;
    subsectors.text(signature);
    for (std::size_t i = 0; i < tree_.subsectors.size(); ++i) {
      subsectors.u32le(tree_.subsectors[i].size()).u32le(tree_.subsectors.start(i));
    }
    put_segs(segs.text(signature), 1U << (is_v5 ? 31 : 30), 4, 4);
    return {{"GL_VERT", join(std::array{text(is_v5 ? "gNd5" : ""), points(is_v5)})},
            {"GL_NODES", nodes(false, is_v5)},
            {"GL_SSECT", subsectors.finish()},
            {"GL_SEGS", segs.finish()}};
  }

  /// XGL2, or XGL3 with its fractions.
  [[nodiscard]] Parts extended(bool is_fixed) const {
    const std::span<const doom::Nodes::Seg> segs = tree_.subsectors.values();
    ByteWriter lump;
    lump.text(is_fixed ? "XGL3" : "XGL2").u32le(0).u32le(segs.size()).text(points(true).text());
    lump.u32le(tree_.subsectors.size());
    for (std::size_t i = 0; i < tree_.subsectors.size(); ++i)
      lump.u32le(tree_.subsectors[i].size());
    lump.u32le(segs.size());
    for (std::size_t i = 0; i < segs.size(); ++i) {
      lump.u32le(i).u32le(-1).u32le(segs[i].linedef).u8(segs[i].on_back ? 1 : 0);
    }
    return {{"ZNODES", lump.u32le(tree_.nodes.size()).text(nodes(is_fixed, true).text()).finish()}};
  }

 private:
  static void put(ByteWriter& lump, geometry::Point point, bool is_fixed) {
    for (const std::int64_t value : {point.x, point.y}) {
      is_fixed ? lump.u32le(value) : lump.u16le(value / geometry::unit);
    }
  }

  [[nodiscard]] Blob points(bool is_fixed) const {
    ByteWriter lump;
    for (const doom::Nodes::Seg& seg : tree_.subsectors.values())
      put(lump, tree_.vertices[seg.from], is_fixed);
    return lump.finish();
  }

  [[nodiscard]] Blob nodes(bool is_fixed, bool is_wide) const {
    ByteWriter lump;
    for (const doom::Nodes::Node& node : tree_.nodes) {
      put(lump, node.at, is_fixed);
      put(lump, node.direction, is_fixed);
      lump.name("", 16);
      for (const std::uint32_t child : node.children) {
        is_wide ? lump.u32le(child) : lump.u16le(child | child >> 16);
      }
    }
    return lump.finish();
  }

  void put_segs(ByteWriter& lump, std::size_t vertex, int before_line, int after_side) const {
    for (const doom::Nodes::Seg& seg : tree_.subsectors.values()) {
      lump.u32le(vertex++).name("", before_line).u16le(seg.linedef).u16le(seg.on_back ? 1 : 0);
      lump.name("", after_side);
    }
  }

  doom::Nodes tree_;
};

Seed seed_of(const std::string& name, const Parts& lumps) {
  const doom::StoredNodes stored = read_nodes(level_with(lumps));
  require(!stored.has_stale && !stored.trees.empty(), "a seed's nodes fit their level");
  return {name, bundle(lumps)};
}

}  // namespace

void consume(const Blob& input) {
  const doom::Level level = level_with(unbundle(input));
  if (!read_nodes(level).trees.empty()) use_doom_level(level, "reject");
}

std::vector<Seed> seeds() {
  const WideWriter wide(read_nodes(built_by_zdbsp("")).trees.at(0));
  std::vector<Seed> all{seed_of("deep", wide.deep()), seed_of("gl-3", wide.gl(false)),
                        seed_of("gl-5", wide.gl(true)), seed_of("xgl2", wide.extended(false)),
                        seed_of("xgl3", wide.extended(true))};
  for (const std::string flags : {"", "-X", "-Z", "-g", "-g -X", "-g -z"}) {
    all.push_back(seed_of("zdbsp" + flags, node_lumps(built_by_zdbsp(flags))));
  }
  return all;
}

}  // namespace sectorkit::fuzz::nodes_fuzzer
