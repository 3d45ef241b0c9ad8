#include "support/engine_level.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <map>

namespace sectorkit::test {
namespace {

using Place = EngineLevel::Place;

constexpr std::size_t subsector_bit = 0x8000;
constexpr double cell = 128;

std::size_t number(std::string_view bytes, std::size_t at, std::size_t width = 2) {
  std::size_t value = 0;
  while (width-- > 0) value = value << 8 | static_cast<unsigned char>(bytes.at(at + width));
  return value;
}

int signed_short(std::string_view bytes, std::size_t at) {
  return static_cast<std::int16_t>(number(bytes, at));
}

Place place_in(std::string_view bytes, std::size_t at) {
  return {1.0 * signed_short(bytes, at), 1.0 * signed_short(bytes, at + 2)};
}

std::vector<std::string_view> records(std::string_view lump, std::size_t size) {
  std::vector<std::string_view> all;
  for (std::size_t at = 0; at + size <= lump.size(); at += size)
    all.push_back(lump.substr(at, size));
  return all;
}

std::map<std::string_view, std::string_view> lumps_after(std::string_view wad, std::size_t marker) {
  std::map<std::string_view, std::string_view> lumps;
  const auto entries = records(wad.substr(number(wad, 8, 4), 16 * number(wad, 4, 4)), 16);
  for (std::size_t i = marker + 1; i < std::min(entries.size(), marker + 12); ++i) {
    const std::string_view name = entries[i].substr(8, entries[i].substr(8).find('\0'));
    const std::size_t size = number(entries[i], 4, 4);
    lumps.emplace(name, size == 0 ? "" : wad.substr(number(entries[i], 0, 4), size));
  }
  return lumps;
}

/// Positive on the left of the line from `a` to `b`.
double leftness(Place a, Place b, Place p) {
  return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

std::size_t side(Place a, Place b, Place p) { return leftness(a, b, p) > 0 ? 1 : 0; }

}  // namespace

/// The part of a target that is still in view, as heights above the eye.
class EngineLevel::Ray {
 public:
  Ray(const EngineLevel& level, const Actor& looker, const Actor& target)
      : level_(level),
        from_(looker.at),
        to_(target.at),
        eye_(looker.z + looker.height * 0.75),
        low_(target.z - eye_),
        high_(low_ + target.height) {}

  /// Whether anything is left in view behind a line.
  bool passes(const Line& line, bool by_nodes) {
    if (side(from_, to_, line.from) == side(from_, to_, line.to) ||
        side(line.from, line.to, from_) == side(line.from, line.to, to_))
      return true;
    if (!line.sectors[0] || !line.sectors[1] || (by_nodes && !line.is_flagged_two_sided))
      return false;
    const Sector front = level_.sectors_.at(*line.sectors[0]);
    const Sector back = level_.sectors_.at(*line.sectors[1]);
    if (by_nodes && front.floor == back.floor && front.ceiling == back.ceiling) return true;
    const int bottom = std::max(front.floor, back.floor);
    const int top = std::min(front.ceiling, back.ceiling);
    if (bottom >= top) return false;
    const double before = leftness(line.from, line.to, from_);
    const double part = before / (before - leftness(line.from, line.to, to_));
    if (front.floor != back.floor) low_ = std::max(low_, (bottom - eye_) / part);
    if (front.ceiling != back.ceiling) high_ = std::min(high_, (top - eye_) / part);
    return low_ < high_;
  }

 private:
  const EngineLevel& level_;
  Place from_;
  Place to_;
  double eye_;
  double low_;
  double high_;
};

std::optional<EngineLevel> EngineLevel::load(std::string_view wad, std::size_t marker) {
  std::map<std::string_view, std::string_view> lumps = lumps_after(wad, marker);
  if (lumps.contains("TEXTMAP") || lumps["SEGS"].empty() || lumps["SSECTORS"].empty() ||
      lumps["NODES"].starts_with("xNd4"))
    return std::nullopt;
  EngineLevel level;
  for (const std::string_view sector : records(lumps["SECTORS"], 26))
    level.sectors_.push_back({signed_short(sector, 0), signed_short(sector, 2)});
  for (const std::string_view record :
       records(lumps["LINEDEFS"], lumps.contains("BEHAVIOR") ? 16 : 14)) {
    Line& line = level.lines_.emplace_back();
    line.from = place_in(lumps["VERTEXES"], 4 * number(record, 0));
    line.to = place_in(lumps["VERTEXES"], 4 * number(record, 2));
    line.is_flagged_two_sided = (number(record, 4) & 4) != 0;
    for (std::size_t i = 0; i < 2; ++i) {
      const std::size_t sidedef = number(record, record.size() - 4 + 2 * i);
      if (sidedef != 0xffff) line.sectors[i] = number(lumps["SIDEDEFS"], 30 * sidedef + 28);
    }
  }
  for (const std::string_view subsector : records(lumps["SSECTORS"], 4)) {
    std::vector<Seg>& segs = level.subsectors_.emplace_back();
    for (const std::string_view seg :
         records(lumps["SEGS"].substr(12 * number(subsector, 2), 12 * number(subsector, 0)), 12))
      segs.push_back({number(seg, 6), number(seg, 8)});
  }
  for (const std::string_view node : records(lumps["NODES"], 28)) {
    const Place from = place_in(node, 0);
    const Place delta = place_in(node, 4);
    level.nodes_.push_back(
        {from, {from.x + delta.x, from.y + delta.y}, {number(node, 24), number(node, 26)}});
  }
  level.reject_ = lumps["REJECT"];
  level.load_blockmap(lumps["BLOCKMAP"]);
  return level;
}

void EngineLevel::load_blockmap(std::string_view lump) {
  const bool is_wide = lump.starts_with("XBM1");
  if (is_wide) lump.remove_prefix(8);
  const std::size_t width = is_wide ? 4 : 2;
  const std::size_t count = lump.size() / width;
  builds_blockmap_ = count < 4 || (!is_wide && count >= 0x10000);
  if (builds_blockmap_) return;
  const std::size_t end = is_wide ? 0xffffffff : 0xffff;
  const auto word = [&](std::size_t i) { return i < count ? number(lump, i * width, width) : end; };
  const auto fixed = [&](std::size_t i) { return static_cast<std::int32_t>(word(i)) / 65536.0; };
  origin_ = is_wide ? Place{fixed(0), fixed(1)} : place_in(lump, 0);
  columns_ = static_cast<long>(word(2));
  rows_ = static_cast<long>(word(3));
  cells_.resize(word(2) * word(3));
  bool all_start_with_0 = true;
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    for (std::size_t at = word(4 + i); word(at) != end; ++at) cells_[i].push_back(word(at));
    all_start_with_0 &= word(4 + i) >= count || word(word(4 + i)) == 0;
  }
  for (std::vector<std::size_t>& list : cells_) {
    if (all_start_with_0 && !list.empty()) list.erase(list.begin());
  }
}

std::size_t EngineLevel::root() const { return nodes_.empty() ? subsector_bit : nodes_.size() - 1; }

const std::vector<EngineLevel::Seg>& EngineLevel::subsector_at(Place place) const {
  std::size_t child = root();
  while (child < subsector_bit) {
    const Node& node = nodes_.at(child);
    child = node.children[side(node.from, node.to, place)];
  }
  return subsectors_.at(child - subsector_bit);
}

std::size_t EngineLevel::sector_at(Place place) const {
  const Seg first = subsector_at(place).at(0);
  return lines_.at(first.line).sectors.at(first.side).value();
}

/// Whether the nearest line to the west has a sidedef toward the place, as has that to the east,
/// and the place is not behind a wall of its own subsector.
bool EngineLevel::is_inside(Place place) const {
  for (const Seg seg : subsector_at(place)) {
    const Line& line = lines_.at(seg.line);
    if (!line.sectors[side(line.from, line.to, place)]) return false;
  }
  constexpr double far = std::numeric_limits<double>::infinity();
  std::array<double, 2> nearest{far, far};
  std::array<bool, 2> is_faced{};
  for (const Line& line : lines_) {
    if ((line.from.y > place.y) == (line.to.y > place.y)) continue;
    const double offset = leftness(line.from, line.to, place) / (line.to.y - line.from.y);
    const std::size_t way = offset > 0 ? 1 : 0;
    if (std::abs(offset) >= nearest[way]) continue;
    nearest[way] = std::abs(offset);
    is_faced[way] = line.sectors[side(line.from, line.to, place)].has_value();
  }
  return is_faced[0] && is_faced[1];
}

std::vector<EngineLevel::Actor> EngineLevel::scatter_actors(std::size_t count,
                                                            std::mt19937& random) const {
  const auto part = [&] { return static_cast<double>(random()) / std::mt19937::max(); };
  std::vector<Actor> actors;
  for (std::size_t tries = 0; tries < 8 * count && actors.size() < count; ++tries) {
    const Line& line = lines_.at(random() % lines_.size());
    const double along = part();
    const Place at{std::lerp(line.from.x, line.to.x, along) + 64 * part() - 32,
                   std::lerp(line.from.y, line.to.y, along) + 64 * part() - 32};
    const std::size_t sector = sector_at(at);
    const double gap = sectors_.at(sector).ceiling - sectors_.at(sector).floor;
    const std::array<Place, 4> around{{{-3, -3}, {-3, 3}, {3, -3}, {3, 3}}};
    const auto agrees = [&](Place step) {
      return sector_at({at.x + step.x, at.y + step.y}) == sector;
    };
    if (gap <= 0 || !std::ranges::all_of(around, agrees) || !is_inside(at)) continue;
    const double height = std::min(gap, 56.0);
    actors.push_back({at, sectors_[sector].floor + part() * (gap - height), height, sector});
  }
  return actors;
}

bool EngineLevel::sees_by_nodes(const Actor& looker, const Actor& target) const {
  Ray ray(*this, looker, target);
  for (std::vector<std::size_t> pending{root()}; !pending.empty();) {
    const std::size_t child = pending.back();
    pending.pop_back();
    if (child >= subsector_bit) {
      for (const Seg seg : subsectors_.at(child - subsector_bit)) {
        if (!ray.passes(lines_.at(seg.line), true)) return false;
      }
      continue;
    }
    const Node& node = nodes_.at(child);
    const std::size_t near = side(node.from, node.to, looker.at);
    if (near != side(node.from, node.to, target.at)) pending.push_back(node.children[1 - near]);
    pending.push_back(node.children[near]);
  }
  return true;
}

bool EngineLevel::sees_by_blockmap(const Actor& looker, const Actor& target) const {
  Ray ray(*this, looker, target);
  if (builds_blockmap_)
    return std::ranges::all_of(lines_, [&](const Line& line) { return ray.passes(line, false); });
  const Place from{(looker.at.x - origin_.x) / cell, (looker.at.y - origin_.y) / cell};
  const Place delta{(target.at.x - looker.at.x) / cell, (target.at.y - looker.at.y) / cell};
  const auto leaves = [](long index, double start, double step) {
    return step == 0 ? 1 : (static_cast<double>(step > 0 ? index + 1 : index) - start) / step;
  };
  long column = std::lround(std::floor(from.x));
  long row = std::lround(std::floor(from.y));
  while (column >= 0 && row >= 0 && column < columns_ && row < rows_) {
    for (const std::size_t line : cells_[static_cast<std::size_t>(row * columns_ + column)]) {
      if (line < lines_.size() && !ray.passes(lines_[line], false)) return false;
    }
    const double by_x = leaves(column, from.x, delta.x);
    const double by_y = leaves(row, from.y, delta.y);
    if (std::min(by_x, by_y) >= 1) break;
    if (by_x < by_y) {
      column += delta.x > 0 ? 1 : -1;
    } else {
      row += delta.y > 0 ? 1 : -1;
    }
  }
  return true;
}

bool EngineLevel::rejects(std::size_t looker, std::size_t target) const {
  const std::size_t bit = looker * sectors_.size() + target;
  return (number(reject_, bit / 8, 1) >> bit % 8 & 1) != 0;
}

}  // namespace sectorkit::test
