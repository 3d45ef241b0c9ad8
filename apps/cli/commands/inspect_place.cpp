#include "cli/commands/inspect_place.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/number.hpp"
#include "base/text.hpp"
#include "risen3d/collision.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::cli {
namespace {

using namespace risen3d;

Vec3 parse_place(std::string_view text) {
  const auto number = [&](std::string_view word) {
    word.remove_prefix(std::min(word.find_first_not_of(' '), word.size()));
    const std::optional<double> value = parse_number<double>(word);
    if (value && std::abs(*value) <= geometry::to_units(geometry::max_coordinate)) return *value;
    throw InputError(
        "--at", fmt::format("{} is no place in a map; write X,Y, as in 128,-64", printable(text)));
  };
  const std::size_t comma = text.find(',');
  return {number(text.substr(0, comma)),
          number(comma == std::string_view::npos ? "" : text.substr(comma + 1))};
}

std::string_view kind_of(const Span& span) {
  if (span.kind == Span::Kind::flats) return "flats";
  return span.kind == Span::Kind::lower ? "lower part"
         : span.line->is_ladder         ? "ladder"
                                        : "middle part";
}

std::string name_of(const Span& span) {
  return fmt::format("{} of linedef {}{}", kind_of(span), span.line->linedef,
                     span.line->lift == no_index ? "" : ", on a lift");
}

std::vector<std::string> stopped_by(const Span& span) {
  constexpr std::pair<Actor, const char*> actors[] = {{Actor::player, "players"},
                                                      {Actor::monster, "monsters"},
                                                      {Actor::missile, "missiles"},
                                                      {Actor::grenade, "grenades"},
                                                      {Actor::bullet, "bullets"}};
  std::vector<std::string> names;
  for (const auto& [actor, name] : actors) {
    if (span.stops(actor)) names.emplace_back(name);
  }
  return names;
}

void add_spans(const std::vector<Span>& spans, std::vector<std::string>& lines, Json& json) {
  json["spans"] = Json::array();
  for (const Span& span : spans) {
    const std::vector<std::string> stopped = stopped_by(span);
    if (stopped.empty() || (span.top == span.bottom && span.kind != Span::Kind::flats)) continue;
    if (json["spans"].empty()) lines.emplace_back("Solid spans:");
    std::string list;
    for (const std::string& name : stopped) list += (list.empty() ? "" : ", ") + name;
    lines.push_back(
        fmt::format("  {} to {}: {}; blocks {}", span.bottom, span.top, name_of(span), list));
    json["spans"].push_back({{"bottom", span.bottom},
                             {"top", span.top},
                             {"kind", kind_of(span)},
                             {"line", span.line->linedef},
                             {"blocks", stopped}});
  }
  if (json["spans"].empty()) lines.emplace_back("Solid spans: none");
}

void add_footings(const std::vector<Footing>& footings, std::vector<std::string>& lines,
                  Json& json) {
  json["standing"] = Json::array();
  for (const Footing& footing : footings) {
    lines.push_back(
        fmt::format("  {}: {}; {} of headroom{}", footing.height,
                    footing.on ? name_of(*footing.on) : "the floor", footing.headroom,
                    footing.headroom < player_height ? ", too little for a player" : ""));
    json["standing"].push_back({{"height", footing.height}, {"headroom", footing.headroom}});
    if (footing.on) json["standing"].back()["line"] = footing.on->line->linedef;
  }
}

}  // namespace

void describe_place(const play::Machinery& machinery, const doom::TextureSet& textures,
                    const PlaceQuestion& question, std::vector<std::string>& lines, Json& json) {
  const Vec3 place = parse_place(question.at.value());
  const doom::Level& level = machinery.level();
  lines.insert(lines.end(), textures.notices().begin(), textures.notices().end());
  const Model model = read_model(machinery, lookup_in(textures));
  const Collision collision(model);
  const std::uint32_t index = collision.sector_at(place);
  if (index == no_index)
    throw InputError(level.source.where,
                     fmt::format("has no sector at ({}, {})", place.x, place.y));
  const doom::Sector& sector = level.sectors[index];
  lines = {fmt::format("At ({}, {}): sector {}, floor {}, ceiling {}", place.x, place.y, index,
                       sector.floor, sector.ceiling)};
  json = {{"level", level.source.name},
          {"at", {place.x, place.y}},
          {"sector", index},
          {"floor", sector.floor},
          {"ceiling", sector.ceiling}};
  add_spans(collision.spans_at(place), lines, json);
  const std::vector<Footing> footings =
      collision.footings({.at = place, .radius = question.radius});
  lines.push_back(fmt::format("Standing heights for a radius of {}:{}", question.radius,
                              footings.empty() ? " none" : ""));
  add_footings(footings, lines, json);
  json["unknown_textures"] = Json::array();
  for (const std::string& name : model.unknown_textures) {
    json["unknown_textures"].push_back(printable(name));
    lines.push_back(fmt::format(
        "{} is not in the given files, and taken to be {} high; name the game's WAD with --with",
        printable(name), guess_facts(name).height));
  }
}

}  // namespace sectorkit::cli
