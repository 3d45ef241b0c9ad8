// Doom's renderer without its pixels. It walks the tree from front to back, and makes a drawseg of
// each run of columns in which a seg is not yet behind a solid wall. Each subsector that it enters
// takes the first visplane of its floor's height, flat and light, and likewise for its ceiling. A
// visplane has room for one span in each column, so a wall that needs a column again takes another.
// The counts depend on every rounding, so all arithmetic is the engine's: 16.16 fixed point that
// wraps, and angles from its tables.

#include "check/limits/view_counter.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <numbers>

#include "base/text.hpp"
#include "geometry/heading.hpp"

namespace sectorkit::check {
namespace {

using Fixed = std::int32_t;
using Angle = std::uint32_t;

constexpr Fixed one_unit = 1 << 16;
constexpr Angle quarter_turn = 0x4000'0000;
constexpr Angle half_turn = 0x8000'0000;
/// From an angle to one of the 8192 in the tables.
constexpr int to_fine = 19;
constexpr unsigned steepest = 2048;

constexpr Fixed wrapped(std::int64_t value) { return static_cast<Fixed>(value); }
constexpr Fixed minus(Fixed a, Fixed b) { return wrapped(std::int64_t{a} - b); }
constexpr Fixed times(Fixed a, Fixed b) { return wrapped(std::int64_t{a} * b >> 16); }
constexpr std::uint32_t magnitude(Fixed value) {
  return value < 0 ? 0U - static_cast<std::uint32_t>(value) : static_cast<std::uint32_t>(value);
}
constexpr Fixed over(Fixed a, Fixed b) {
  if (magnitude(a) >> 14 >= magnitude(b)) return (a ^ b) < 0 ? INT32_MIN : INT32_MAX;
  return wrapped(std::int64_t{a} * one_unit / b);
}

/// The arc tangent of a slope from 0 to 1, by Euler's series, which is the same on every system.
double arc_tangent(double slope) {
  const double ratio = slope * slope / (1 + slope * slope);
  double sum = 1;
  for (int n = 60; n > 0; --n) sum = 1 + sum * ratio * (2 * n) / (2 * n + 1);
  return sum * slope / (1 + slope * slope);
}

/// The screen row of a height along a wall, with 12 bits of fraction.
class WallEdge {
 public:
  WallEdge(Fixed above_eye, Fixed scale, Fixed scale_step)
      : row_(minus(100 << 12, times(above_eye >> 4, scale))),
        step_(times(scale_step, above_eye >> 4)) {}

  [[nodiscard]] int rounded_down() const { return row_ >> 12; }
  [[nodiscard]] int rounded_up() const { return minus(row_, -4095) >> 12; }
  void advance() { row_ = minus(row_, step_); }

 private:
  Fixed row_;
  Fixed step_;
};

}  // namespace

/// These come out as the engine's own, to the last bit, with its value of pi and its roundings to
/// single precision.
struct ViewCounter::Tables {
  Tables() {
    constexpr double pi = 3.141592657;
    const auto direction = [&](int fine) {
      const auto radians = static_cast<float>((fine + 0.5) * pi * 2 / 8192);
      return geometry::heading(double{radians} * 180 / std::numbers::pi);
    };
    const auto tangent = [&](int fine) {
      const geometry::Vec3 way = direction(fine - 2048);
      return static_cast<Fixed>(static_cast<float>(one_unit * way.y / way.x));
    };
    for (int i = 0; i < 8192; ++i) sines[i] = static_cast<Fixed>(one_unit * direction(i).y);
    for (unsigned i = 0; i <= steepest; ++i) {
      const auto turns = static_cast<float>(arc_tangent(1.0 * i / steepest) / (pi * 2));
      arcs[i] = static_cast<Angle>(double{turns} * 0x1p32);
    }
    const Fixed centre = width / 2 * one_unit;
    const Fixed focal_length = over(centre, tangent(3072));
    for (int i = 0; i < 4096; ++i) {
      const Fixed slope = std::clamp(tangent(i), -2 * one_unit, 2 * one_unit);
      columns[i] = (centre - times(slope, focal_length) + one_unit - 1) >> 16;
    }
    for (int x = 0; x <= width; ++x) {
      const auto fine = std::ranges::lower_bound(columns, x, std::greater()) - columns.begin();
      column_angles[x] = (static_cast<Angle>(fine) << to_fine) - quarter_turn;
    }
    for (int& column : columns) column = std::clamp(column, 0, width);
  }

  std::array<Fixed, 8192> sines{};
  std::array<Angle, steepest + 1> arcs{};
  std::array<int, 4096> columns{};  ///< By fine angle, from the viewer's right to the left.
  std::array<Angle, width + 1> column_angles{};
};

const ViewCounter::Tables& ViewCounter::tables() {
  static const Tables all;
  return all;
}

RenderedSectors::RenderedSectors(std::span<const play::SectorState> states) {
  std::map<std::pair<std::string, int>, std::uint32_t> looks;
  std::map<std::pair<std::uint32_t, Fixed>, std::uint32_t> kinds;
  const auto add = [&](std::string_view flat, int light, Fixed at) {
    const std::uint32_t look =
        looks.try_emplace({to_upper(flat), light}, size32(looks)).first->second;
    // All of the sky is one plane.
    const std::pair key = same_name(flat, "F_SKY1") ? std::pair(no_index, 0) : std::pair(look, at);
    return std::pair(look, kinds.try_emplace(key, size32(kinds)).first->second);
  };
  sectors.reserve(states.size());
  for (const play::SectorState& state : states) {
    Sector sector{wrapped(std::llround(state.floor * one_unit)),
                  wrapped(std::llround(state.ceiling * one_unit))};
    std::tie(sector.floor_look, sector.floor_kind) =
        add(state.floor_flat, state.light, sector.floor);
    std::tie(sector.ceiling_look, sector.ceiling_kind) =
        add(state.ceiling_flat, state.light, sector.ceiling);
    sector.has_sky = same_name(state.ceiling_flat, "F_SKY1");
    sectors.push_back(sector);
  }
}

ViewCounter::ViewCounter(const doom::Level& level, const doom::Nodes& tree)
    : tables_(tables()),
      root_(tree.root()),
      owners_(sectors_of_subsectors(level, tree)),
      first_planes_(2 * level.sectors.size(), no_index) {
  const auto vertex = [](geometry::Point point) {
    return Vertex{wrapped(point.x), wrapped(point.y)};
  };
  // The engine takes the first texture of the game's list for none.
  const auto is_drawn = [](std::string_view name) {
    return !name.starts_with('-') && !same_name(name, "AASHITTY") && !same_name(name, "AASTINKY");
  };
  for (const doom::Nodes::Node& node : tree.nodes)
    nodes_.push_back({vertex(node.at), vertex(node.direction), node.children, node.bounds});
  std::vector<Seg> segs;
  for (std::size_t i = 0; i < tree.subsectors.size(); ++i) {
    segs.clear();
    for (const doom::Nodes::Seg& seg : tree.subsectors[i]) {
      if (sector_of(level, seg) == no_index) continue;
      const doom::Linedef& line = level.linedefs[seg.linedef];
      const doom::Sidedef& side = level.sidedefs[seg.on_back ? line.back : line.front];
      const bool is_flagged = (line.flags & doom::Linedef::two_sided) != 0;
      segs.push_back({vertex(tree.vertices[seg.from]), vertex(tree.vertices[seg.to]),
                      (Angle{seg.angle} << 16) + quarter_turn,
                      is_flagged ? level.sector_of(seg.on_back ? line.front : line.back) : no_index,
                      is_drawn(side.upper), is_drawn(side.lower), is_drawn(side.middle)});
    }
    subsectors_.push_back(segs);
  }
}

Angle ViewCounter::angle_to(Vertex point) const {
  const Fixed x = minus(point.x, at_.x);
  const Fixed y = minus(point.y, at_.y);
  if (x == 0 && y == 0) return 0;
  const bool is_steep = magnitude(x) <= magnitude(y);
  const std::uint32_t run = is_steep ? magnitude(y) : magnitude(x);
  const std::uint32_t rise = is_steep ? magnitude(x) : magnitude(y);
  const Angle arc =
      tables_.arcs[run < 512 ? steepest : std::min(steepest, (rise << 3) / (run >> 8))];
  if (x >= 0 && y >= 0) return is_steep ? quarter_turn - 1 - arc : arc;
  if (x >= 0) return is_steep ? 3 * quarter_turn + arc : 0 - arc;
  if (y >= 0) return is_steep ? quarter_turn + arc : half_turn - 1 - arc;
  return is_steep ? 3 * quarter_turn - 1 - arc : half_turn + arc;
}

Fixed ViewCounter::distance_to(Vertex point) const {
  const std::uint32_t x = magnitude(minus(point.x, at_.x));
  const std::uint32_t y = magnitude(minus(point.y, at_.y));
  const Fixed run = wrapped(std::max(x, y));
  const Fixed slope = run == 0 ? 0 : over(wrapped(std::min(x, y)), run);
  const Angle arc = tables_.arcs[std::min(steepest, magnitude(slope) >> 5)];
  return over(run, tables_.sines[(arc + quarter_turn) >> to_fine]);
}

/// The columns between two directions that are less than half a turn apart.
ViewCounter::Columns ViewCounter::project(Angle left, Angle right) const {
  const Angle edge = tables_.column_angles[0];
  const Angle span = left - right;
  left -= angle_;
  right -= angle_;
  if (left + edge > 2 * edge) {
    if (left - edge >= span) return {};
    left = edge;
  }
  if (edge - right > 2 * edge) {
    if (0 - edge - right >= span) return {};
    right = 0 - edge;
  }
  return {tables_.columns[(left + quarter_turn) >> to_fine],
          tables_.columns[(right + quarter_turn) >> to_fine]};
}

int ViewCounter::side_of(const Node& node) const {
  const auto [dx, dy] = node.direction;
  if (dx == 0) return static_cast<int>(at_.x <= node.at.x ? dy > 0 : dy < 0);
  if (dy == 0) return static_cast<int>(at_.y <= node.at.y ? dx < 0 : dx > 0);
  const Fixed x = minus(at_.x, node.at.x);
  const Fixed y = minus(at_.y, node.at.y);
  if ((dx ^ dy ^ x ^ y) < 0) return static_cast<int>((dy ^ x) < 0);
  return static_cast<int>(times(y, dx >> 16) >= times(dy >> 16, x));
}

/// The first of these columns that is, or is not, behind a solid wall; else their end.
int ViewCounter::next_column(bool is_solid, Columns columns) const {
  if (columns.first >= columns.end) return columns.end;
  const void* const found = std::memchr(&is_solid_[columns.first], is_solid ? 1 : 0,
                                        static_cast<std::size_t>(columns.end - columns.first));
  return found == nullptr ? columns.end
                          : static_cast<int>(static_cast<const char*>(found) - is_solid_.data());
}

bool ViewCounter::may_show(const doom::Nodes::Bounds& box) const {
  const Fixed west = box.west * one_unit;
  const Fixed east = box.east * one_unit;
  const Fixed south = box.south * one_unit;
  const Fixed north = box.north * one_unit;
  const int across = at_.x <= west ? -1 : at_.x < east ? 0 : 1;
  const int up = at_.y >= north ? 1 : at_.y > south ? 0 : -1;
  if (across == 0 && up == 0) return true;
  // The corners at the two ends of its outline.
  const Fixed near_x = across < 0 ? west : east;
  const Fixed near_y = up < 0 ? south : north;
  const Angle left = angle_to({up == 0  ? near_x
                               : up > 0 ? east
                                        : west,
                               across == 0  ? near_y
                               : across < 0 ? north
                                            : south});
  const Angle right = angle_to({up == 0  ? near_x
                                : up > 0 ? west
                                         : east,
                                across == 0  ? near_y
                                : across < 0 ? south
                                             : north});
  if (left - right >= half_turn) return true;
  const Columns columns = project(left, right);
  return next_column(false, columns) != columns.end;
}

std::uint32_t ViewCounter::find_plane(std::uint32_t kind) {
  if (first_planes_[kind] == no_index) {
    first_planes_[kind] = size32(planes_);
    kinds_seen_.push_back(kind);
    planes_.emplace_back();
  }
  return first_planes_[kind];
}

std::uint32_t ViewCounter::widen_plane(std::uint32_t index, Columns columns) {
  Plane& plane = planes_[index];
  const int first = std::max(columns.first, plane.first);
  const int last = std::min(columns.end - 1, plane.last);
  if (first <= last && std::memchr(&plane.is_used[first], 1,
                                   static_cast<std::size_t>(last - first) + 1) != nullptr) {
    planes_.push_back({columns.first, columns.end - 1});
    return size32(planes_) - 1;
  }
  plane.first = std::min(plane.first, columns.first);
  plane.last = std::max(plane.last, columns.end - 1);
  return index;
}

void ViewCounter::add_wall(const Seg& seg, Angle start_angle, Columns columns, bool is_solid) {
  if (++drawsegs_ > max_drawsegs) return;
  const RenderedSectors::Sector& front = *front_;
  const RenderedSectors::Sector& back = seg.back == no_index ? front : state_->sectors[seg.back];
  // The sky comes down to the lower of two sky ceilings.
  const Fixed ceiling = front.has_sky && back.has_sky ? back.ceiling : front.ceiling;
  const bool marks_floor = front.floor < eye_ && (is_solid || back.floor != front.floor ||
                                                  back.floor_look != front.floor_look);
  const bool marks_ceiling =
      (front.ceiling > eye_ || front.has_sky) &&
      (is_solid || back.ceiling != ceiling || back.ceiling_look != front.ceiling_look);
  const bool has_upper = seg.has_upper && back.ceiling < ceiling;
  const bool has_lower = seg.has_lower && back.floor > front.floor;
  if (marks_ceiling) ceiling_plane_ = widen_plane(ceiling_plane_, columns);
  if (marks_floor) floor_plane_ = widen_plane(floor_plane_, columns);

  const Angle slant = std::min(quarter_turn, magnitude(wrapped(seg.normal - start_angle)));
  const Fixed distance =
      times(distance_to(seg.from), tables_.sines[(quarter_turn - slant) >> to_fine]);
  const auto scale_at = [&](int column) {
    const Angle turn = quarter_turn + tables_.column_angles[column];
    const Fixed size =
        times(width / 2 * one_unit, tables_.sines[(turn + angle_ - seg.normal) >> to_fine]);
    const Fixed depth = times(distance, tables_.sines[turn >> to_fine]);
    return depth > size >> 16 ? std::clamp(over(size, depth), 256, 64 * one_unit) : 64 * one_unit;
  };
  const Fixed scale = scale_at(columns.first);
  const int steps = columns.end - 1 - columns.first;
  const Fixed scale_step = steps == 0 ? 0 : (scale_at(columns.end - 1) - scale) / steps;
  const auto row_at = [](int row) { return static_cast<std::int16_t>(row); };

  WallEdge top(minus(ceiling, eye_), scale, scale_step);
  WallEdge bottom(minus(front.floor, eye_), scale, scale_step);
  WallEdge lintel(minus(back.ceiling, eye_), scale, scale_step);
  WallEdge sill(minus(back.floor, eye_), scale, scale_step);
  bool* const ceiling_marks = marks_ceiling ? planes_[ceiling_plane_].is_used.data() : nullptr;
  bool* const floor_marks = marks_floor ? planes_[floor_plane_].is_used.data() : nullptr;
  for (int x = columns.first; x < columns.end; ++x) {
    int above = above_[x];
    int below = below_[x];
    const int first_row = std::max(top.rounded_up(), above + 1);
    const int last_row = std::min(bottom.rounded_down(), below - 1);
    if (marks_ceiling && above + 1 < std::min(first_row, below)) ceiling_marks[x] = true;
    if (marks_floor && std::max(last_row, above) + 1 < below) floor_marks[x] = true;
    top.advance();
    bottom.advance();
    if (is_solid) continue;
    if (has_upper) {
      above = std::max(std::min(lintel.rounded_down(), below - 1), first_row - 1);
      lintel.advance();
    } else if (marks_ceiling) {
      above = first_row - 1;
    }
    above_[x] = row_at(above);
    if (has_lower) {
      below = std::min(std::max(sill.rounded_up(), above_[x] + 1), last_row + 1);
      sill.advance();
    } else if (marks_floor) {
      below = last_row + 1;
    }
    below_[x] = row_at(below);
  }
}

void ViewCounter::add_seg(const Seg& seg) {
  const Angle left = angle_to(seg.from);
  const Angle right = angle_to(seg.to);
  if (left - right >= half_turn) return;
  const Columns columns = project(left, right);
  bool is_solid = true;
  if (seg.back != no_index) {
    const RenderedSectors::Sector& back = state_->sectors[seg.back];
    is_solid = back.ceiling <= front_->floor || back.floor >= front_->ceiling;
    if (!is_solid && !seg.has_middle && back.floor == front_->floor &&
        back.ceiling == front_->ceiling && back.floor_look == front_->floor_look &&
        back.ceiling_look == front_->ceiling_look)
      return;
  }
  for (int first = next_column(false, columns); first < columns.end;) {
    const int end = next_column(true, {first, columns.end});
    add_wall(seg, left, {first, end}, is_solid);
    if (is_solid) std::fill(is_solid_.begin() + first, is_solid_.begin() + end, 1);
    first = next_column(false, {end, columns.end});
  }
}

void ViewCounter::add_subsector(std::uint32_t subsector) {
  if (owners_[subsector] == no_index) return;
  front_ = &state_->sectors[owners_[subsector]];
  if (front_->floor < eye_) floor_plane_ = find_plane(front_->floor_kind);
  if (front_->ceiling > eye_ || front_->has_sky) ceiling_plane_ = find_plane(front_->ceiling_kind);
  work_ += std::ssize(subsectors_[subsector]);
  for (const Seg& seg : subsectors_[subsector]) add_seg(seg);
}

ViewCounts ViewCounter::count(const RenderedSectors& state, const View& view) {
  state_ = &state;
  at_ = {wrapped(view.at.x), wrapped(view.at.y)};
  eye_ = view.eye;
  angle_ = view.angle;
  drawsegs_ = 0;
  planes_.clear();
  for (const std::uint32_t kind : kinds_seen_) first_planes_[kind] = no_index;
  kinds_seen_.clear();
  is_solid_.fill(0);
  above_.fill(-1);
  below_.fill(height);

  for (std::uint32_t child = root_; child != no_index;) {
    for (; child < doom::Nodes::leaf; ++work_) {
      const int side = side_of(nodes_[child]);
      far_sides_.emplace_back(child, 1 - side);
      child = nodes_[child].children[side];
    }
    add_subsector(child - doom::Nodes::leaf);
    for (child = no_index; child == no_index && !far_sides_.empty(); far_sides_.pop_back()) {
      const auto [node, side] = far_sides_.back();
      if (may_show(nodes_[node].bounds[side])) child = nodes_[node].children[side];
    }
  }
  return {static_cast<int>(planes_.size()), drawsegs_};
}

}  // namespace sectorkit::check
