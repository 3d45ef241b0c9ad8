#include "sight/filing.hpp"

#include <algorithm>

namespace sectorkit::sight {
namespace {

struct Piece {
  std::uint32_t triangle;
  std::uint32_t half;
  Vec from;
  Vec to;
};

/// Walks along every border, which also finds the homes of its ends.
std::vector<Piece> cut_borders(const Layout& layout, const Mesh& mesh,
                               std::vector<std::uint32_t>& homes) {
  std::vector<Piece> pieces;
  pieces.reserve(2 * layout.kinds.size());
  Vec last_place = mesh.entrance(0).far_corner;
  std::uint32_t last_home = 0;
  for (std::uint32_t edge = 0; edge < layout.kinds.size(); ++edge) {
    if (layout.kinds[edge] != EdgeKind::border) continue;
    const std::uint32_t half =
        homes[layout.origins[2 * edge]] != no_index ? 2 * edge : 2 * edge + 1;
    const Vec from = Vec::of(layout.from(half));
    const Vec to = Vec::of(layout.to(half));
    std::uint32_t& home = homes[layout.origins[half]];
    if (home == no_index)
      home = mesh.walk(last_home, last_place, from, [](std::uint32_t) { return true; });

    Vec start = from;
    last_home = mesh.walk(home, from, to, [&](std::uint32_t side) {
      const Vec end = from + (to - from) * mesh.meeting(side, from, to);
      pieces.push_back({side / 3, half, std::exchange(start, end), end});
      return true;
    });
    pieces.push_back({last_home, half, start, to});
    homes[layout.origins[Layout::twin(half)]] = last_home;
    last_place = to;
  }
  return pieces;
}

class GroupWriter {
 public:
  GroupWriter(const Layout& layout, Filing& filing)
      : layout_(layout), filing_(filing), bits_(layout.label_count()) {}

  void add(const Piece& piece) {
    if (labels_.size() + 2 > 64) close();
    const std::size_t lane = count_++ % PieceBlock::size;
    if (lane == 0) filing_.blocks.push_back({});
    PieceBlock& block = filing_.blocks.back();
    block.x0[lane] = piece.from.x;
    block.y0[lane] = piece.from.y;
    block.x1[lane] = piece.to.x;
    block.y1[lane] = piece.to.y;
    block.labels[lane] =
        bit_of(layout_.label(piece.half)) | bit_of(layout_.label(Layout::twin(piece.half)));
  }

  void close() {
    if (count_ == 0) return;
    const std::uint32_t first = filing_.groups.empty() ? 0 : filing_.groups.back().end_block;
    filing_.groups.push_back(
        {first, size32(filing_.blocks), ~std::uint64_t{0} >> (64 - labels_.size())});
    filing_.group_labels.push_back(labels_);
    for (const std::uint32_t label : labels_) bits_[label] = 0;
    labels_.clear();
    count_ = 0;
  }

 private:
  std::uint64_t bit_of(std::uint32_t label) {
    if (label == no_index) return 0;
    if (bits_[label] == 0) {
      bits_[label] = std::uint64_t{1} << labels_.size();
      labels_.push_back(label);
    }
    return bits_[label];
  }

  const Layout& layout_;
  Filing& filing_;
  std::vector<std::uint64_t> bits_;
  std::vector<std::uint32_t> labels_;
  std::size_t count_ = 0;
};

}  // namespace

Filing::Filing(const Layout& layout, const Mesh& mesh) : homes(layout.vertices.size()) {
  for (std::uint32_t vertex = 0; vertex < homes.size(); ++vertex)
    homes[vertex] = mesh.triangle_at_corner(vertex);
  const std::vector<Piece> pieces = cut_borders(layout, mesh, homes);
  borders = Lists<std::uint32_t>::gather(mesh.triangle_count(), [&](const auto& file) {
    for (std::uint32_t i = 0; i < pieces.size(); ++i) file(pieces[i].triangle, i);
  });

  blocks.reserve(pieces.size() / PieceBlock::size + mesh.triangle_count());
  GroupWriter writer(layout, *this);
  for (std::uint32_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
    first_groups.push_back(size32(groups));
    for (std::uint32_t& entry : borders[triangle]) {
      writer.add(pieces[entry]);
      entry = pieces[entry].half;
    }
    writer.close();
  }
  first_groups.push_back(size32(groups));
}

}  // namespace sectorkit::sight
