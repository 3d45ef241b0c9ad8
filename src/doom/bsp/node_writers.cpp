#include "doom/bsp/node_writers.hpp"

#include <zlib.h>

#include <algorithm>

#include "base/byte_writer.hpp"

namespace sectorkit::doom {
namespace {

constexpr std::size_t max_unsigned_count = 0xffff;

void write_index(ByteWriter& lump, std::uint32_t index, bool is_wide) {
  is_wide ? lump.u32le(index) : lump.u16le(index);
}

void write_point(ByteWriter& lump, geometry::Point point, bool is_fixed) {
  is_fixed ? lump.u32le(point.x).u32le(point.y)
           : lump.u16le(point.x / geometry::unit).u16le(point.y / geometry::unit);
}

void write_tree(ByteWriter& lump, const Nodes& tree, bool is_wide, bool is_fixed) {
  for (const Nodes::Node& node : tree.nodes) {
    write_point(lump, node.at, is_fixed);
    write_point(lump, node.direction, is_fixed);
    for (const Nodes::Bounds& bounds : node.bounds)
      lump.u16le(bounds.north).u16le(bounds.south).u16le(bounds.west).u16le(bounds.east);
    for (const std::uint32_t child : node.children)
      write_index(lump, is_wide ? child : child | child >> 16, is_wide);
  }
}

void put_classic_nodes(LevelLumps& level, const Nodes& tree, bool is_deep) {
  ByteWriter lump;
  for (const Nodes::Seg& seg : tree.subsectors.values()) {
    write_index(lump, seg.from, is_deep);
    write_index(lump, seg.to, is_deep);
    lump.u16le(seg.angle).u16le(seg.linedef).u16le(seg.on_back ? 1 : 0).u16le(seg.offset);
  }
  level.put("SEGS", lump.finish());
  for (std::size_t i = 0; i < tree.subsectors.size(); ++i) {
    lump.u16le(size32(tree.subsectors[i]));
    write_index(lump, tree.subsectors.start(i), is_deep);
  }
  level.put("SSECTORS", lump.finish());
  if (is_deep) lump.name("xNd4", 8);
  write_tree(lump, tree, is_deep, false);
  level.put("NODES", lump.finish());
}

/// What follows the signature, before any packing.
Blob extended_nodes(const Nodes& tree, bool is_closed) {
  ByteWriter lump;
  lump.u32le(tree.own_vertices).u32le(size32(tree.vertices) - tree.own_vertices);
  for (const geometry::Point point : std::span(tree.vertices).subspan(tree.own_vertices))
    write_point(lump, point, true);
  lump.u32le(size32(tree.subsectors));
  for (std::size_t i = 0; i < tree.subsectors.size(); ++i) lump.u32le(size32(tree.subsectors[i]));
  lump.u32le(size32(tree.subsectors.values()));
  for (const Nodes::Seg& seg : tree.subsectors.values()) {
    lump.u32le(seg.from).u32le(is_closed ? seg.partner : seg.to);
    write_index(lump, seg.linedef, is_closed);
    lump.u8(seg.on_back ? 1 : 0);
  }
  lump.u32le(size32(tree.nodes));
  write_tree(lump, tree, true, is_closed);
  return lump.finish();
}

Blob packed(const Blob& data) {
  uLongf size = compressBound(static_cast<uLong>(data.size()));
  std::vector<Bytef> stream(size);
  if (compress(stream.data(), &size, data.bytes().data(), static_cast<uLong>(data.size())) != Z_OK)
    throw std::bad_alloc();
  stream.resize(size);
  return Blob::own(std::move(stream));
}

}  // namespace

bool can_hold(NodeFormat format, const Nodes& tree) {
  if (format == NodeFormat::vanilla) {
    return std::max(tree.vertices.size(), tree.subsectors.values().size()) <= max_unsigned_count &&
           tree.subsectors.size() <= max_signed_count;
  }
  for (std::size_t i = 0; format == NodeFormat::deep && i < tree.subsectors.size(); ++i) {
    if (tree.subsectors[i].size() > max_unsigned_count) return false;
  }
  return true;
}

void put_nodes(LevelLumps& level, const Nodes& tree, NodeFormat format) {
  const bool is_udmf = level.has("TEXTMAP");
  if (!is_udmf) {
    ByteWriter lump;
    const std::size_t count = is_classic(format) ? tree.vertices.size() : tree.own_vertices;
    for (const geometry::Point point : std::span(tree.vertices).first(count))
      write_point(lump, point, false);
    level.put("VERTEXES", lump.finish());
  }
  if (is_classic(format)) return put_classic_nodes(level, tree, format == NodeFormat::deep);

  const bool is_packed = format == NodeFormat::znod || format == NodeFormat::zgl3;
  const Blob data = extended_nodes(tree, is_gl(format));
  const std::string signature =
      std::string(is_packed ? "Z" : "X") + (is_gl(format) ? "GL3" : "NOD");
  const Blob lump = join(std::array{Blob::own(signature), is_packed ? packed(data) : data});
  if (is_udmf) return level.put("ZNODES", lump);
  level.put("SEGS", {});
  level.put("SSECTORS", is_gl(format) ? lump : Blob());
  level.put("NODES", is_gl(format) ? Blob() : lump);
}

}  // namespace sectorkit::doom
