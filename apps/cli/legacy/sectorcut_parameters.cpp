#include "cli/legacy/sectorcut_parameters.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/number.hpp"
#include "base/text.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::cli {
namespace {

using convert::TextureKind;

/// The words between one parameter and the next.
class Values {
 public:
  Values(std::string_view parameter, std::span<const std::string> words)
      : parameter_(parameter), words_(words) {}

  [[noreturn]] void fail(std::string_view cause) const { throw InputError(parameter_, cause); }

  /// Items that are separated by commas, or are words of their own.
  [[nodiscard]] std::vector<std::string> list(std::size_t least, std::size_t most) const {
    std::vector<std::string> items;
    for (std::string_view rest : words_) {
      while (!rest.empty()) {
        const std::string_view item = rest.substr(0, rest.find(','));
        rest.remove_prefix(std::min(item.size() + 1, rest.size()));
        const std::size_t first = item.find_first_not_of(' ');
        if (first == std::string_view::npos) continue;
        items.emplace_back(item.substr(first, item.find_last_not_of(' ') + 1 - first));
        // Batch files are written for Windows.
        std::ranges::replace(items.back(), '\\', '/');
      }
    }
    if (items.size() < least) fail("needs a value; see -Help");
    if (items.size() > most) fail(fmt::format("has no use for \"{}\"; see -Help", items[most]));
    return items;
  }

  [[nodiscard]] bool flag() const { return list(0, 0).empty(); }

  template <class Number>
  [[nodiscard]] Number number(const std::string& item, Number least, Number most) const {
    const std::optional<Number> value = parse_number<Number>(item);
    if (!value || !(*value >= least && *value <= most)) {
      fail(fmt::format("\"{}\" is not a number from {} to {}", item, least, most));
    }
    return *value;
  }

 private:
  std::string_view parameter_;
  std::span<const std::string> words_;
};

constexpr std::size_t any_number = -1;

void set_level(const Values& values, SectorCutRequest& request) {
  const std::vector<std::string> items = values.list(1, 2);
  request.level = items[0];
  request.target = items.size() == 2 ? items[1] : "";
}

void add_resources(const Values& values, SectorCutRequest& request) {
  for (const std::string& item : values.list(1, any_number)) request.resources.push_back(item);
}

void set_thickness(const Values& values, SectorCutRequest& request) {
  request.options.wall_thickness = values.number(values.list(1, 1)[0], 0.25, 1024.0);
}

void set_scale(const Values& values, SectorCutRequest& request) {
  const std::vector<std::string> items = values.list(1, 2);
  request.options.horizontal_scale = values.number(items.front(), 0.001, 1000.0);
  request.options.vertical_scale = values.number(items.back(), 0.001, 1000.0);
}

template <TextureKind kind>
void set_textures(const Values& values, SectorCutRequest& request) {
  convert::Options& options = request.options;
  if (options.textures && options.textures != kind) {
    values.fail("textures can be extracted in only one format at a time");
  }
  const bool has_own_colours = kind == TextureKind::tga || kind == TextureKind::wad3;
  const std::vector<std::string> items = values.list(0, has_own_colours ? 1 : 2);
  options.textures = kind;
  if (items.empty()) return;
  options.texture_output = items[0];
  if ((kind == TextureKind::wad2 || kind == TextureKind::wad3) &&
      !matches_mask(items[0], "*.wad")) {
    options.texture_output += ".wad";
  }
  if (items.size() == 2) options.palette = items[1];
}

void set_skip(const Values& values, SectorCutRequest& request) {
  convert::Skip& skip = request.options.skip;
  const std::array<std::pair<std::string, bool*>, 4> parts{{{"wall", &skip.walls},
                                                            {"floor", &skip.floors},
                                                            {"ceiling", &skip.ceilings},
                                                            {"mask", &skip.masks}}};
  for (const std::string& item : values.list(1, any_number)) {
    const auto* const part = std::ranges::find_if(parts, [&](const auto& known) {
      return same_name(item, known.first) || same_name(item, known.first + "s");
    });
    if (part == parts.end()) {
      values.fail(fmt::format("\"{}\" is not wall, floor, ceiling or mask", item));
    }
    *part->second = true;
  }
}

struct Parameter {
  std::string_view name;
  std::string_view short_name;
  std::string_view values;
  std::string_view help;
  void (*apply)(const Values&, SectorCutRequest&);
};

constexpr auto parameters = std::to_array<Parameter>({
    {"Level", "L", "SOURCE [TARGET]", "A level and its .map, or a mask and a folder", set_level},
    {"ResFile", "RF", "FILE,...", "Archives; later ones override earlier ones", add_resources},
    {"WallThickness", "WT", "UNITS", "Of outer walls and masks; 4 by default", set_thickness},
    {"MapScale", "MS", "XY[,Z]", "Scale the level", set_scale},
    {"MapCenter", "MC", "", "Centre it on the origin",
     [](const Values& values, SectorCutRequest& to) { to.options.centre = values.flag(); }},
    {"TextureTGA", "TGA", "FOLDER", "Extract textures as TGA", set_textures<TextureKind::tga>},
    {"TextureMIP", "MIP", "FOLDER [PALETTE]", "... for Quake", set_textures<TextureKind::mip>},
    {"TextureWAL", "WAL", "FOLDER [PALETTE]", "... for Quake II", set_textures<TextureKind::wal>},
    {"TextureWAD2", "WAD2", "FILE [PALETTE]", "... for Quake", set_textures<TextureKind::wad2>},
    {"TextureWAD3", "WAD3", "FILE", "... for Half-Life", set_textures<TextureKind::wad3>},
    {"TextureDummy", "TD", "FOLDER", "Where the textures already are",
     [](const Values& values, SectorCutRequest& to) {
       to.options.texture_folder = values.list(1, 1)[0];
     }},
    {"Skip", "S", "PART,...", "Leave out: wall, floor, ceiling, mask", set_skip},
    {"Quake1", "Q1", "", "Write Quake's format instead of Quake II's",
     [](const Values& values, SectorCutRequest& to) {
       if (values.flag()) to.options.format = convert::Format::quake;
     }},
    {"Replace", "R", "", "Replace files that exist",
     [](const Values& values, SectorCutRequest& to) { to.options.replace = values.flag(); }},
    {"DebugVerbose", "DV", "LEVEL", "-1 silent, 0 results, 1 repairs, 2 steps, 3 files, 4 all",
     [](const Values& values, SectorCutRequest& to) {
       to.verbosity = values.number(values.list(1, 1)[0], -1, 4);
     }},
    {"DebugLog", "DL", "", "Write the same to debug.log",
     [](const Values& values, SectorCutRequest& to) { to.log = values.flag(); }},
    {"Help", "H", "", "Print this",
     [](const Values& values, SectorCutRequest& to) { to.help = values.flag(); }},
});

/// A negative number is a value.
bool is_parameter(const std::string& word) {
  return word.size() > 1 && word[0] == '-' && word[1] != '.' && (word[1] < '0' || word[1] > '9');
}

}  // namespace

SectorCutRequest parse_sectorcut(std::span<const std::string> words) {
  // These mean something without a level to convert.
  constexpr std::array<std::string_view, 5> general{"ResFile", "Replace", "DebugVerbose",
                                                    "DebugLog", "Help"};
  SectorCutRequest request;
  std::string_view needs_level;
  for (auto word = words.begin(); word != words.end();) {
    const std::string_view name =
        std::string_view(*word).substr(std::min(word->find_first_not_of('-'), word->size()));
    const auto* const parameter = std::ranges::find_if(parameters, [&](const Parameter& known) {
      return same_name(name, known.name) || same_name(name, known.short_name);
    });
    if (!is_parameter(*word) || parameter == parameters.end()) {
      throw InputError(*word, "is not one of SectorCut's parameters; see -Help");
    }
    const auto next = std::find_if(word + 1, words.end(), is_parameter);
    parameter->apply(Values(*word, {word + 1, next}), request);
    if (std::ranges::count(general, parameter->name) == 0) needs_level = *word;
    word = next;
  }
  if (!needs_level.empty() && request.level.empty() && !request.help) {
    throw InputError(needs_level,
                     "needs -Level, as it only applies to the levels that are converted");
  }
  return request;
}

std::vector<std::string> sectorcut_help() {
  std::vector<std::string> lines{"Converts levels to Quake maps. Letter case does not matter.", ""};
  for (const Parameter& parameter : parameters) {
    const std::string usage =
        fmt::format("-{}, -{} {}", parameter.name, parameter.short_name, parameter.values);
    lines.push_back(fmt::format("  {:37}{}", usage, parameter.help));
  }
  lines.insert(lines.end(),
               {"", "Examples:", "  sectorcut -RF doom2.wad -L map11 circle.map -TGA circle",
                "  sectorcut -RF duke3d.grp -L \"E1L?.MAP\" episode1 -Quake1"});
  return lines;
}

}  // namespace sectorkit::cli
