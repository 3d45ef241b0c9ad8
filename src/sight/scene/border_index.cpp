// Walks each border through the mesh, and cuts it into one piece per triangle. A triangle's pieces
// are then stored in blocks, one piece to a vector lane, for the hit test.

#include "sight/scene/border_index.hpp"

#include <algorithm>

namespace sectorkit::sight {
namespace {

struct Piece {
  std::uint32_t triangle;
  std::uint32_t half;
  Vec2 from;
  Vec2 to;
};

/// Walks along every border, which also finds the homes of its ends.
std::vector<Piece> cut_borders(const Layout& layout, const Mesh& mesh,
                               std::vector<std::uint32_t>& homes) {
  std::vector<Piece> pieces;
  pieces.reserve(2 * layout.kinds.size());
  Vec2 last_place = mesh.entrance(0).far_corner;
  std::uint32_t last_home = 0;
  for (std::uint32_t edge = 0; edge < layout.kinds.size(); ++edge) {
    if (layout.kinds[edge] != EdgeKind::border) continue;
    const std::uint32_t half =
        homes[layout.origins[2 * edge]] != no_index ? 2 * edge : 2 * edge + 1;
    const Vec2 from = Vec2::of(layout.from(half));
    const Vec2 to = Vec2::of(layout.to(half));
    std::uint32_t& home = homes[layout.origins[half]];
    if (home == no_index)
      home = mesh.walk(last_home, last_place, from, [](std::uint32_t) { return true; });

    Vec2 start = from;
    last_home = mesh.walk(home, from, to, [&](std::uint32_t side) {
      const Vec2 end = from + (to - from) * mesh.meeting(side, from, to);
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
  GroupWriter(const Layout& layout, std::span<const Piece> pieces, BorderIndex& border_index)
      : layout_(layout), pieces_(pieces), index_(border_index), bits_(layout.label_count()) {}

  /// Makes groups of these pieces, halving them across their longer side until they fit.
  void add(std::span<std::uint32_t> members) {
    Vec2 low = pieces_[members[0]].from;
    Vec2 high = low;
    for (const std::uint32_t member : members) {
      for (const Vec2 end : {pieces_[member].from, pieces_[member].to}) {
        low = {std::min(low.x, end.x), std::min(low.y, end.y)};
        high = {std::max(high.x, end.x), std::max(high.y, end.y)};
      }
    }
    if (members.size() <= PieceGroup::max_size) return write(members, low, high);
    const bool is_wide = high.x - low.x > high.y - low.y;
    const std::size_t half = (members.size() / PieceBlock::size + 1) / 2 * PieceBlock::size;
    std::ranges::nth_element(members, members.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](std::uint32_t member) {
                               const Vec2 middle = pieces_[member].from + pieces_[member].to;
                               return is_wide ? middle.x : middle.y;
                             });
    add(members.first(half));
    add(members.subspan(half));
  }

 private:
  void write(std::span<const std::uint32_t> members, Vec2 low, Vec2 high) {
    const std::uint32_t first = size32(index_.blocks);
    for (std::size_t i = 0; i < members.size(); ++i) {
      const std::size_t lane = i % PieceBlock::size;
      if (lane == 0) index_.blocks.push_back({});
      const Piece& piece = pieces_[members[i]];
      PieceBlock& block = index_.blocks.back();
      block.x0[lane] = piece.from.x;
      block.y0[lane] = piece.from.y;
      block.x1[lane] = piece.to.x;
      block.y1[lane] = piece.to.y;
      block.labels[lane] =
          bit_of(layout_.label(piece.half)) | bit_of(layout_.label(Layout::twin(piece.half)));
    }
    // The box is a step too large, so that it never decides a close case.
    const Vec2 centre = (low + high) * 0.5;
    const Vec2 half = high - centre + Vec2{1, 1};
    index_.groups.push_back({first, size32(index_.blocks),
                             ~std::uint64_t{0} >> (64 - labels_.size()), centre.x, centre.y, half.x,
                             half.y});
    index_.group_labels.push_back(labels_);
    for (const std::uint32_t label : labels_) bits_[label] = 0;
    labels_.clear();
  }

  std::uint64_t bit_of(std::uint32_t label) {
    if (label == no_index) return 0;
    if (bits_[label] == 0) {
      bits_[label] = std::uint64_t{1} << labels_.size();
      labels_.push_back(label);
    }
    return bits_[label];
  }

  const Layout& layout_;
  std::span<const Piece> pieces_;
  BorderIndex& index_;
  std::vector<std::uint64_t> bits_;
  std::vector<std::uint32_t> labels_;
};

}  // namespace

BorderIndex::BorderIndex(const Layout& layout, const Mesh& mesh) : homes(layout.vertices.size()) {
  for (std::uint32_t vertex = 0; vertex < homes.size(); ++vertex)
    homes[vertex] = mesh.triangle_at_corner(vertex);
  const std::vector<Piece> pieces = cut_borders(layout, mesh, homes);
  borders = Lists<std::uint32_t>::gather(mesh.triangle_count(), [&](const auto& file) {
    for (std::uint32_t i = 0; i < pieces.size(); ++i) file(pieces[i].triangle, i);
  });

  blocks.reserve(pieces.size() / PieceBlock::size + mesh.triangle_count());
  GroupWriter writer(layout, pieces, *this);
  for (std::uint32_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
    first_groups.push_back(size32(groups));
    if (!borders[triangle].empty()) writer.add(borders[triangle]);
    for (std::uint32_t& entry : borders[triangle]) entry = pieces[entry].half;
  }
  first_groups.push_back(size32(groups));
}

}  // namespace sectorkit::sight
