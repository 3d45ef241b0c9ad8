// The flats that 3D lines bound.

#include <algorithm>
#include <map>

#include "risen3d/loops.hpp"
#include "risen3d/stages.hpp"
#include "world/shapes.hpp"

namespace sectorkit::risen3d {
namespace {

using Heights = std::pair<double, double>;

constexpr int finest_scale = 8;
constexpr double scale_unit = 10'000;

FlatStyle read_style(const doom::Level& level, std::uint32_t linedef,
                     std::span<const doom::Sector> stored) {
  const doom::Linedef& line = level.linedefs[linedef];
  const doom::Sidedef& front = level.sidedefs[line.front];
  const doom::Sector& control = stored[front.sector];
  FlatStyle style{linedef, front.sector, control.floor, control.ceiling};
  if (line.back != no_index) {
    const doom::Sidedef& back = level.sidedefs[line.back];
    const auto scale = [](int offset) { return offset > 0 ? offset / scale_unit : 1; };
    style.scale = {scale(back.offset_x), scale(back.offset_y)};
    style.offset = {1.0 * front.offset_x, 1.0 * front.offset_y};
  } else if (control.light >= 1 && control.light <= finest_scale) {
    style.scale.fill(1.0 / control.light);
  }
  return style;
}

std::vector<std::vector<Vec3>> pieces_of(std::span<const Edge> edges, std::string_view where) {
  std::vector<geometry::Segment> segments;
  segments.reserve(edges.size());
  for (const Edge& edge : edges) segments.push_back(edge.segment);
  return world::convex_outlines(segments, where);
}

/// Finds the flats of one sector.
class FlatFinder {
 public:
  FlatFinder(Model& model, std::uint32_t sector, const FlatStyle& style)
      : model_(model), level_(*model.level), sector_(sector), style_(style) {}

  void find(std::span<const play::Border> borders) {
    // 3D lines that close by themselves come first, so that stacked loops stay apart.
    std::map<Heights, std::vector<Edge>> by_heights;
    std::vector<Edge> rest;
    const bool has_rim = std::ranges::any_of(borders, [&](const play::Border& border) {
      return border.other != sector_ && bounding(border.line) != nullptr;
    });
    for (const play::Border& border : borders) {
      const doom::Linedef& stored = level_.linedefs[border.line];
      const geometry::Segment ends = level_.segment_of(stored);
      if (ends.from == ends.to || has_light_entry(level_, stored)) continue;
      const Edge back{{ends.to, ends.from}, border.line};
      if (const Line* line = bounding(border.line)) {
        if (border.other != sector_ || !has_rim || line->type == LineType::flat_edge) {
          by_heights[heights_of(*line)].push_back(back);
        }
      } else if (border.other != sector_) {
        rest.push_back(border.is_front ? Edge{ends, border.line} : back);
      }
    }
    for (const auto& entry : by_heights) {
      for (Chain& chain : chains_of(entry.second)) {
        if (!chain.loose) {
          take(std::move(chain));
        } else if (std::ranges::any_of(chain.edges,
                                       [&](const Edge& edge) { return must_bound(edge); })) {
          rest.insert(rest.end(), chain.edges.begin(), chain.edges.end());
        }
      }
    }
    for (Chain& chain : chains_of(rest)) take(std::move(chain));
    finish();
  }

 private:
  struct Shape {
    const Line* model = nullptr;
    std::vector<Edge> edges;
  };

  [[nodiscard]] static Heights heights_of(const Line& line) {
    return {line.lower.bottom, line.flat_top()};
  }

  [[nodiscard]] const Line* bounding(std::uint32_t linedef) const {
    const Line* line = model_.line_of(linedef);
    return line != nullptr && line->back == sector_ && !line->is_ladder ? line : nullptr;
  }

  /// Other lines within the sector are supports, fences and the like.
  [[nodiscard]] bool must_bound(const Edge& edge) const {
    const Line* line = bounding(edge.linedef);
    return line->front != sector_ || line->type == LineType::flat_edge;
  }

  /// The 3D line whose heights most of a chain's length has; null if it has none.
  [[nodiscard]] const Line* spokesman(const Chain& chain) const {
    std::map<Heights, double> votes;
    const Line* best = nullptr;
    for (const Edge& edge : chain.edges) {
      const Line* line = bounding(edge.linedef);
      if (line == nullptr) continue;
      const double vote = votes[heights_of(*line)] += length(line->ends[1] - line->ends[0]);
      if (best == nullptr || vote > votes[heights_of(*best)]) best = line;
    }
    return best;
  }

  void take(Chain chain) {
    const Line* line = spokesman(chain);
    if (chain.loose) {
      if (line == nullptr) return;
      const std::uint32_t linedef =
          bounding(chain.loose->linedef) != nullptr ? chain.loose->linedef : line->linedef;
      model_.flat_faults.push_back(
          {FlatFault::Kind::open, linedef, in_space(chain.loose->segment.to)});
    } else if (chain.encloses) {
      if (line != nullptr) shapes_.push_back({line, std::move(chain.edges)});
    } else if (line != nullptr || model_.line_of(chain.edges[0].linedef) == nullptr) {
      // Another sector's structure that stands in this one cuts no hole in its flats.
      holes_.push_back({line, std::move(chain.edges)});
    }
  }

  void finish() {
    const std::size_t first = model_.flats.size();
    std::vector<geometry::Box2> boxes;
    for (const Shape& shape : shapes_) {
      model_.flats.push_back({sector_, shape.model->linedef, shape.model->lower.bottom,
                              shape.model->flat_top(), style_,
                              pieces_of(shape.edges, level_.source.where), shape.model->lift});
      std::vector<Vec3> corners;
      for (const Edge& edge : shape.edges) corners.push_back(in_space(edge.segment.from));
      boxes.push_back(geometry::Box2::around(corners));
    }
    const geometry::BoxGrid grid(std::move(boxes));
    std::vector<bool> has_hole(shapes_.size());
    for (const Shape& hole : holes_) {
      const Vec3 place = in_space(hole.edges[0].segment.from);
      bool is_cut = false;
      for (const std::uint32_t i : grid.meeting(geometry::Box2::around(place, 0))) {
        if (hole.model != nullptr && heights_of(*hole.model) != heights_of(*shapes_[i].model))
          continue;
        const auto holds = [&](Outline piece) { return clearance(piece, place) <= 0; };
        if (std::ranges::none_of(model_.flats[first + i].pieces, holds)) continue;
        shapes_[i].edges.insert(shapes_[i].edges.end(), hole.edges.begin(), hole.edges.end());
        has_hole[i] = is_cut = true;
      }
      if (!is_cut && hole.model != nullptr) {
        model_.flat_faults.push_back(
            {FlatFault::Kind::inward, hole.model->linedef, hole.model->centre()});
      }
    }
    for (std::size_t i = 0; i < shapes_.size(); ++i) {
      if (has_hole[i])
        model_.flats[first + i].pieces = pieces_of(shapes_[i].edges, level_.source.where);
      claim_lines(shapes_[i], static_cast<std::uint32_t>(first + i));
    }
  }

  void claim_lines(const Shape& shape, std::uint32_t flat) {
    for (const Edge& edge : shape.edges) {
      const Line* line = bounding(edge.linedef);
      if (line == nullptr) continue;
      model_.lines[line - model_.lines.data()].flat = flat;
      if (heights_of(*line) != heights_of(*shape.model)) {
        model_.flat_faults.push_back({FlatFault::Kind::uneven, line->linedef, line->centre()});
      }
    }
  }

  Model& model_;
  const doom::Level& level_;
  std::uint32_t sector_;
  FlatStyle style_;
  std::vector<Shape> shapes_;
  std::vector<Shape> holes_;
};

}  // namespace

void add_flats(Model& model, const play::Machinery& machinery,
               std::span<const doom::Sector> stored) {
  for (std::uint32_t sector = 0; sector < model.controls.size(); ++sector) {
    if (model.controls[sector] == no_index) continue;
    FlatFinder(model, sector, read_style(*model.level, model.controls[sector], stored))
        .find(machinery.borders(sector));
  }
  model.flat_stacks = Stacks(model.flats.size(), [&](std::size_t i) {
    const Flat& flat = model.flats[i];
    return flat.pieces.empty() ? model.line_of(flat.linedef)->corners() : flat.corners();
  });
}

}  // namespace sectorkit::risen3d
