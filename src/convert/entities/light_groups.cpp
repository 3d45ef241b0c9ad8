// A sector's light is even, and ends at its border. No lamp is like that, but the compilers' least
// light is, and they take one for each group of brushes. The top of a slab is in one sector and its
// sides are seen from others. Where those differ, a thin rim keeps the top's light, and the body
// under it is cut along diagonals until its sides agree.

#include "convert/entities/light_groups.hpp"

#include <algorithm>
#include <map>

#include "convert/brushes/number_text.hpp"
#include "world/shapes.hpp"

namespace sectorkit::convert {
namespace {

/// Lights that differ by less than this share pass for one.
constexpr double light_tolerance = 0.2;
/// In the world's units. Lower steps take the light of their tops.
constexpr double least_lit_step = 20;
/// The least gain, in length times light, for which a body is cut.
constexpr double least_gain = 6;
/// What a top or a bottom counts for, beside the lengths of sides.
constexpr double cap_weight = 64;

bool is_upright(const BrushFace& face) { return face.points[0].xy() == face.points[1].xy(); }

double height_over(const BrushFace& cap, Vec3 place) {
  const auto& [a, b, c] = cap.points;
  const Vec3 normal = cross(a - b, c - b);
  return b.z - dot(normal.xy(), (place - b).xy()) / normal.z;
}

/// A weighted mean of lights.
class LightMean {
 public:
  void add(double light, double weight) {
    weight_ += weight;
    sum_ += light * weight;
    squares_ += light * light * weight;
  }
  [[nodiscard]] bool is_empty() const { return weight_ == 0; }
  [[nodiscard]] double value() const { return sum_ / weight_; }
  /// The standard deviation, times the weight.
  [[nodiscard]] double error() const {
    return std::sqrt(std::max(0.0, squares_ * weight_ - sum_ * sum_));
  }

 private:
  double weight_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

class LightGrouper {
 public:
  explicit LightGrouper(const Shell& shell)
      : texinfos_(shell.texinfos),
        rim_(1 / shell.options.vertical_scale),
        least_height_(least_lit_step + shell.options.wall_thickness * rim_) {}

  /// By least light. Brushes that show nothing have 0.
  std::map<int, std::vector<Brush>> sort(std::vector<Brush> brushes) && {
    for (Brush& brush : brushes) {
      if (!cut_rim(brush)) put(std::move(brush));
    }
    return std::move(groups_);
  }

  [[nodiscard]] int least_light_of(std::span<const Brush> brushes) const {
    LightMean mean;
    for (const Brush& brush : brushes) add_faces(mean, brush.faces);
    return least_light_of(mean);
  }

 private:
  /// In steps that the eye cannot tell apart, of which each makes a group.
  static int least_light_of(const LightMean& mean) {
    constexpr double step = 4;
    return mean.is_empty() ? 0
                           : static_cast<int>(std::clamp(
                                 std::round(mean.value() * full_lamp / step) * step, step, 255.0));
  }

  [[nodiscard]] bool is_lit(const BrushFace& face) const {
    return face.texinfo != no_index && texinfos_[face.texinfo].look != world::Look::sky;
  }

  [[nodiscard]] double light_of(const BrushFace& face) const {
    return texinfos_[face.texinfo].light - texinfos_[face.texinfo].dimming;
  }

  void add_faces(LightMean& mean, std::span<const BrushFace> faces) const {
    for (const BrushFace& face : faces) {
      if (is_lit(face))
        mean.add(light_of(face),
                 is_upright(face) ? length(face.points[2] - face.points[1]) : cap_weight);
    }
  }

  void put(Brush brush) {
    // A floor is of many pieces, which must not differ.
    const BrushFace& first = brush.faces[0];
    LightMean mean;
    add_faces(
        mean,
        std::span(brush.faces).first(is_lit(first) && !is_upright(first) ? 1 : brush.faces.size()));
    groups_[least_light_of(mean)].push_back(std::move(brush));
  }

  /// For a prism as the shell makes it: a cap, sides in order, and a lid that nobody sees.
  bool cut_rim(Brush& brush) {
    if (brush.contents != Contents::structural || brush.top - brush.bottom < least_height_)
      return false;
    const BrushFace cap = brush.faces.front();
    const BrushFace lid = brush.faces.back();
    const auto sides = std::span(brush.faces).subspan(1, brush.faces.size() - 2);
    if (is_upright(cap) || is_upright(lid) || is_lit(lid) ||
        !std::ranges::all_of(sides, is_upright))
      return false;
    if (!is_lit(cap)) return cut_body(brush);
    const auto differs = [&](const BrushFace& side) {
      return is_lit(side) && std::abs(light_of(side) - light_of(cap)) >
                                 light_tolerance * std::max(light_of(side), light_of(cap));
    };
    if (std::ranges::none_of(sides, differs)) return false;
    const auto thickness = [&](const BrushFace& side) {
      return height_over(cap, side.points[1]) - height_over(lid, side.points[1]);
    };
    const double inwards = thickness(sides[0]) > 0 ? -rim_ : rim_;
    if (std::ranges::any_of(sides,
                            [&](const BrushFace& side) { return thickness(side) / -inwards < 2; }))
      return false;

    Brush body = brush;
    body.faces.front().texinfo = no_index;
    for (Vec3& point : body.faces.front().points) point.z += inwards;
    brush.faces.back() = body.faces.front();
    std::ranges::reverse(brush.faces.back().points);
    put(std::move(brush));
    if (!cut_body(body)) put(std::move(body));
    return true;
  }

  /// Only corners at whole numbers are cut through, since others are rounded.
  bool cut_body(const Brush& body) {
    const auto sides = std::span(body.faces).subspan(1, body.faces.size() - 2);
    const std::size_t count = sides.size();
    LightMean whole;
    add_faces(whole, sides);
    constexpr std::size_t most_sides = 32;
    if (count < 4 || count > most_sides || whole.error() < least_gain) return false;
    const auto is_corner = [&](std::size_t i) {
      const Vec3 at = sides[i].points[1];
      return at == sides[(i + count - 1) % count].points[2] && at.x == std::round(at.x) &&
             at.y == std::round(at.y);
    };
    double least_error = std::min(whole.error() - least_gain, whole.error() / 2);
    std::size_t first = 0;
    std::size_t last = 0;
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t j = i + 2; j < count && j - i + 2 <= count; ++j) {
        if (!is_corner(i) || !is_corner(j)) continue;
        LightMean inner;
        LightMean outer;
        add_faces(inner, sides.subspan(i, j - i));
        add_faces(outer, sides.first(i));
        add_faces(outer, sides.subspan(j));
        if (inner.error() + outer.error() >= least_error) continue;
        least_error = inner.error() + outer.error();
        first = i;
        last = j;
      }
    }
    if (last == 0) return false;
    for (const auto& [from, to] : {std::pair(first, last), std::pair(last, first + count)}) {
      Brush part{{body.faces.front()}, body.contents, body.mover, body.bottom, body.top};
      for (std::size_t i = from; i < to; ++i) part.faces.push_back(sides[i % count]);
      part.faces.push_back(
          {world::upright_face(sides[to % count].points[1], sides[from].points[1], {}).points});
      part.faces.push_back(body.faces.back());
      if (!cut_body(part)) put(std::move(part));
    }
    return true;
  }

  const TexInfos& texinfos_;
  double rim_;
  double least_height_;
  std::map<int, std::vector<Brush>> groups_;
};

void set_least_light(Entity& entity, int light) {
  if (light > 0) entity.properties.emplace_back("_minlight", number_text(light));
}

}  // namespace

void group_by_light(EntityList& list, const Shell& shell) {
  std::vector<Entity> more;
  for (Entity& entity : list.entities) {
    if (entity.brushes.empty()) continue;
    const bool is_world = &entity == list.entities.data();
    if (!is_world && !entity.properties[0].second.starts_with("func_detail")) {
      set_least_light(entity, LightGrouper(shell).least_light_of(entity.brushes));
      continue;
    }
    const world::Properties keys =
        is_world ? world::Properties{{"classname", "func_group"}} : entity.properties;
    auto groups = LightGrouper(shell).sort(std::exchange(entity.brushes, {}));
    // The world's least light counts for all, so it keeps the darkest brushes.
    bool is_lit = false;
    for (auto& [light, brushes] : groups) {
      Entity& holder = is_lit ? more.emplace_back(Entity{keys}) : entity;
      std::ranges::move(brushes, std::back_inserter(holder.brushes));
      set_least_light(holder, light);
      is_lit = light > 0;
    }
  }
  std::ranges::move(more, std::back_inserter(list.entities));
}

}  // namespace sectorkit::convert
