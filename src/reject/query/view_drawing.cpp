#include "reject/query/view_drawing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "geometry/heading.hpp"
#include "geometry/vector.hpp"
#include "reject/build/level_plan.hpp"
#include "sight/scene/layout.hpp"

namespace sectorkit::reject {
namespace {

using geometry::Vec2;
using image::Colour;
using image::Drawing;

/// Where sectors share a face, the first of these wins.
enum Relation : std::uint8_t { chosen, mutual, only_seen, only_sees, hidden, none };

struct Key {
  Colour colour;
  std::string_view meaning;
};

// From Okabe and Ito's palette for the colour-blind.
constexpr std::array<Key, none> keys{{{{240, 228, 66, 255}, ""},
                                      {{0, 114, 178, 255}, "visible both ways"},
                                      {{86, 180, 233, 255}, "seen by it, but blind to it"},
                                      {{213, 94, 0, 255}, "seeing it, but unseen"},
                                      {{48, 51, 58, 255}, "hidden both ways"}}};
constexpr Colour paper{18, 19, 23, 255};
constexpr Colour ink{235, 235, 235, 255};
constexpr Colour faint_ink{120, 128, 140, 255};

constexpr int picture_width = 1200;
constexpr double border = 24;

/// The way from the map to the picture.
class Frame {
 public:
  explicit Frame(std::span<const geometry::Point> points) {
    if (points.empty()) return;
    const auto [west, east] = std::ranges::minmax(points, {}, &geometry::Point::x);
    const auto [south, north] = std::ranges::minmax(points, {}, &geometry::Point::y);
    corner_ = {west.x, north.y};
    const geometry::Vec3 size = in_space(geometry::Point{east.x, south.y} - corner_);
    scale_ = (picture_width - 2 * border) / std::max(size.x, -size.y);
    left_ = (picture_width - size.x * scale_) / 2;
    bottom_ = std::ceil(2 * border - size.y * scale_);
  }

  [[nodiscard]] double bottom() const { return bottom_; }
  [[nodiscard]] Vec2 operator()(geometry::Point point) const {
    const geometry::Vec3 offset = in_space(point - corner_) * scale_;
    return {left_ + offset.x, border - offset.y};
  }

 private:
  geometry::Point corner_;
  double scale_ = 1;
  double left_ = 0;
  double bottom_ = border;
};

void add_faces(Drawing& drawing, const sight::Layout& layout, const Frame& frame,
               std::span<const Relation> relations) {
  for (const Key& key : keys) drawing.fills.push_back({key.colour});
  std::vector<bool> is_traced(layout.faces.size());
  for (std::uint32_t first = 0; first < layout.faces.size(); ++first) {
    if (is_traced[first] || layout.label(first) == no_index ||
        layout.faces[first] == sight::Layout::outer_face) {
      continue;
    }
    Relation relation = none;
    for (const std::uint32_t sector : layout.areas[layout.label(first)]) {
      relation = std::min(relation, relations[sector]);
    }
    std::vector<Vec2>& loop = drawing.fills[relation].loops.emplace_back();
    for (std::uint32_t half = first; !is_traced[half]; half = layout.next[half]) {
      is_traced[half] = true;
      loop.push_back(frame(layout.from(half)));
    }
  }
}

void add_lines(Drawing& drawing, const sight::Plan& plan, const Frame& frame,
               std::uint32_t sector) {
  Drawing::Strokes openings{faint_ink, 0.5};
  Drawing::Strokes walls{ink, 1};
  Drawing::Strokes own{keys[chosen].colour, 2};
  for (const sight::Line& line : plan.lines) {
    const bool is_own = line.front == sector || line.back == sector;
    Drawing::Strokes& strokes = is_own ? own : line.back == no_index ? walls : openings;
    strokes.lines.push_back({frame(line.segment.from), frame(line.segment.to)});
  }

  // A ring leads the eye to a sector that is only a speck.
  constexpr double radius = 20;
  constexpr int sides = 32;
  if (!own.lines.empty()) {
    const Vec2 centre = own.lines[0][0];
    const auto on_ring = [&](int step) {
      const geometry::Vec3 out = geometry::heading(360.0 * step / sides);
      return Vec2{centre.x + radius * out.x, centre.y + radius * out.y};
    };
    if (std::ranges::all_of(own.lines, [&](const std::array<Vec2, 2>& line) {
          return std::hypot(line[0].x - centre.x, line[0].y - centre.y) < radius * 0.75;
        })) {
      for (int i = 0; i < sides; ++i) own.lines.push_back({on_ring(i), on_ring(i + 1)});
    }
  }
  drawing.strokes = {std::move(openings), std::move(walls), std::move(own)};
}

void add_legend(Drawing& drawing, double top, const std::string& title,
                std::span<const Relation> relations) {
  constexpr double swatch = 18;
  for (const Relation relation : {chosen, mutual, only_seen, only_sees, hidden}) {
    const auto count = std::ranges::count(relations, relation);
    if (count == 0) continue;
    const double right = border + swatch;
    drawing.fills[relation].loops.push_back(
        {{border, top}, {right, top}, {right, top + swatch}, {border, top + swatch}});
    drawing.labels.push_back(
        {ink,
         {right + 10, top},
         relation == chosen ? title : fmt::format("{}: {}", keys[relation].meaning, count)});
    top += Drawing::line_height;
  }
  drawing.height = static_cast<int>(top + border);
}

}  // namespace

Drawing draw_view(const doom::Level& level, const RejectTable& table, std::uint32_t sector) {
  std::vector<Relation> relations(level.sectors.size());
  for (std::uint32_t other = 0; other < relations.size(); ++other) {
    const bool is_seen = !table.hides(sector, other);
    const bool sees = !table.hides(other, sector);
    relations[other] = is_seen ? (sees ? mutual : only_seen) : (sees ? only_sees : hidden);
  }
  relations[sector] = chosen;

  std::vector<std::string> notices;
  const sight::Plan plan = plan_of(level, notices);
  const sight::Layout layout(plan);
  const Frame frame(layout.vertices);
  Drawing drawing{.width = picture_width, .background = paper};
  add_faces(drawing, layout, frame, relations);
  add_lines(drawing, plan, frame, sector);
  add_legend(drawing, frame.bottom(),
             fmt::format("{}, sector {}{}", level.source.name, sector,
                         table.hides(sector, sector) ? ", hidden from itself" : ""),
             relations);
  return drawing;
}

}  // namespace sectorkit::reject
