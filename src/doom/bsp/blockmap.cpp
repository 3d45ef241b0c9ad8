#include "doom/bsp/blockmap.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace sectorkit::doom {
namespace {

using geometry::Point;
using geometry::to_units;

constexpr std::size_t header_words = 4;
constexpr std::string_view xbm1_signature{"XBM1\0\0\0\0", 8};
/// Ports build their own blockmap in place of one with this many 16-bit words.
constexpr std::size_t rebuilt_from = 0x10000;
/// The original engines take offsets as signed, and leave the lump from this one on.
constexpr std::uint32_t first_negative = 0x8000;
/// How far outside itself a cell answers for a line, in map units.
constexpr double allowance = 63.0 / 64;

template <class Word>
std::vector<std::uint32_t> words_of(std::string_view bytes) {
  std::vector<std::uint32_t> words(bytes.size() / sizeof(Word));
  for (std::size_t i = 0; i < words.size(); ++i) {
    Word word;
    std::memcpy(&word, &bytes[i * sizeof word], sizeof word);
    words[i] = word;
  }
  return words;
}

/// The offsets that the lump has of those that its grid needs.
std::span<const std::uint32_t> offsets_in(std::span<const std::uint32_t> words) {
  const std::uint64_t cells = std::uint64_t{words[2]} * words[3];
  return words.subspan(header_words, std::min<std::uint64_t>(cells, words.size() - header_words));
}

std::int64_t cell_of(double coordinate) {
  return static_cast<std::int64_t>(std::floor(coordinate / Blockmap::cell_size));
}

/// The part of a line, from `start` by `delta` on one axis, after which it is past a cell's
/// allowance.
double part_within(std::int64_t cell, double start, double delta) {
  if (delta == 0) return 1;
  const auto low = static_cast<double>(cell * Blockmap::cell_size);
  return ((delta > 0 ? low + Blockmap::cell_size + allowance : low - allowance) - start) / delta;
}

}  // namespace

std::optional<Blockmap> Blockmap::read(const Level& level) {
  const Blob lump = level.source.data("BLOCKMAP");
  const bool is_xbm1 = lump.text().starts_with(xbm1_signature);
  std::vector<std::uint32_t> words =
      is_xbm1 ? words_of<std::uint32_t>(lump.text().substr(xbm1_signature.size()))
              : words_of<std::uint16_t>(lump.text());
  if (words.size() < header_words) return std::nullopt;
  if (is_xbm1) {
    const Point origin{static_cast<std::int32_t>(words[0]), static_cast<std::int32_t>(words[1])};
    return Blockmap(origin, words, size32(level.linedefs));
  }
  const auto is_negative = [](std::uint32_t offset) { return offset >= first_negative; };
  if (words.size() >= rebuilt_from && std::ranges::any_of(offsets_in(words), is_negative))
    return std::nullopt;
  std::replace(words.begin() + header_words, words.end(), std::uint32_t{0xffff}, no_index);
  const Point origin{static_cast<std::int16_t>(words[0]) * geometry::unit,
                     static_cast<std::int16_t>(words[1]) * geometry::unit};
  return Blockmap(origin, words, size32(level.linedefs));
}

Blockmap::Blockmap(Point origin, std::span<const std::uint32_t> words, std::uint32_t linedef_count)
    : origin_(origin), columns_(words[2]), rows_(words[3]) {
  const std::uint32_t size = size32(words);
  std::vector<std::uint32_t> ends(size + 1, size);
  for (std::uint32_t i = size; i-- > 0;) ends[i] = words[i] == no_index ? i : ends[i + 1];

  // Where all lists start with 0, some engines take that for a mark and not for linedef 0.
  const std::span<const std::uint32_t> offsets = offsets_in(words);
  const bool skips_first = std::ranges::all_of(
      offsets, [&](std::uint32_t offset) { return offset >= size || words[offset] == 0; });
  spans_.reserve(offsets.size());
  for (const std::uint32_t offset : offsets) {
    const std::uint32_t first = offset >= size ? size : offset + (skips_first ? 1 : 0);
    spans_.push_back({first, ends[first]});
  }
  mentions_ = Lists<std::uint32_t>::gather(linedef_count, [&](const auto& file) {
    for (std::uint32_t i = 0; i < size; ++i) {
      if (words[i] < linedef_count) file(words[i], i);
    }
  });
}

bool Blockmap::lists(std::int64_t column, std::int64_t row, std::uint32_t linedef) const {
  if (column < 0 || row < 0 || column >= columns_ || row >= rows_) return false;
  const auto cell = static_cast<std::size_t>(row * columns_ + column);
  if (cell >= spans_.size()) return false;
  const std::span<const std::uint32_t> mentions = mentions_[linedef];
  const auto mention = std::ranges::lower_bound(mentions, spans_[cell][0]);
  return mention != mentions.end() && *mention < spans_[cell][1];
}

bool Blockmap::lists_along(geometry::Segment segment, std::uint32_t linedef) const {
  const double x = to_units(segment.from.x - origin_.x);
  const double y = to_units(segment.from.y - origin_.y);
  const double dx = to_units(segment.to.x - segment.from.x);
  const double dy = to_units(segment.to.y - segment.from.y);
  for (double done = 0;;) {
    const double here_x = x + done * dx;
    const double here_y = y + done * dy;
    const std::int64_t last_row = cell_of(here_y + allowance);
    const std::int64_t last_column = cell_of(here_x + allowance);
    double reached = done;
    for (std::int64_t row = cell_of(here_y - allowance); row <= last_row; ++row) {
      for (std::int64_t column = cell_of(here_x - allowance); column <= last_column; ++column) {
        if (!lists(column, row, linedef)) continue;
        reached = std::max(reached, std::min(part_within(column, x, dx), part_within(row, y, dy)));
        if (reached >= 1) return true;
      }
    }
    if (reached <= done) return false;
    done = reached;
  }
}

bool Blockmap::covers(Point point) const {
  const auto is_within = [](std::int64_t coordinate, std::int64_t cells) {
    return to_units(coordinate) >= -allowance &&
           to_units(coordinate) <= static_cast<double>(cells * cell_size) + allowance;
  };
  return is_within(point.x - origin_.x, columns_) && is_within(point.y - origin_.y, rows_);
}

}  // namespace sectorkit::doom
