// An engine gives a whole subsector the sector of its first seg, and draws every seg in it as if
// that sector were in front. Tricks and slips put sides of several sectors around one convex area.
// The area then goes to the sector with the best claim, and each other side gets a subsector of its
// own behind its line, where it is drawn as the mapper meant and holds no thing.

#include "nodes/subsectors.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "doom/map/polyobjects.hpp"
#include "doom/map/sector_lookup.hpp"
#include "geometry/arrangement.hpp"
#include "nodes/limits.hpp"

namespace sectorkit::nodes {
namespace {

bool has_one_sector(const doom::Level& level, const doom::Linedef& line) {
  return line.front != no_index && level.sector_of(line.front) == level.sector_of(line.back);
}

class Separator {
 public:
  Separator(const doom::Level& level, const Lines& lines,
            const std::vector<bool>& is_self_referencing, bool is_closed)
      : level_(level),
        lines_(lines),
        is_self_referencing_(is_self_referencing),
        is_closed_(is_closed) {
    sectors_.reserve(level.linedefs.size());
    for (const doom::Linedef& line : level.linedefs)
      sectors_.push_back({level.sector_of(line.front), level.sector_of(line.back)});
  }

  SubsectorTree separate(PartitionTree old) && {
    tree_.nodes = std::move(old.nodes);
    tree_.leaves.reserve(old.leaves.values().size());
    const std::size_t count = tree_.nodes.size();
    if (count == 0) add_subtree(old.leaves[0], 0);
    std::vector<std::size_t> depths(count, 1);  // Of each node's children.
    for (std::size_t node = 0; node < count; ++node) {
      for (std::size_t side = 0; side < 2; ++side) {
        const std::uint32_t child = tree_.nodes[node].children[side];
        if (child < PartitionTree::leaf) {
          depths[child] = depths[node] + 1;
          continue;
        }
        const std::uint32_t subtree =
            add_subtree(old.leaves[child - PartitionTree::leaf], depths[node]);
        tree_.nodes[node].children[side] = subtree;
      }
    }
    return std::move(tree_);
  }

 private:
  [[nodiscard]] std::uint32_t sector_of(const Piece& piece) const {
    return sectors_[piece.line][piece.sides == front ? 0 : 1];
  }

  std::uint32_t add_leaf(std::span<const Piece> pieces, SubsectorTree::Kind kind) {
    tree_.leaves.push_back(pieces);
    tree_.kinds.push_back(kind);
    return PartitionTree::leaf + size32(tree_.kinds) - 1;
  }

  std::uint32_t add_subtree(std::span<const Piece> pieces, std::size_t depth) {
    const Piece owner = owner_of(pieces);
    kept_.clear();
    shoved_.clear();
    for (const Piece& piece : pieces) {
      const bool stays =
          sector_of(piece) == sector_of(owner) && !(is_closed_ && overlaps_kept(piece));
      (stays ? kept_ : shoved_).push_back(piece);
    }
    check_depth(depth + shoved_.size(), level_.source.where);
    const bool borrows = kept_.empty();
    if (borrows) {
      kept_.push_back(owner);
      kept_.insert(kept_.end(), pieces.begin(), pieces.end());
    }
    const std::uint32_t area =
        add_leaf(kept_, borrows ? SubsectorTree::Kind::borrowing : SubsectorTree::Kind::plain);
    const std::uint32_t first = shoved_.empty() ? area : size32(tree_.nodes);
    for (const Piece& piece : shoved_) {
      const std::uint32_t onward = &piece == &shoved_.back() ? area : size32(tree_.nodes) + 1;
      const std::uint32_t own = add_leaf({&piece, 1}, SubsectorTree::Kind::shoved);
      tree_.nodes.push_back(
          {piece.line, piece.sides == front ? std::array{onward, own} : std::array{own, onward}});
    }
    return first;
  }

  [[nodiscard]] bool overlaps_kept(const Piece& piece) const {
    const geometry::Point along = lines_.direction(piece.line);
    const auto span_of = [&](const Piece& of) -> std::pair<geometry::Wide, geometry::Wide> {
      return std::minmax({dot(along, lines_.end_of(of, 0)), dot(along, lines_.end_of(of, 1))});
    };
    return std::ranges::any_of(kept_, [&](const Piece& other) {
      return lines_.sides_of(piece.line, other) == std::array{0, 0} &&
             span_of(piece).first < span_of(other).second &&
             span_of(other).first < span_of(piece).second;
    });
  }

  /// A side of the sector that the area is to have.
  Piece owner_of(std::span<const Piece> pieces) {
    const auto is_plain = [&](const Piece& piece) {
      return sector_of(piece) == sector_of(pieces[0]) && !is_self_referencing_[piece.line];
    };
    if (std::ranges::all_of(pieces, is_plain)) return pieces[0];

    // A sector that borders on another here outranks one that only has lines in its own midst. Then
    // one whose sides make closed loops outranks one whose sides do not, and last length counts.
    const auto is_border = [&](const Piece& piece) {
      return sectors_[piece.line][0] != sectors_[piece.line][1];
    };
    const bool has_border = std::ranges::any_of(pieces, is_border);
    std::map<std::uint32_t, double> lengths;
    for (const Piece& piece : pieces) {
      if (is_self_referencing_[piece.line] || (has_border && !is_border(piece))) continue;
      const double across = piece.ends[2] - piece.ends[0];
      const double up = piece.ends[3] - piece.ends[1];
      lengths[sector_of(piece)] += std::sqrt(across * across + up * up);
    }
    if (lengths.empty()) return is_closed_ ? pieces[0] : side_around(pieces[0]);
    const auto claim = [&](const auto& entry) {
      return std::pair(is_sector_closed(entry.first), entry.second);
    };
    const std::uint32_t best = std::ranges::max_element(lengths, {}, claim)->first;
    return *std::ranges::find(pieces, best, [&](const Piece& piece) { return sector_of(piece); });
  }

  bool is_sector_closed(std::uint32_t sector) {
    if (open_ends_.empty()) {
      // Around a loop, any function of the corners sums to nothing.
      const auto mixed = [](geometry::Point point) {
        const auto bits = static_cast<std::uint64_t>(point.x) * 0x9e3779b97f4a7c15 +
                          static_cast<std::uint64_t>(point.y);
        return (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9;
      };
      open_ends_.resize(level_.sectors.size());
      for (const doom::Linedef& line : level_.linedefs) {
        const std::uint64_t step =
            mixed(level_.vertices[line.to].at) - mixed(level_.vertices[line.from].at);
        if (line.front != no_index) open_ends_[level_.sector_of(line.front)] += step;
        if (line.back != no_index) open_ends_[level_.sector_of(line.back)] -= step;
      }
    }
    return open_ends_[sector] == 0;
  }

  /// An ordinary side that looks onto the same face between the lines as `piece`; or else that.
  Piece side_around(const Piece& piece) {
    if (!faces_) find_faces();
    const geometry::Point along = lines_.direction(piece.line);
    const geometry::Wide middle = dot(along, lines_.end_of(piece, 0) + lines_.end_of(piece, 1)) / 2;
    const std::span<const std::uint32_t> path = faces_->paths[piece.line];
    const auto half = std::partition_point(path.begin(), path.end() - 1, [&](std::uint32_t each) {
      return dot(along, faces_->to(each)) < middle;
    });
    const std::uint32_t face = face_of(*half, piece.sides);
    return face == geometry::Arrangement::outer_face ? piece : face_sides_[face].value_or(piece);
  }

  [[nodiscard]] std::uint32_t face_of(std::uint32_t half, std::uint8_t side) const {
    return faces_->faces[side == front ? half : geometry::Arrangement::twin(half)];
  }

  void find_faces() {
    std::vector<geometry::Segment> segments;
    for (const doom::Linedef& line : level_.linedefs) segments.push_back(level_.segment_of(line));
    faces_ = geometry::arrange(segments, level_.source.where);
    face_sides_.resize(faces_->face_count);
    // Engines find a polyobject's segs by their linedefs and their ends.
    const std::vector<std::uint32_t> moving = doom::polyobject_lines(level_);
    for (std::uint32_t i = 0; i < level_.linedefs.size(); ++i) {
      const doom::Linedef& line = level_.linedefs[i];
      if (faces_->paths[i].empty() || has_one_sector(level_, line) ||
          std::ranges::binary_search(moving, i))
        continue;
      for (const auto& [sidedef, side] : {std::pair(line.front, front), {line.back, back}}) {
        for (const std::uint32_t half : faces_->paths[i]) {
          std::optional<Piece>& known = face_sides_[face_of(half, side)];
          if (sidedef != no_index && !known) known = lines_.piece_of(i, side, 1);
        }
      }
    }
  }

  const doom::Level& level_;
  const Lines& lines_;
  const std::vector<bool>& is_self_referencing_;
  bool is_closed_;
  std::vector<std::array<std::uint32_t, 2>> sectors_;  ///< Per linedef.
  SubsectorTree tree_;
  Pieces kept_;
  Pieces shoved_;
  std::vector<std::uint64_t> open_ends_;
  std::optional<geometry::Arrangement> faces_;
  std::vector<std::optional<Piece>> face_sides_;
};

}  // namespace

std::vector<bool> find_self_referencing(const doom::Level& level) {
  std::vector<std::uint32_t> suspects;
  std::vector<geometry::Point> samples;
  for (std::uint32_t i = 0; i < level.linedefs.size(); ++i) {
    if (!has_one_sector(level, level.linedefs[i])) continue;
    const auto [from, to] = level.segment_of(level.linedefs[i]);
    // A trigger line may be drawn on into the sectors at its ends.
    for (const std::int64_t part : {1, 16, 31}) {
      suspects.push_back(i);
      samples.push_back(
          {from.x + (to.x - from.x) * part / 32, from.y + (to.y - from.y) * part / 32});
    }
  }
  const std::vector<std::uint32_t> around = doom::sectors_at(level, samples);
  std::vector<bool> flags(level.linedefs.size());
  for (std::size_t i = 0; i < suspects.size(); ++i) {
    if (around[i] != level.sector_of(level.linedefs[suspects[i]].front)) flags[suspects[i]] = true;
  }
  return flags;
}

SubsectorTree separate_sectors(const doom::Level& level, const Lines& lines, PartitionTree tree,
                               const std::vector<bool>& is_self_referencing, bool is_closed) {
  return Separator(level, lines, is_self_referencing, is_closed).separate(std::move(tree));
}

}  // namespace sectorkit::nodes
