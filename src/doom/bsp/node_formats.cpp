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

std::uint32_t read_optional_index(ByteReader& lump, bool is_wide) {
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

/// Fills in a tree's vertices, and turns a format's numbers for them into the tree's.
class VertexNumbers {
 public:
  /// The format numbers the added vertices from `first_added`.
  VertexNumbers(const Level& level, std::size_t first_added, std::span<const Point> added,
                Nodes& tree)
      : level_(level), tree_(tree), first_added_(first_added) {
    tree.own_vertices = static_cast<std::uint32_t>(std::min(first_added, level.vertices.size()));
    tree.vertices.reserve(tree.own_vertices + added.size());
    for (std::uint32_t i = 0; i < tree.own_vertices; ++i)
      tree.vertices.push_back(level.vertices[i].at);
    tree.vertices.insert(tree.vertices.end(), added.begin(), added.end());
  }

  [[nodiscard]] std::uint32_t operator()(std::uint32_t stored) const {
    if (stored < tree_.own_vertices) return stored;
    const std::size_t index = stored - first_added_ + tree_.own_vertices;
    if (stored >= first_added_ && index < tree_.vertices.size())
      return static_cast<std::uint32_t>(index);
    throw InputError(level_.source.where, "a seg names a missing vertex");
  }

 private:
  const Level& level_;
  const Nodes& tree_;
  std::size_t first_added_;
};

std::vector<Nodes::Node> read_tree(ByteReader& lump, std::size_t count, bool is_wide,
                                   bool is_fixed) {
  std::vector<Nodes::Node> nodes(count);
  for (Nodes::Node& node : nodes) {
    node.at = read_node_point(lump, is_fixed);
    node.direction = read_node_point(lump, is_fixed);
    for (Nodes::Bounds& bounds : node.bounds)
      bounds = {lump.i16le(), lump.i16le(), lump.i16le(), lump.i16le()};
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
  Nodes nodes{.nodes = read_tree(tree, is_deep)};
  const VertexNumbers vertex(level, level.vertices.size(), {}, nodes);
  nodes.subsectors =
      read_subsectors(subsectors, false, is_deep, segs, is_deep ? 16 : 12, [&](ByteReader& lump) {
        Nodes::Seg seg{vertex(read_index(lump, is_deep)), vertex(read_index(lump, is_deep))};
        seg.angle = lump.u16le();
        seg.linedef = lump.u16le();
        seg.on_back = lump.u16le() != 0;
        seg.offset = lump.i16le();
        return seg;
      });
  return nodes;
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
  const std::size_t first_added = std::size_t{1} << (is_v5 ? 31 : is_v3 ? 30 : 15);
  Nodes nodes{.nodes = read_tree(tree, is_v5)};
  const VertexNumbers vertex(level, first_added,
                             read_points(points, points.remaining() / (is_fixed ? 8 : 4), is_fixed),
                             nodes);
  nodes.subsectors =
      read_subsectors(subsectors, is_wide, is_wide, segs, is_wide ? 16 : 10, [&](ByteReader& seg) {
        return Nodes::Seg{vertex(read_index(seg, is_wide)), vertex(read_index(seg, is_wide)),
                          read_optional_index(seg, false), seg.u16le() != 0,
                          read_optional_index(seg, is_wide)};
      });
  return nodes;
}

Nodes read_extended_nodes(const Level& level, std::string_view format, const Blob& data) {
  const bool has_wide_lines = format == "GL2" || format == "GL3";
  const bool is_fixed = format == "GL3";
  const bool is_gl = format != "NOD";
  ByteReader lump(data, level.source.where);
  Nodes nodes;
  const std::uint32_t first_added = lump.u32le();
  const VertexNumbers vertex(level, first_added,
                             read_points(lump, lump.expect(lump.u32le(), 8), true), nodes);
  ByteReader sizes(lump.blob(4 * lump.expect(lump.u32le(), 4)), lump.where());
  nodes.subsectors.reserve(lump.expect(lump.u32le(), 11));
  std::vector<Nodes::Seg> own;
  while (sizes.remaining() != 0) {
    own.resize(lump.expect(sizes.u32le(), 11));
    for (Nodes::Seg& seg : own) {
      seg = {.from = vertex(lump.u32le())};
      const std::uint32_t second = lump.u32le();
      if (is_gl) seg.partner = second;
      if (!is_gl) seg.to = vertex(second);
      seg.linedef = read_optional_index(lump, has_wide_lines);
      seg.on_back = lump.u8() != 0;
    }
    // A closed subsector's seg ends where the next one starts.
    for (std::size_t i = 0; is_gl && i < own.size(); ++i)
      own[i].to = own[(i + 1) % own.size()].from;
    nodes.subsectors.push_back(own);
  }
  nodes.nodes = read_tree(lump, lump.expect(lump.u32le(), 32), true, is_fixed);
  return nodes;
}

}  // namespace sectorkit::doom
