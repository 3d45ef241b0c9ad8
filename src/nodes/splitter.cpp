// Scoring is rough and cutting is exact. A sample of the pieces' lines, one of each collinear
// family, is scored against all pieces in single precision. The cost is that of the splits, plus
// the number of segs times the cube of the share by which the sides differ. So a slight imbalance
// is free, and peeling a few lines off a large set is dear. A line with nothing behind it is spent
// for the whole subtree, and a set whose lines are all spent is convex.

#include "nodes/splitter.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "nodes/limits.hpp"

namespace sectorkit::nodes {
namespace {

constexpr float nick_cost = 0.5F;
/// How many lines are tried before a precious piece is split.
constexpr std::size_t desperate_candidates = 1024;

}  // namespace

std::span<const std::uint32_t> Splitter::rank(Pieces& pieces, Heuristic heuristic,
                                              std::size_t most) {
  const auto is_better = [](const Ranked& a, const Ranked& b) {
    return std::pair(a.cost, a.line) < std::pair(b.cost, b.line);
  };
  std::size_t spent = 0;
  for (std::size_t count = heuristic.candidates;;) {
    const bool is_complete = sample(pieces, count);
    ranked_.clear();
    if (sampled_.empty()) break;
    score_sample(pieces, heuristic.balance);
    if (ranked_.empty()) {
      // To prove a set convex takes too long if it is too large, so an even sample must do.
      if ((spent += sampled_.size()) * pieces.size() > max_convex_sides * max_convex_sides)
        check_convex_sides(pieces.size(), where_);
      continue;
    }
    const auto last = ranked_.begin() + static_cast<std::ptrdiff_t>(std::min(most, ranked_.size()));
    std::partial_sort(ranked_.begin(), last, ranked_.end(), is_better);
    ranked_.erase(last, ranked_.end());
    const auto is_precious = [](const Piece& piece) { return piece.split_cost >= precious; };
    if (is_complete || count >= desperate_candidates || ranked_[0].splits < precious ||
        std::ranges::none_of(pieces, is_precious)) {
      break;
    }
    count = desperate_candidates;
  }
  best_.clear();
  for (const Ranked& each : ranked_) best_.push_back(each.line);
  return best_;
}

bool Splitter::sample(const Pieces& pieces, std::size_t count) {
  ++round_;
  live_.resize(pieces.size());
  std::size_t size = 0;
  for (std::uint32_t i = 0; i < pieces.size(); ++i) {
    live_[size] = i;
    size += pieces[i].is_spent ? 0 : 1;
  }
  sampled_.clear();
  const std::size_t stride = (size + count - 1) / count;
  for (std::size_t first = 0; first < stride; ++first) {
    for (std::size_t i = first; i < size; i += stride) {
      std::uint32_t& seen_at = seen_at_[lines_.equation(pieces[live_[i]].line).family >> 20];
      if (std::exchange(seen_at, round_) == round_) continue;
      if (sampled_.size() == count) return false;
      sampled_.push_back(live_[i]);
    }
  }
  return true;
}

void Splitter::score_sample(Pieces& pieces, float balance) {
  ScoreBatch batch;
  for (std::size_t first = 0; first < sampled_.size(); first += ScoreBatch::size) {
    const std::size_t count = std::min(ScoreBatch::size, sampled_.size() - first);
    for (std::size_t lane = 0; lane < count; ++lane) {
      const Lines::Equation& equation = lines_.equation(pieces[sampled_[first + lane]].line);
      batch.normal_x[lane] = equation.normal_x;
      batch.normal_y[lane] = equation.normal_y;
      batch.offset[lane] = equation.offset;
    }
    kernel_(batch, pieces, lines_.tolerance());
    const float weight = balance * batch.segs;
    for (std::size_t lane = 0; lane < count; ++lane) {
      Piece& piece = pieces[sampled_[first + lane]];
      const float behind = piece.sides == front ? batch.left[lane] : batch.right[lane];
      // What is not surely aside may yet be a hair behind, or face the other way.
      if (piece.sides != both_sides && behind == 0 && !has_anything_behind(pieces, piece)) {
        piece.is_spent = true;
        continue;
      }
      const float share = std::abs(batch.left[lane] - batch.right[lane]) / batch.segs;
      ranked_.push_back(
          {batch.splits[lane] + nick_cost * batch.nicks[lane] + weight * share * share * share,
           batch.splits[lane], piece.line});
    }
  }
}

bool Splitter::has_anything_behind(const Pieces& pieces, const Piece& piece) const {
  const int behind = piece.sides == front ? 1 : -1;
  return std::ranges::any_of(pieces, [&](const Piece& other) {
    if (&other == &piece || other.sides == no_sides) return false;
    const auto [start, end] = lines_.sides_of(piece.line, other);
    if (start != 0 || end != 0) return start == behind || end == behind;
    return lines_.facing(piece.line, other)[behind > 0 ? 1 : 0] != no_sides;
  });
}

Halves Splitter::cut(std::span<const Piece> pieces, std::uint32_t line) const {
  Halves halves;
  for (Pieces& side : halves.sides) side.reserve(pieces.size());
  for (const Piece& piece : pieces) {
    const auto [start, end] = lines_.sides_of(line, piece);
    if (start + end != 0) {
      halves.sides[start + end > 0 ? 1 : 0].push_back(piece);
    } else if (start == 0) {
      const std::array<std::uint8_t, 2> facing = lines_.facing(line, piece);
      for (std::size_t side = 0; side < 2; ++side) {
        if (facing[side] == no_sides) continue;
        Piece& half = halves.sides[side].emplace_back(piece);
        half.sides = facing[side];
        half.split_cost /= half.seg_count;
        half.seg_count = 1;
        half.is_spent = true;
      }
    } else {
      const geometry::Point crossing = lines_.rounded({piece.line, line});
      for (std::size_t kept = 0; kept < 2; ++kept) {
        Piece& part = halves.sides[(kept == 0 ? start : end) > 0 ? 1 : 0].emplace_back(piece);
        part.cuts[1 - kept] = line;
        part.ends[2 - 2 * kept] = static_cast<float>(geometry::to_units(crossing.x));
        part.ends[3 - 2 * kept] = static_cast<float>(geometry::to_units(crossing.y));
      }
      halves.cost += piece.split_cost;
    }
  }
  return halves;
}

}  // namespace sectorkit::nodes
