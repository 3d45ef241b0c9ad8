#include "risen3d/model.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "play/specials/risen3d_wiring.hpp"
#include "risen3d/stages.hpp"

namespace sectorkit::risen3d {
namespace {

using geometry::Box2;

class LineReader {
 public:
  LineReader(Model& model, const TextureLookup& textures)
      : model_(model), level_(*model.level), textures_(textures) {
    for (const doom::Linedef& line : level_.linedefs) {
      if (line.tag != 0 && translucency_of(line) != 0)
        tagged_translucency_[line.tag] |= translucency_of(line);
    }
  }

  Line read(std::uint32_t index) {
    const doom::Linedef& stored = level_.linedefs[index];
    const doom::Sidedef& front = level_.sidedefs[stored.front];
    const doom::Sidedef& back = level_.sidedefs[stored.back];
    const FrontEntry first = read_front_entry(front.upper).value();
    BackEntry second = read_back_entry(back.upper).value();
    const geometry::Segment ends = level_.segment_of(stored);
    Line line{.linedef = index,
              .ends = {in_space(ends.from), in_space(ends.to)},
              .front = front.sector,
              .back = back.sector,
              .type = first.type,
              .offset = first.offset,
              .lower = textured_part(front.lower, back.lower, second.scales_lower),
              .middle = textured_part(front.middle, back.middle, second.scales_middle),
              .is_ladder = second.is_ladder,
              .is_secret = (stored.flags & doom::Linedef::secret) != 0};
    if (second.middle_height == 1 && !line.middle.is_drawn()) {
      line.stops_bullets = true;
      second.middle_height = 0;
    }

    unsigned translucency = translucency_of(stored);
    if (const auto tagged = tagged_translucency_.find(stored.tag);
        tagged != tagged_translucency_.end()) {
      translucency |= tagged->second;
    }
    if (play::has_height_tag(stored)) {
      (line.middle.is_drawn() ? second.middle_height : second.lower_height) = stored.special;
      translucency = in_lower | in_middle;
    }
    line.lower.is_translucent = (translucency & in_lower) != 0;
    line.middle.is_translucent = (translucency & in_middle) != 0;

    measure(line, line.lower, level_.sectors[back.sector].floor + first.offset,
            second.lower_height);
    measure(line, line.middle, line.lower.top, second.middle_height);
    return line;
  }

 private:
  static constexpr unsigned in_lower = 1;
  static constexpr unsigned in_middle = 2;

  [[nodiscard]] unsigned translucency_of(const doom::Linedef& line) const {
    if (level_.has_hexen_specials() || play::has_height_tag(line)) return 0;
    switch (line.special) {
      case play::boom_translucent_middle:
        return in_middle;
      case play::risen3d_translucent_lower:
        return in_lower;
      case play::risen3d_translucent_both:
        return in_lower | in_middle;
      default:
        return 0;
    }
  }

  const std::optional<TextureFacts>& known(std::string_view name) {
    const auto [entry, is_new] = known_.try_emplace(name);
    if (is_new) entry->second = textures_(name);
    return entry->second;
  }
  TextureFacts facts(std::string_view name) {
    return known(name) ? *known(name) : guess_facts(name);
  }

  Part textured_part(std::string_view front, std::string_view back, bool scales) {
    const std::array has_holes{is_texture(front) && facts(front).is_masked,
                               is_texture(back) && facts(back).is_masked};
    return {.textures = {is_texture(front) ? front : "", is_texture(back) ? back : ""},
            .wants_scaling = scales,
            .has_holes = has_holes,
            .is_masked = has_holes[0] && has_holes[1]};
  }

  void measure(Line& line, Part& part, double bottom, int given) {
    part.bottom = bottom;
    part.top = bottom + std::max(given, 0);
    if (!part.is_drawn()) return;
    const std::string_view name = part.textures[part.textures[0].empty() ? 1 : 0];
    if (given > 0) {
      if (part.wants_scaling) part.squeeze = std::max(1.0, facts(name).height / given);
      return;
    }
    part.top += facts(name).height;
    if (known(name)) return;
    line.is_guessed = true;
    model_.unknown_textures.insert(to_upper(name));
  }

  Model& model_;
  const doom::Level& level_;
  const TextureLookup& textures_;
  std::map<std::string_view, std::optional<TextureFacts>> known_;
  std::map<int, unsigned> tagged_translucency_;
};

void add_waterfalls(Model& model) {
  const doom::Level& level = *model.level;
  for (std::uint32_t i = 0; i < level.linedefs.size(); ++i) {
    const doom::Linedef& line = level.linedefs[i];
    if (!play::has_height_tag(line) || line.front == no_index || line.back == no_index) continue;
    const doom::Sidedef& side = level.sidedefs[line.front];
    const double floor =
        std::max(level.sectors[side.sector].floor, level.sectors[level.sector_of(line.back)].floor);
    Waterfall waterfall{i, floor, floor + line.special, {side.offset_x, side.offset_y}};
    if (const Line* solid = model.line_of(i)) {
      waterfall.bottom = solid->lower.bottom;
      waterfall.top = solid->middle.top;
    }
    model.waterfalls.push_back(waterfall);
  }
}

void add_lit_lines(Model& model) {
  const doom::Level& level = *model.level;
  for (std::uint32_t i = 0; i < level.linedefs.size(); ++i) {
    const doom::Linedef& stored = level.linedefs[i];
    if (!has_light_entry(level, stored)) continue;
    LitLine lit{i, read_light_entry(level.sidedefs[stored.front].middle).value()};
    const Vec3 from = in_space(level.vertices[stored.from].at);
    const Vec3 to = in_space(level.vertices[stored.to].at);
    int best = -1;
    for (const Line* line : model.lines_near(from, placing_tolerance)) {
      const bool is_opposite = line->ends == std::array{to, from};
      if (!is_opposite && line->ends != std::array{from, to}) continue;
      const int merit = (is_opposite ? 4 : 0) + (line->flat != no_index ? 2 : 0) +
                        (line->back == level.sector_of(stored.front) ? 1 : 0);
      if (merit <= best) continue;
      best = merit;
      lit.partner = static_cast<std::uint32_t>(line - model.lines.data());
      lit.is_opposite = is_opposite;
    }
    lit.flats = model.flats_at((from + to) * 0.5 + normalized(right_of(to - from)) * 0.25);
    model.lit_lines.push_back(std::move(lit));
  }
}

}  // namespace

std::vector<Vec3> Flat::corners() const {
  std::vector<Vec3> all;
  for (const Outline piece : pieces) all.insert(all.end(), piece.begin(), piece.end());
  return all;
}

const Line* Model::line_of(std::uint32_t linedef) const {
  const auto found = std::ranges::lower_bound(lines, linedef, {}, &Line::linedef);
  return found != lines.end() && found->linedef == linedef ? &*found : nullptr;
}

std::vector<const Line*> Model::lines_near(Vec3 place, double reach) const {
  std::vector<const Line*> found;
  const auto is_near = [&](std::uint32_t i) { return distance_to(lines[i].ends, place) <= reach; };
  for (const std::uint32_t i : line_stacks.find(Box2::around(place, reach), is_near)) {
    found.push_back(&lines[i]);
  }
  return found;
}

std::vector<std::uint32_t> Model::flats_at(Vec3 place, double radius) const {
  return flat_stacks.find(Box2::around(place, radius), [&](std::uint32_t i) {
    return std::ranges::any_of(flats[i].pieces,
                               [&](Outline piece) { return clearance(piece, place) <= radius; });
  });
}

const Line* Model::perch_at(Vec3 place) const {
  const std::vector<const Line*> under = lines_near(place, placing_tolerance);
  return under.empty() ? nullptr : std::ranges::max(under, {}, &Line::top);
}

std::vector<std::uint32_t> Model::stacked_with(std::uint32_t linedef) const {
  const Line* line = line_of(linedef);
  if (line == nullptr) return {linedef};
  std::vector<std::uint32_t> stack;
  for (const std::uint32_t i : line_stacks.members(line_stacks.stack_of(line - lines.data()))) {
    stack.push_back(lines[i].linedef);
  }
  return stack;
}

Model read_model(const play::Machinery& machinery, const TextureLookup& textures,
                 std::span<const doom::Sector> stored) {
  const doom::Level& level = machinery.level();
  Model model{.level = &level,
              .is_on = machinery.rules().is_risen3d,
              .is_overlay = std::vector<bool>(level.linedefs.size())};
  if (!model.is_on) return model;
  if (stored.empty()) stored = level.sectors;
  model.controls = play::find_flat_controls(level);

  LineReader reader(model, textures);
  for (std::uint32_t i = 0; i < level.linedefs.size(); ++i) {
    if (has_entries(level, level.linedefs[i])) model.lines.push_back(reader.read(i));
  }
  model.line_stacks = {model.lines.size(), [&](std::size_t i) { return model.lines[i].corners(); }};
  add_lifts(model, machinery, stored);
  add_flats(model, machinery, stored);
  add_lit_lines(model);
  add_waterfalls(model);
  mark_overlays(model, machinery);
  return model;
}

}  // namespace sectorkit::risen3d
