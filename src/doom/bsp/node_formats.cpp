#include "doom/bsp/node_formats.hpp"

#include "base/byte_reader.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::doom {
namespace {

using geometry::Point;

ByteReader open(const Level& level, std::string_view lump) {
  return {level.source.data(lump), level.source.where};
}

std::uint32_t read_index(ByteReader& lump, bool is_wide) {
  return is_wide ? lump.u32le() : lump.u16le();
}

std::uint32_t read_seg_linedef(ByteReader& lump, bool is_wide) {
  const std::uint32_t index = read_index(lump, is_wide);
  return !is_wide && index == 0xffff ? no_index : index;
}

Point read_node_point(ByteReader& lump, bool is_fixed) {
  if (is_fixed) return {lump.i32le(), lump.i32le()};
  return {lump.i16le() * geometry::unit, lump.i16le() * geometry::unit};
}

std::vector<Point> read_points(ByteReader& lump, std::size_t count, bool is_fixed) {
  std::vector<Point> points(count);
  for (Point& point : points) point = read_node_point(lump, is_fixed);
  return points;
}

/// The level's first `own_count` vertices, and then those that the node builder added.
struct Vertices {
  const Level& level;
  std::size_t own_count;
  std::vector<Point> added;

  [[nodiscard]] Point at(std::size_t index) const {
    if (index < std::min(own_count, level.vertices.size())) return level.vertices[index].at;
    if (index >= own_count && index - own_count < added.size()) return added[index - own_count];
    throw InputError(level.source.where, "a seg names a missing vertex");
  }
};

std::vector<Nodes::Node> read_tree(ByteReader& lump, std::size_t count, bool is_wide,
                                   bool is_fixed) {
  constexpr std::size_t boxes_size = 16;
  std::vector<Nodes::Node> nodes(count);
  for (Nodes::Node& node : nodes) {
    node.at = read_node_point(lump, is_fixed);
    node.direction = read_node_point(lump, is_fixed);
    lump.skip(boxes_size);
    for (std::uint32_t& child : node.children) {
      child = read_index(lump, is_wide);
      if (!is_wide) child = (child & 0x7fff) | (child & 0x8000) << 16;
    }
  }
  return nodes;
}

std::vector<Nodes::Node> read_tree(ByteReader& lump, bool is_wide) {
  return read_tree(lump, lump.remaining() / (is_wide ? 32 : 28), is_wide, false);
}

/// Reads records of a count and a first seg. `read_seg` gets the reader at a seg's start.
template <class ReadSeg>
Lists<Nodes::Seg> read_subsectors(ByteReader& lump, bool has_wide_count, bool has_wide_first,
                                  ByteReader& segs, std::size_t seg_size, ReadSeg read_seg) {
  const std::size_t start = segs.position();
  const std::size_t seg_count = segs.remaining() / seg_size;
  Lists<Nodes::Seg> subsectors;
  subsectors.reserve(seg_count);
  std::vector<Nodes::Seg> own;
  const std::size_t record_size = (has_wide_count ? 4 : 2) + (has_wide_first ? 4 : 2);
  while (lump.remaining() >= record_size) {
    const std::size_t count = read_index(lump, has_wide_count);
    const std::size_t first = read_index(lump, has_wide_first);
    if (subsectors.values().size() + count > seg_count)
      throw InputError(lump.where(), "subsectors share segs");
    own.clear();
    for (std::size_t i = first; i < first + count; ++i) {
      segs.seek(start + i * seg_size);
      own.push_back(read_seg(segs));
    }
    subsectors.push_back(own);
  }
  return subsectors;
}

bool skip_signature(ByteReader& lump, std::string_view signature) {
  if (lump.size() >= signature.size() && lump.blob(signature.size()).text() == signature)
    return true;
  lump.seek(0);
  return false;
}

}  // namespace

Nodes read_classic_nodes(const Level& level) {
  ByteReader tree = open(level, "NODES");
  ByteReader subsectors = open(level, "SSECTORS");
  ByteReader segs = open(level, "SEGS");
  const bool is_deep = skip_signature(tree, {"xNd4\0\0\0\0", 8});
  const Vertices vertices{level, level.vertices.size(), {}};
  return {
      read_tree(tree, is_deep),
      read_subsectors(subsectors, false, is_deep, segs, is_deep ? 16 : 12, [&](ByteReader& seg) {
        const Point start = vertices.at(read_index(seg, is_deep));
        seg.skip(is_deep ? 6 : 4);
        return Nodes::Seg{start, seg.u16le(), seg.u16le() != 0};
      })};
}

Nodes read_gl_nodes(const Level& level) {
  ByteReader points = open(level, "GL_VERT");
  ByteReader tree = open(level, "GL_NODES");
  ByteReader subsectors = open(level, "GL_SSECT");
  ByteReader segs = open(level, "GL_SEGS");
  const bool is_v5 = skip_signature(points, "gNd5") || skip_signature(points, "gNd4");
  const bool is_fixed = is_v5 || skip_signature(points, "gNd2");
  const bool is_v3 = skip_signature(segs, "gNd3") && skip_signature(subsectors, "gNd3");
  const bool is_wide = is_v3 || is_v5;
  // One high bit of a vertex's number marks it as added.
  const Vertices vertices{level,
                          std::size_t{1} << (is_v5   ? 31
                                             : is_v3 ? 30
                                                     : 15),
                          read_points(points, points.remaining() / (is_fixed ? 8 : 4), is_fixed)};
  return {
      read_tree(tree, is_v5),
      read_subsectors(subsectors, is_wide, is_wide, segs, is_wide ? 16 : 10, [&](ByteReader& seg) {
        const Point start = vertices.at(read_index(seg, is_wide));
        read_index(seg, is_wide);
        return Nodes::Seg{start, read_seg_linedef(seg, false), seg.u16le() != 0};
      })};
}

Nodes read_extended_nodes(const Level& level, std::string_view format, const Blob& data) {
  const bool has_wide_lines = format == "GL2" || format == "GL3";
  const bool is_fixed = format == "GL3";
  ByteReader lump(data, level.source.where);
  Vertices vertices{level, lump.u32le(), {}};
  vertices.added = read_points(lump, lump.expect(lump.u32le(), 8), true);
  ByteReader sizes(lump.blob(4 * lump.expect(lump.u32le(), 4)), lump.where());

  Nodes nodes;
  nodes.subsectors.reserve(lump.expect(lump.u32le(), 11));
  std::vector<Nodes::Seg> own;
  while (sizes.remaining() != 0) {
    own.resize(lump.expect(sizes.u32le(), 11));
    for (Nodes::Seg& seg : own) {
      const Point start = vertices.at(lump.u32le());
      lump.skip(4);
      seg = {start, read_seg_linedef(lump, has_wide_lines), lump.u8() != 0};
    }
    nodes.subsectors.push_back(own);
  }
  nodes.nodes = read_tree(lump, lump.expect(lump.u32le(), 32), true, is_fixed);
  return nodes;
}

}  // namespace sectorkit::doom
