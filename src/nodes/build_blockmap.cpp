// A cell holds its west and south edges, as the engines' shifts make it. Each line is followed
// column by column in whole numbers. Cells with equal lists share one, and the longest list goes
// last, since only its start must be within reach. Every list keeps the leading 0 that Boom skips.
// If that is a little too large, other origins are tried.

#include "nodes/build_blockmap.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "base/byte_writer.hpp"
#include "base/parallel.hpp"
#include "doom/bsp/blockmap.hpp"
#include "doom/bsp/node_writers.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::nodes {
namespace {

constexpr std::int64_t cell_size = doom::Blockmap::cell_size;
constexpr std::size_t header_words = 4;
/// Ports take offsets as unsigned, but build their own blockmap in place of a lump of more words.
constexpr std::size_t max_unsigned_words = 0xffff;

/// In whole map units, with `from` no farther east than `to`.
struct ListedLine {
  geometry::Segment ends;
  std::uint32_t linedef = 0;
};

template <class Visit>
void for_each_cell(geometry::Point from, geometry::Point to, const Visit& visit) {
  const geometry::Point way = to - from;
  for (std::int64_t column = from.x / cell_size, row = from.y / cell_size;; ++column) {
    const std::int64_t edge = (column + 1) * cell_size;
    const bool is_last = to.x < edge;
    // The height at the column's east edge, times `way.x`. That edge belongs to the next column.
    const std::int64_t height = from.y * way.x + (edge - from.x) * way.y;
    const std::int64_t last_row =
        is_last ? to.y / cell_size : (height - (way.y > 0 ? 1 : 0)) / (cell_size * way.x);
    for (std::int64_t y = std::min(row, last_row); y <= std::max(row, last_row); ++y)
      visit(column, y);
    if (is_last) return;
    row = height / (cell_size * way.x);
  }
}

/// The lists for one origin, and where each would stand.
class Grid {
 public:
  Grid(std::span<const ListedLine> lines, geometry::Point origin, geometry::Point top)
      : origin_(origin),
        columns_((top.x - origin.x) / cell_size + 1),
        rows_((top.y - origin.y) / cell_size + 1) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> entries;
    entries.reserve(2 * lines.size());
    for (const ListedLine& line : lines) {
      for_each_cell(line.ends.from - origin, line.ends.to - origin,
                    [&](std::int64_t column, std::int64_t row) {
                      entries.emplace_back(static_cast<std::uint32_t>(row * columns_ + column),
                                           line.linedef);
                    });
      if (entries.size() > max_entries) return;
    }
    cells_ = Lists<std::uint32_t>(static_cast<std::size_t>(columns_ * rows_), entries);
    share_lists();
  }

  [[nodiscard]] bool is_made() const { return !firsts_.empty(); }
  [[nodiscard]] std::size_t words() const { return words_; }
  [[nodiscard]] std::size_t last_offset() const {
    return words_ - 2 - cells_[firsts_.back()].size();
  }

  [[nodiscard]] Blob lump(bool is_xbm1) const {
    ByteWriter lump;
    const auto word = [&](std::int64_t value) { is_xbm1 ? lump.u32le(value) : lump.u16le(value); };
    if (is_xbm1) lump.name("XBM1", 8);
    const std::int64_t scale = is_xbm1 ? geometry::unit : 1;
    for (const std::int64_t value : {origin_.x * scale, origin_.y * scale, columns_, rows_})
      word(value);
    std::vector<std::uint32_t> offsets(cells_.size());
    std::size_t next = header_words + cells_.size();
    for (const std::uint32_t first : firsts_)
      offsets[first] =
          static_cast<std::uint32_t>(std::exchange(next, next + cells_[first].size() + 2));
    for (const std::uint32_t first : first_alike_) word(offsets[first]);
    for (const std::uint32_t first : firsts_) {
      word(0);
      for (const std::uint32_t linedef : cells_[first]) word(linedef);
      word(-1);
    }
    return lump.finish();
  }

  /// A hundred times what a large level has.
  static constexpr std::size_t max_entries = 8'000'000;

 private:
  void share_lists() {
    std::unordered_map<std::string_view, std::uint32_t> known;
    std::uint32_t first_empty = no_index;
    words_ = header_words + cells_.size();
    first_alike_.reserve(cells_.size());
    for (std::uint32_t cell = 0; cell < cells_.size(); ++cell) {
      const std::span<const std::uint32_t> list = cells_[cell];
      if (list.empty()) first_empty = std::min(first_empty, cell);
      const std::string_view bytes(reinterpret_cast<const char*>(list.data()), list.size_bytes());
      first_alike_.push_back(list.empty() ? first_empty
                                          : known.try_emplace(bytes, cell).first->second);
      if (first_alike_.back() != cell) continue;
      firsts_.push_back(cell);
      words_ += list.size() + 2;
    }
    std::iter_swap(std::ranges::max_element(
                       firsts_, {}, [&](std::uint32_t cell) { return cells_[cell].size(); }),
                   firsts_.end() - 1);
  }

  geometry::Point origin_;
  std::int64_t columns_;
  std::int64_t rows_;
  Lists<std::uint32_t> cells_;
  std::vector<std::uint32_t> first_alike_;  ///< Per cell, the first with the same list.
  std::vector<std::uint32_t> firsts_;       ///< Those, in the lump's order.
  std::size_t words_ = 0;
};

/// 2 if every engine reads the vanilla form, 1 if only ports do, and 0 if none does.
int audience_of(std::size_t last_offset, std::size_t words) {
  return last_offset <= max_signed_offset ? 2 : words <= max_unsigned_words ? 1 : 0;
}

/// Moves the origin by each multiple of `step`, until more engines can read the result.
void search_origins(Grid& grid, std::span<const ListedLine> lines, geometry::Point low,
                    geometry::Point top, std::int64_t step) {
  const int audience = audience_of(grid.last_offset(), grid.words());
  const auto count = static_cast<std::size_t>(cell_size / step);
  const auto origin_of = [&](std::size_t column, std::size_t row) {
    constexpr std::int64_t least = -0x8000;
    return geometry::Point{std::max(least, low.x - step * static_cast<std::int64_t>(column)),
                           std::max(least, low.y - step * static_cast<std::int64_t>(row))};
  };
  for (std::size_t row = 0; row < count; ++row) {
    std::vector<int> audiences(count);
    parallel_for(count, [&](std::size_t column) {
      const Grid other(lines, origin_of(column, row), top);
      if (other.is_made()) audiences[column] = audience_of(other.last_offset(), other.words());
    });
    const auto best = std::ranges::max_element(audiences);
    if (*best <= audience) continue;
    grid = Grid(lines, origin_of(best - audiences.begin(), row), top);
    return;
  }
}

}  // namespace

BuiltBlockmap build_blockmap(const doom::Level& level, std::span<const doom::BuilderEffect> effects,
                             const NodeSettings& settings) {
  if (settings.blockmap == BlockmapFormat::none || level.linedefs.empty()) return {};
  std::vector<bool> is_left_out(level.linedefs.size());
  for (const doom::BuilderEffect& effect : effects)
    is_left_out[effect.linedef] = effect.leaves_blockmap;
  std::vector<ListedLine> lines;
  lines.reserve(level.linedefs.size());
  geometry::Point low{0x8000, 0x8000};
  geometry::Point top = -low;
  for (std::uint32_t i = 0; i < level.linedefs.size(); ++i) {
    const auto whole = [](geometry::Point point) {
      return geometry::Point{point.x / geometry::unit, point.y / geometry::unit};
    };
    const geometry::Segment segment = level.segment_of(level.linedefs[i]);
    const auto [from, to] = std::minmax({whole(segment.from), whole(segment.to)});
    low = {std::min(low.x, from.x), std::min({low.y, from.y, to.y})};
    top = {std::max(top.x, to.x), std::max({top.y, from.y, to.y})};
    if (!is_left_out[i]) lines.push_back({{from, to}, i});
  }

  Grid grid(lines, low, top);
  if (!grid.is_made()) {
    throw InputError(
        level.source.where,
        fmt::format("its blockmap would pass the limit of {} entries", Grid::max_entries));
  }
  if (settings.blockmap == BlockmapFormat::xbm1)
    return {grid.lump(true), BlockmapFormat::xbm1, grid.last_offset()};
  if (!lines.empty() && lines.back().linedef >= doom::max_narrow_linedefs) {
    if (settings.blockmap == BlockmapFormat::automatic) return {.last_offset = grid.last_offset()};
    throw InputError(level.source.where,
                     fmt::format("has {} linedefs, too many for a vanilla blockmap; choose another",
                                 level.linedefs.size()));
  }
  // An origin seldom saves a twentieth. A port builds in milliseconds what it does not find.
  const auto shrunk = [](std::size_t size) { return size - size / 20; };
  const int reachable = audience_of(shrunk(grid.last_offset()), shrunk(grid.words()));
  if (reachable > audience_of(grid.last_offset(), grid.words()) &&
      (reachable == 2 || settings.best || settings.blockmap == BlockmapFormat::vanilla)) {
    search_origins(grid, lines, low, top, settings.best ? 8 : 32);
  }
  if (audience_of(grid.last_offset(), grid.words()) > 0)
    return {grid.lump(false), BlockmapFormat::vanilla, grid.last_offset()};
  if (settings.blockmap == BlockmapFormat::automatic) return {.last_offset = grid.last_offset()};
  throw InputError(
      level.source.where,
      fmt::format("its blockmap needs {} bytes, and the vanilla format holds {}; choose another",
                  2 * grid.words(), 2 * max_unsigned_words));
}

}  // namespace sectorkit::nodes
