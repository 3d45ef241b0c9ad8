#include "support/brush_map.hpp"

#include <algorithm>
#include <charconv>
#include <iomanip>
#include <numbers>
#include <random>
#include <set>
#include <sstream>
#include <stdexcept>

namespace sectorkit::test {
namespace {

using Brush = BrushMap::Brush;
using Face = BrushMap::Face;

constexpr double tolerance = 1e-4;

Vec3 lowest(Vec3 a, Vec3 b) { return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)}; }
Vec3 highest(Vec3 a, Vec3 b) { return -lowest(-a, -b); }

/// The words of a line. A stream would take ten times as long.
class Words {
 public:
  explicit Words(std::string_view line) : rest_(line) {}

  std::string_view next() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
    const std::string_view word = rest_.substr(0, rest_.find(' '));
    rest_.remove_prefix(word.size());
    return word;
  }
  [[nodiscard]] std::string_view peek() const { return Words(*this).next(); }
  double number() {
    const std::string_view word = next();
    double value = 0;
    if (word.empty() || std::from_chars(word.data(), word.data() + word.size(), value).ptr !=
                            word.data() + word.size())
      throw std::runtime_error("not a number: " + std::string(word));
    return value;
  }
  Vec3 triple() { return {number(), number(), number()}; }
  void expect(std::string_view wanted) {
    const std::string_view word = next();
    if (word != wanted) throw std::runtime_error("unexpected word: " + std::string(word));
  }

 private:
  std::string_view rest_;
};

void read_projection(Words& words, Face& face) {
  face.shifts = {words.number(), words.number()};
  const double degrees = words.number();
  const double cos = std::cos(degrees * std::numbers::pi / 180);
  const double sin = std::sin(degrees * std::numbers::pi / 180);
  const Vec3 n = highest(face.normal, -face.normal);
  const bool is_flat = n.z >= n.x && n.z >= n.y;
  const Vec3 a = is_flat || n.y > n.x ? Vec3{1, 0, 0} : Vec3{0, 1, 0};
  const Vec3 b = is_flat ? Vec3{0, 1, 0} : Vec3{0, 0, 1};
  face.axes = {a * cos + b * sin, a * sin - b * cos};
}

Face read_face(const std::string& line) {
  Words words(line);
  std::array<Vec3, 3> points;
  for (Vec3& point : points) {
    words.expect("(");
    point = words.triple();
    words.expect(")");
  }
  Face face{normalized(cross(points[0] - points[1], points[2] - points[1]))};
  face.distance = dot(face.normal, points[1]);
  face.texture = words.next();
  if (words.peek() == "[") {
    for (std::size_t i = 0; i < 2; ++i) {
      words.expect("[");
      face.axes[i] = words.triple();
      face.shifts[i] = words.number();
      words.expect("]");
    }
    words.expect("0");
  } else {
    read_projection(words, face);
  }
  for (Vec3& axis : face.axes) {
    const double scale = words.number();
    if (scale == 0) throw std::runtime_error("bad face: " + line);
    axis = axis * (1 / scale);
  }
  if (!words.peek().empty()) face.contents = static_cast<std::uint32_t>(words.number());
  return face;
}

void find_corners(Brush& brush) {
  const std::vector<Face>& faces = brush.faces;
  for (auto a = faces.begin(); a != faces.end(); ++a) {
    for (auto b = a + 1; b != faces.end(); ++b) {
      for (auto c = b + 1; c != faces.end(); ++c) {
        const double volume = dot(a->normal, cross(b->normal, c->normal));
        if (std::abs(volume) < 1e-9) continue;
        const Vec3 corner =
            (cross(b->normal, c->normal) * a->distance + cross(c->normal, a->normal) * b->distance +
             cross(a->normal, b->normal) * c->distance) *
            (1 / volume);
        if (!brush.holds(corner)) continue;
        brush.low = brush.corners.empty() ? corner : lowest(brush.low, corner);
        brush.high = brush.corners.empty() ? corner : highest(brush.high, corner);
        brush.corners.push_back(corner);
      }
    }
  }
}

std::string fault_of(const Brush& brush) {
  if (brush.faces.size() < 4) return "has too few faces";
  for (const Face& face : brush.faces) {
    const auto touching = std::ranges::count_if(
        brush.corners, [&](Vec3 corner) { return face.height_of(corner) > -tolerance; });
    if (touching < 3) return "has a face that does not touch it";
    if (touching == std::ssize(brush.corners)) return "has no volume";
    for (const Face* other = brush.faces.data(); other != &face; ++other) {
      if (length(other->normal - face.normal) < 1e-6) return "has two faces in one plane";
    }
  }
  return "";
}

bool seals(const Brush& brush) {
  const Face& first = brush.faces[0];
  return first.contents == 0 && !first.texture.ends_with("clip") && !first.texture.starts_with('*');
}

}  // namespace

bool Brush::holds(Vec3 place) const {
  return std::ranges::all_of(
      faces, [&](const Face& face) { return face.height_of(place) < tolerance / 10; });
}

Vec3 BrushMap::Entity::origin() const {
  Vec3 place;
  std::istringstream(keys.at("origin")) >> place.x >> place.y >> place.z;
  return place;
}

BrushMap::BrushMap(std::string_view text) {
  std::istringstream lines{std::string(text)};
  int depth = 0;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("//")) continue;
    if (line == "{" && depth < 2) {
      if (++depth == 1) entities_.emplace_back();
      if (depth == 2) entities_.back().brushes.emplace_back();
    } else if (line == "}" && depth > 0) {
      if (--depth == 1) find_corners(entities_.back().brushes.back());
    } else if (depth == 2) {
      entities_.back().brushes.back().faces.push_back(read_face(line));
    } else if (depth == 1 && std::ranges::count(line, '"') == 4) {
      std::istringstream words(line);
      std::string key;
      words >> std::quoted(key);
      words >> std::quoted(entities_.back().keys[key]);
    } else {
      throw std::runtime_error("unexpected line: " + line);
    }
  }
  if (depth != 0 || entities_.empty()) throw std::runtime_error("the map ends early");
  for (Entity& entity : entities_) {
    const auto light = entity.keys.find("_minlight");
    for (Brush& brush : entity.brushes)
      brush.least_light = light == entity.keys.end() ? 0 : std::stoi(light->second);
  }
  // A group is only the editor's way to hold some of the world's brushes.
  const auto is_group = [](const Entity& entity) {
    return entity.keys.at("classname") == "func_group";
  };
  for (const Entity& entity : entities_) {
    if (is_group(entity))
      std::ranges::copy(entity.brushes, std::back_inserter(entities_[0].brushes));
  }
  std::erase_if(entities_, is_group);
  for (const Brush& brush : entities_[0].brushes) {
    if (!seals(brush)) continue;
    low_ = cells_.empty() ? brush.low : lowest(low_, brush.low);
    high_ = cells_.empty() ? brush.high : highest(high_, brush.high);
    for (int x = cell_of(brush.low)[0]; x <= cell_of(brush.high)[0]; ++x) {
      for (int y = cell_of(brush.low)[1]; y <= cell_of(brush.high)[1]; ++y)
        cells_[{x, y}].push_back(&brush);
    }
  }
}

std::vector<const BrushMap::Entity*> BrushMap::of_class(const std::string& name) const {
  std::vector<const Entity*> found;
  for (const Entity& entity : entities_) {
    if (entity.keys.at("classname") == name) found.push_back(&entity);
  }
  return found;
}

std::string BrushMap::first_fault() const {
  for (const Entity& entity : entities_) {
    for (const Brush& brush : entity.brushes) {
      if (const std::string fault = fault_of(brush); !fault.empty()) {
        return (std::ostringstream()
                << "the brush at " << brush.low.x << ", " << brush.low.y << ' ' << fault)
            .str();
      }
    }
  }
  return "";
}

std::array<int, 2> BrushMap::cell_of(Vec3 place) {
  return {static_cast<int>(std::floor(place.x / cell_size)),
          static_cast<int>(std::floor(place.y / cell_size))};
}

bool BrushMap::is_outside(Vec3 place) const {
  return lowest(place, low_) != low_ || highest(place, high_) != high_;
}

bool BrushMap::is_solid(Vec3 place) const {
  const auto cell = cells_.find(cell_of(place));
  return cell != cells_.end() &&
         std::ranges::any_of(cell->second, [&](const Brush* brush) { return brush->holds(place); });
}

const Face* BrushMap::first_hit(Vec3 from, Vec3 to) const {
  const Face* nearest = nullptr;
  double least = 2;
  const auto try_brush = [&](const Brush& brush) {
    const Face* entered = brush.faces.data();
    double enter = 0;
    double leave = 1;
    for (const Face& face : brush.faces) {
      const double here = face.height_of(from) - tolerance;
      const double there = face.height_of(to) - tolerance;
      if (here > 0 && there > 0) return;
      if (here > 0 && here / (here - there) > enter) {
        enter = here / (here - there);
        entered = &face;
      }
      if (there > 0) leave = std::min(leave, here / (here - there));
    }
    if (enter <= leave && enter < least) {
      least = enter;
      nearest = entered;
    }
  };
  const std::array first = cell_of(lowest(from, to));
  const std::array last = cell_of(highest(from, to));
  for (int x = first[0]; x <= last[0]; ++x) {
    for (auto cell = cells_.lower_bound({x, first[1]}); cell != cells_.upper_bound({x, last[1]});
         ++cell) {
      for (const Brush* brush : cell->second) try_brush(*brush);
    }
  }
  return nearest;
}

bool BrushMap::leaks(double step) const {
  using Node = std::array<int, 3>;
  const auto place_of = [&](Node node) {
    return Vec3{node[0] + 0.313, node[1] + 0.417, node[2] + 0.271} * step;
  };
  std::mt19937 random(1);
  const auto ray_escapes = [&](Vec3 place) {
    std::normal_distribution<double> any;
    const Vec3 stride = normalized(Vec3{any(random), any(random), any(random)}) * cell_size;
    for (; !is_outside(place); place = place + stride) {
      if (first_hit(place, place + stride) != nullptr) return false;
    }
    return true;
  };
  std::set<Node> reached;
  std::vector<Node> pending;
  const auto go = [&](Vec3 from, Node node) {
    if (reached.contains(node) || first_hit(from, place_of(node)) != nullptr) return;
    reached.insert(node);
    pending.push_back(node);
  };
  for (const Entity& entity : entities_) {
    if (!entity.keys.contains("origin") || is_solid(entity.origin())) continue;
    if (ray_escapes(entity.origin())) return true;
    const Vec3 at = entity.origin() * (1 / step);
    go(entity.origin(), {static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y)),
                         static_cast<int>(std::floor(at.z))});
  }
  while (!pending.empty()) {
    const Node node = pending.back();
    pending.pop_back();
    if (ray_escapes(place_of(node))) return true;
    for (std::size_t way = 0; way < 6; ++way) {
      Node next = node;
      next[way / 2] += way % 2 == 0 ? 1 : -1;
      go(place_of(node), next);
    }
  }
  return false;
}

}  // namespace sectorkit::test
