#include "convert/hull_flood.hpp"

#include <algorithm>
#include <numbers>

namespace sectorkit::test {
namespace {

constexpr double hull_radius = 16;
constexpr double hull_height = 56;
constexpr double hull_step = 18;
/// An engine keeps a box this far from a plane.
constexpr double skin = 1.0 / 32;
constexpr double tile_size = 64;
constexpr double far_away = 1e9;

bool is_solid_class(const std::string& kind) {
  return kind == "worldspawn" || (kind.starts_with("func_") && !kind.ends_with("illusionary"));
}

bool is_shot(const QuakeGame::Entity& entity) {
  return entity.number("health") > 0 ||
         (entity.kind.starts_with("monster_") && !entity.text("target").empty());
}

bool is_touchable(const QuakeGame::Entity& entity) {
  if (entity.kind.starts_with("item_")) return !entity.text("target").empty();
  if (entity.kind == "trigger_teleport") return entity.text("targetname").empty();
  return !entity.source->brushes.empty() && !is_shot(entity) &&
         (entity.kind.starts_with("trigger_") || entity.kind == "func_button");
}

/// The heights at which the foot of an upright box is in a brush.
std::optional<std::array<double, 2>> heights_in(const BrushMap::Brush& brush, Vec3 place,
                                                double radius, double height) {
  if (place.x + radius <= brush.low.x || place.x - radius >= brush.high.x ||
      place.y + radius <= brush.low.y || place.y - radius >= brush.high.y) {
    return std::nullopt;
  }
  std::array heights{brush.low.z - height, brush.high.z};
  for (const BrushMap::Face& face : brush.faces) {
    const Vec3 n = face.normal;
    const double depth =
        face.distance + radius * (std::abs(n.x) + std::abs(n.y)) - n.x * place.x - n.y * place.y;
    if (n.z > 1e-9) {
      heights[1] = std::min(heights[1], depth / n.z);
    } else if (n.z < -1e-9) {
      heights[0] = std::max(heights[0], depth / n.z - height);
    } else if (depth <= 0) {
      return std::nullopt;
    }
  }
  return heights[0] < heights[1] ? std::optional(heights) : std::nullopt;
}

}  // namespace

HullFlood::HullFlood(const BrushMap& map, Settings settings)
    : game_(map), settings_(settings), is_touched_(game_.entities().size()) {
  Vec3 low{far_away, far_away};
  Vec3 high = -low;
  for (const QuakeGame::Entity& entity : game_.entities()) {
    if (entity.source->brushes.empty()) continue;
    low = {std::min(low.x, entity.low.x), std::min(low.y, entity.low.y)};
    high = {std::max(high.x, entity.high.x), std::max(high.y, entity.high.y)};
  }
  // Off the grid that walls are drawn on.
  corner_ = Vec3{std::floor(low.x / tile_size) - 2, std::floor(low.y / tile_size) - 2} * tile_size +
            Vec3{2.5, 2.5};
  const Vec3 size = high - corner_ + Vec3{2 * tile_size, 2 * tile_size};
  columns_ = static_cast<std::size_t>(size.x / settings.spacing);
  rows_ = static_cast<std::size_t>(size.y / settings.spacing);
  nodes_.resize(columns_ * rows_);
  tile_columns_ = static_cast<std::size_t>(size.x / tile_size) + 1;
  tiles_.resize(tile_columns_ * (static_cast<std::size_t>(size.y / tile_size) + 1));
  for (std::size_t i = 0; i < game_.entities().size(); ++i) add_to_tiles(i);
  arrive(map.of_class("info_player_start").at(0)->origin() - Vec3{0, 0, 24});
}

void HullFlood::add_to_tiles(std::size_t index) {
  const auto for_each_tile = [&](Vec3 low, Vec3 high, double margin, const auto& visit) {
    const std::size_t first = tile_at(low - Vec3{margin, margin});
    const std::size_t last = tile_at(high + Vec3{margin, margin});
    for (std::size_t row = first / tile_columns_; row <= last / tile_columns_; ++row) {
      for (std::size_t column = first % tile_columns_; column <= last % tile_columns_; ++column)
        visit(tiles_[row * tile_columns_ + column]);
    }
  };
  const QuakeGame::Entity& entity = game_.entities()[index];
  if (is_touchable(entity))
    for_each_tile(entity.low, entity.high, 64,
                  [&](Tile& tile) { tile.touchables.push_back(index); });
  if (!is_solid_class(entity.kind)) return;
  for (const BrushMap::Brush& brush : entity.source->brushes) {
    if (brush.faces[0].texture.starts_with('*')) continue;
    const Piece piece{&brush, index, brush.faces[0].texture == "clip"};
    for_each_tile(brush.low, brush.high, hull_radius + 1,
                  [&](Tile& tile) { tile.pieces.push_back(piece); });
  }
}

Vec3 HullFlood::place_of(std::size_t node) const {
  const std::size_t row = node / columns_;
  return corner_ +
         Vec3{static_cast<double>(node % columns_), static_cast<double>(row)} * settings_.spacing;
}

std::optional<std::size_t> HullFlood::node_at(Vec3 place) const {
  const Vec3 steps = (place - corner_) * (1 / settings_.spacing) + Vec3{0.5, 0.5};
  if (steps.x < 0 || steps.y < 0) return std::nullopt;
  const auto column = static_cast<std::size_t>(steps.x);
  const auto row = static_cast<std::size_t>(steps.y);
  return column < columns_ && row < rows_ ? std::optional(row * columns_ + column) : std::nullopt;
}

std::size_t HullFlood::tile_at(Vec3 place) const {
  const Vec3 steps = (place - corner_) * (1 / tile_size);
  return static_cast<std::size_t>(steps.y) * tile_columns_ + static_cast<std::size_t>(steps.x);
}

std::optional<double> HullFlood::floor_at(double x, double y) const {
  const std::optional<std::size_t> node = node_at({x, y});
  if (!node) return std::nullopt;
  const std::optional<Gap>& gap = nodes_[*node];
  return gap ? std::optional(gap->floor) : std::nullopt;
}

/// A door that swings fills only what it does at both of its ends. Clips stop no point.
void HullFlood::find_spans(Vec3 place, double radius, double height) {
  spans_.clear();
  for (const Piece& piece : tiles_[tile_at(place)].pieces) {
    const auto heights = heights_in(*piece.brush, place, radius, height);
    const QuakeGame::Entity& owner = game_.entities()[piece.entity];
    if (!heights || owner.is_gone || (piece.is_clip && height == 0)) continue;
    const double least = owner.swings ? std::min(owner.ends[0], owner.ends[1]) : owner.offset();
    const double most = owner.swings ? std::max(owner.ends[0], owner.ends[1]) : owner.offset();
    spans_.push_back({(*heights)[0] + most, (*heights)[1] + least, (*heights)[1] + most});
  }
  std::ranges::sort(spans_, {}, &Span::low);
}

/// The lowest that has room for feet between two heights.
std::optional<HullFlood::Gap> HullFlood::gap_at(Vec3 place, double lowest, double highest) {
  find_spans(place, hull_radius + skin, hull_height + 2 * skin);
  Gap gap{-far_away, 0, -far_away};
  for (const Span& span : spans_) {
    if (gap.floor > -far_away && span.low > std::max(gap.floor, lowest) && gap.floor <= highest)
      return Gap{gap.floor, span.low, std::min(gap.deck, span.low)};
    gap.floor = std::max(gap.floor, span.high);
    gap.deck = std::max(gap.deck, span.deck);
  }
  return std::nullopt;
}

std::optional<HullFlood::Gap> HullFlood::stride(const Gap& from, Vec3 to) {
  const double lifted = std::min(from.deck + hull_step + 1e-6, from.ceiling);
  const std::optional<Gap> gap = gap_at(to, from.floor, lifted);
  // A step is taken by rising as far as a step may be high, and going on from there.
  return gap && gap->floor > from.deck + skin && gap->ceiling < lifted ? std::nullopt : gap;
}

/// In strides of two units, which miss no step.
std::optional<HullFlood::Gap> HullFlood::walk(Gap gap, Vec3 from, Vec3 to) {
  const int count = static_cast<int>(length(to - from) / 2) + 1;
  for (int i = 1; i <= count; ++i) {
    const std::optional<Gap> next = stride(gap, from + (to - from) * (1.0 * i / count));
    if (!next) return std::nullopt;
    gap = *next;
  }
  return gap;
}

bool HullFlood::touches(const QuakeGame::Entity& entity, Vec3 place, const Gap& gap) {
  if (entity.kind == "func_button") {
    return std::ranges::any_of(entity.source->brushes, [&](const BrushMap::Brush& brush) {
      const auto heights = heights_in(brush, place, hull_radius + 1.1, hull_height);
      return heights && (*heights)[0] < gap.deck && (*heights)[1] > gap.floor + hull_step;
    });
  }
  // Of a trigger only its box counts. An item has a wide one, and rides on its floor.
  const bool is_item = entity.source->brushes.empty();
  const double reach = hull_radius + (is_item ? 31 : 2);
  if (place.x + reach <= entity.low.x || place.x - reach >= entity.high.x ||
      place.y + reach <= entity.low.y || place.y - reach >= entity.high.y) {
    return false;
  }
  if (!is_item) return gap.floor < entity.high.z && gap.deck + hull_height > entity.low.z;
  const std::optional<Gap> own = gap_at(entity.low, entity.low.z - 24, far_away);
  return own && gap.floor < own->deck + hull_height && gap.deck + hull_height > own->floor;
}

void HullFlood::arrive(Vec3 feet) {
  const std::optional<Gap> gap = gap_at(feet, feet.z, feet.z);
  if (!gap) return;
  const Vec3 place{feet.x, feet.y};
  for (const double x : {-1, 0, 1}) {
    for (const double y : {-1, 0, 1}) {
      const std::optional<std::size_t> node = node_at(place + Vec3{x, y} * settings_.spacing);
      if (!node) continue;
      if (const std::optional<Gap> there = walk(*gap, place, place_of(*node))) enter(*node, *there);
    }
  }
}

void HullFlood::enter(std::size_t node, const Gap& gap) {
  if (nodes_[node]) return;
  nodes_[node] = gap;
  open_.push_back(node);
  reached_.push_back(node);
}

/// Also what the player touches on the way to a wall. False if the player cannot stay.
bool HullFlood::touch_around(std::size_t node) {
  const Vec3 place = place_of(node);
  const Gap here = nodes_[node].value_or(Gap{});
  bool stays = true;
  for (const std::size_t index : tiles_[tile_at(place)].touchables) {
    const QuakeGame::Entity& entity = game_.entities()[index];
    bool is_touched = touches(entity, place, here);
    stays = stays && !(is_touched && entity.kind == "trigger_teleport");
    if (is_touched_[index]) continue;
    const Vec3 nearest{std::clamp(place.x, entity.low.x, entity.high.x),
                       std::clamp(place.y, entity.low.y, entity.high.y)};
    if (!is_touched && length(nearest - place) > 1.5 * (hull_radius + settings_.spacing)) continue;
    for (const Vec3 way : {Vec3{1, 0}, Vec3{-1, 0}, Vec3{0, 1}, Vec3{0, -1}}) {
      std::optional<Gap> gap = here;
      for (int distance = 1; distance <= settings_.spacing && gap && !is_touched; ++distance) {
        gap = stride(*gap, place + way * distance);
        is_touched = gap && touches(entity, place + way * distance, *gap);
      }
    }
    if (!is_touched) continue;
    is_touched_[index] = true;
    touched_.push_back(index);
    if (entity.kind == "trigger_changelevel") exit_ = entity.text("map");
  }
  return stays;
}

void HullFlood::spread() {
  for (; !open_.empty() && !exit_; open_.pop_front()) {
    const std::size_t node = open_.front();
    const std::optional<Gap> here = nodes_[node];
    if (!here || !touch_around(node)) continue;
    bool is_ledge = false;
    for (const std::size_t next : {node + 1, node - 1, node + columns_, node - columns_}) {
      std::optional<Gap> there = nodes_.at(next);
      if (!there) {
        there = gap_at(place_of(next), here->floor, here->ceiling);
        if (there && (there->floor != here->floor || there->ceiling != here->ceiling))
          there = walk(*here, place_of(node), place_of(next));
        if (there) enter(next, *there);
      }
      is_ledge |= there && there->floor < here->deck - hull_step;
    }
    if (is_ledge) ledges_.push_back(node);
  }
}

/// Whoever was near a door that moved is carried by it, and may now go further.
void HullFlood::renew(const QuakeGame::Entity& door) {
  const Vec3 margin = Vec3{1, 1} * (hull_radius + 2 * settings_.spacing);
  const std::size_t first = node_at(door.low - margin).value_or(0);
  const std::size_t last = node_at(door.high + margin).value_or(0);
  for (std::size_t row = first / columns_; row <= last / columns_; ++row) {
    for (std::size_t column = first % columns_; column <= last % columns_; ++column) {
      std::optional<Gap>& gap = nodes_[row * columns_ + column];
      if (!gap) continue;
      gap = gap_at(place_of(row * columns_ + column), gap->floor, gap->ceiling);
      open_.push_back(row * columns_ + column);
    }
  }
}

bool HullFlood::set_off(std::size_t entity) {
  const std::vector<QuakeGame::Entity>& all = game_.entities();
  const QuakeGame::Outcome outcome = game_.set_off(entity);
  for (const std::size_t door : outcome.doors) renew(all[door]);
  for (const std::size_t teleporter : outcome.teleporters)
    arrive(game_.destination_of(all[teleporter]).low + Vec3{0, 0, 3});
  return !outcome.doors.empty();
}

bool HullFlood::can_see(Vec3 from, Vec3 to, std::size_t target) {
  const QuakeGame::Entity& aim = game_.entities()[target];
  // From the target's end, where most lines are stopped. It has some size itself.
  const int count = static_cast<int>(length(to - from) / 3) + 1;
  for (int i = aim.source->brushes.empty() ? 0 : 3; i < count; ++i) {
    const Vec3 place = to + (from - to) * (1.0 * i / count);
    find_spans(place, 0, 0);
    if (std::ranges::any_of(
            spans_, [&](const Span& span) { return span.low < place.z && place.z < span.high; }))
      return false;
  }
  return true;
}

bool HullFlood::shoot() {
  constexpr double eye_height = 40;
  constexpr double gun_range = 2048;
  constexpr double blast_range = 88;
  const std::size_t known = touched_.size();
  for (std::size_t index = 0; index < is_touched_.size(); ++index) {
    const QuakeGame::Entity& target = game_.entities()[index];
    if (is_touched_[index] || !is_shot(target)) continue;
    const std::size_t every = reached_.size() / 2000 + 1;
    Vec3 middle = (target.low + target.high) * 0.5;
    // A monster rides on its floor.
    if (const auto own = gap_at(middle, middle.z - 24, far_away);
        own && target.source->brushes.empty())
      middle.z = own->floor + 24;
    for (std::size_t i = 0; i < reached_.size() && !is_touched_[index]; i += every) {
      const std::optional<Gap>& gap = nodes_[reached_[i]];
      if (!gap) continue;
      const Vec3 eye = place_of(reached_[i]) + Vec3{0, 0, gap->deck + eye_height};
      Vec3 aim = middle;
      if (i / every % 2 == 0 && target.high.z > target.low.z + 8)
        aim.z = std::clamp(eye.z, target.low.z + 4, target.high.z - 4);
      // A rocket also kills from a wall that is near.
      const Vec3 blast = aim + Vec3{0, 0,
                                    target.source->brushes.empty()
                                        ? blast_range * static_cast<double>(i / every % 5) / 4
                                        : 0};
      is_touched_[index] =
          length(aim - eye) < gun_range && can_see(eye, blast, index) && can_see(blast, aim, index);
    }
    if (is_touched_[index]) touched_.push_back(index);
  }
  return touched_.size() > known;
}

/// At a run, from each ledge in 16 directions. The player may stop in the air, and drop.
bool HullFlood::leap() {
  constexpr double run = 320;
  constexpr double jump = 270;
  constexpr double gravity = 800;
  for (const std::size_t node : std::exchange(ledges_, {})) {
    const std::optional<Gap> start = nodes_[node];
    for (int direction = 0; direction < 16 && start; ++direction) {
      const double angle = direction * std::numbers::pi / 8;
      double feet = start->deck;
      double rising = jump;
      for (int distance = 8; distance <= 400; distance += 8) {
        const Vec3 place = place_of(node) + Vec3{std::cos(angle), std::sin(angle)} * distance;
        const double before = feet;
        feet += (rising - gravity * 4 / run) * 8 / run;
        rising -= gravity * 8 / run;
        const std::optional<Gap> gap = gap_at(place, std::min(before, feet), feet);
        if (!gap || gap->floor > start->deck + 24 ||
            (distance > 16 && gap->floor == start->floor && distance <= 24))
          break;
        if (feet > gap->ceiling) {
          feet = gap->ceiling - skin;
          rising = std::min(rising, 0.0);
        }
        const std::optional<std::size_t> below = node_at(place);
        if (!below || nodes_[*below]) continue;
        if (const std::optional<Gap> there = walk(*gap, place, place_of(*below)))
          enter(*below, *there);
      }
    }
  }
  return !open_.empty();
}

std::optional<std::string> HullFlood::run() {
  constexpr int most_rounds = 12;
  std::size_t done = 0;
  for (int round = 0; round < most_rounds && !exit_;) {
    spread();
    if (done < touched_.size()) {
      set_off(touched_[done++]);
    } else if (!exit_ && !shoot() && !(settings_.leaps && leap())) {
      // What repeats may do something else by now.
      const std::size_t known = reached_.size();
      bool has_moved = false;
      for (std::size_t i = 0; i < done && !exit_ && touched_.size() == done; ++i) {
        has_moved |= set_off(touched_[i]);
        spread();
      }
      if (!has_moved) break;
      if (reached_.size() == known) ++round;
    }
  }
  return exit_;
}

}  // namespace sectorkit::test
