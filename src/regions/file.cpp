#include "regions/file.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "base/text.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::regions {
namespace {

using Json = nlohmann::json;

std::string json_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// For messages.
std::string shown(const Json& value) {
  constexpr std::size_t longest = 40;
  if (value.is_array()) return fmt::format("a list of {}", value.size());
  if (value.is_object()) return "an object";
  const std::string text = json_text(value);
  return text.size() > longest ? "a long text" : printable(text);
}

std::optional<std::uint32_t> whole_number(const Json& value, double least, double most) {
  if (!value.is_number()) return std::nullopt;
  const auto number = value.get<double>();
  if (number < least || number > most || number != std::floor(number)) return std::nullopt;
  return static_cast<std::uint32_t>(number);
}

class Reader {
 public:
  Reader(std::string_view text, const std::string& where) : where_(where) {
    std::set<std::string> fields;
    std::string field;
    const auto watch = [&](int depth, Json::parse_event_t event, const Json& value) {
      // Leaves room for fields of other programs.
      constexpr int deepest = 16;
      if (depth > deepest) fail(field, "is nested too deeply");
      if (depth != 1 || event != Json::parse_event_t::key) return true;
      field = printable(value.get<std::string>());
      if (!fields.insert(field).second) fail(field, "is there twice; remove one");
      return true;
    };
    try {
      root_ = Json::parse(text, watch, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    } catch (const Json::exception& error) {
      const std::string_view cause = error.what();
      throw InputError(where, fmt::format("is not JSON in UTF-8{}: {}",
                                          field.empty() ? "" : ", in or after \"" + field + '"',
                                          printable(cause.substr(cause.find(']') + 2, 200))));
    }
    if (!root_.is_object()) throw InputError(where, "is not a regions file, which starts with {");
  }

  [[nodiscard]] RegionsFile read() const {
    const std::uint32_t version = whole("version", field("version"), 1, everything);
    if (version != file_version) {
      fail("version", fmt::format("is {}, and this program reads version {}; get a newer sectorkit",
                                  version, file_version));
    }
    RegionsFile file{.where = where_};
    const Json& level = field("level");
    if (!level.is_string()) expected("level", "the level's name in quotes", level);
    file.regions.level = level.get<std::string>();
    file.regions.grid = read_grid();
    file.regions.cells = read_cells(file.regions.grid);
    file.regions.masks = read_masks(file.regions.used());
    if (const auto triangles = root_.find("triangles"); triangles != root_.end()) {
      if (!triangles->is_object()) expected("triangles", "an object", *triangles);
      if (triangles->contains("total")) {
        file.total_triangles = whole("triangles.total", triangles->at("total"), 0, everything);
      }
    }
    return file;
  }

 private:
  [[noreturn]] void fail(std::string_view name, std::string_view cause) const {
    throw InputError(where_, fmt::format("\"{}\" {}", name, cause));
  }
  [[noreturn]] void expected(std::string_view name, std::string_view kind,
                             const Json& value) const {
    fail(name, fmt::format("must be {}, and is {}", kind, shown(value)));
  }

  [[nodiscard]] const Json& field(const char* name) const {
    if (!root_.contains(name)) fail(name, "is missing");
    return root_.at(name);
  }

  [[nodiscard]] std::uint32_t whole(std::string_view name, const Json& value, std::uint32_t least,
                                    std::uint32_t most) const {
    const std::optional<std::uint32_t> number = whole_number(value, least, most);
    if (!number) expected(name, fmt::format("a whole number from {} to {}", least, most), value);
    return *number;
  }

  [[nodiscard]] Grid read_grid() const {
    const Json& origin = field("origin");
    if (!origin.is_array() || origin.size() != 2) expected("origin", "[x, y]", origin);
    for (std::size_t i = 0; i < 2; ++i) {
      if (!origin[i].is_number()) expected(fmt::format("origin[{}]", i), "a number", origin[i]);
    }
    const Json& size = field("cell_size");
    if (!size.is_number() || size.get<double>() < 1) expected("cell_size", "1 or more", size);
    const Grid grid{origin[0].get<double>(), origin[1].get<double>(), size.get<double>(),
                    static_cast<int>(whole("width", field("width"), 1, max_cells)),
                    static_cast<int>(whole("height", field("height"), 1, max_cells))};
    check_limits(grid, where_);
    return grid;
  }

  [[nodiscard]] std::vector<std::uint8_t> read_cells(const Grid& grid) const {
    const Json& list = field("cells");
    if (!list.is_array() || list.size() != grid.size()) {
      expected("cells",
               fmt::format(R"(a list of {} ("width" {} times "height" {}))", grid.size(),
                           grid.width, grid.height),
               list);
    }
    std::vector<std::uint8_t> cells(grid.size());
    for (std::uint32_t cell = 0; cell < cells.size(); ++cell) {
      const std::optional<std::uint32_t> region = whole_number(list[cell], 0, max_regions - 1);
      if (!region) {
        fail(fmt::format("cells[{}]", cell),
             fmt::format("(row {}, column {}) must be a region from 0 to 31, and is {}",
                         grid.row_of(cell), grid.column_of(cell), shown(list[cell])));
      }
      cells[cell] = static_cast<std::uint8_t>(*region);
    }
    return cells;
  }

  [[nodiscard]] std::array<Mask, max_regions> read_masks(Mask used) const {
    const Json& list = field("masks");
    if (!list.is_array() || list.size() > max_regions) {
      expected("masks", "a list of at most 32", list);
    }
    std::array<Mask, max_regions> masks{};
    for (int region = 0; region < max_regions; ++region) {
      const std::string name = fmt::format("masks[{}]", region);
      if (region < std::ssize(list)) {
        masks[region] = whole(name, list[region], 0, everything);
      } else if (has(used, region)) {
        fail(name, fmt::format("is missing, and \"cells\" uses region {}", region));
      }
    }
    return masks;
  }

  const std::string& where_;
  Json root_;
};

/// Appends a list with `per_line` values to a line.
template <class Values>
void append_list(std::string& text, const Values& values, std::size_t per_line) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    text += i == 0 ? "[\n    " : i % per_line == 0 ? ",\n    " : ",";
    text += std::to_string(values[i]);
  }
  text += "\n  ]";
}

}  // namespace

RegionsFile parse_regions(std::string_view text, const std::string& where) {
  return Reader(text, where).read();
}

bool RegionsFile::is_for(const std::string& level) const {
  // As JSON, since a name that is not UTF-8 was changed on its way into the
  return same_name(json_text(regions.level), json_text(level));
}

void RegionsFile::fail_other_level() const {
  throw InputError(where, fmt::format("\"level\" is {}, which is not the level at hand; "
                                      "choose that level, or change the field",
                                      shown(regions.level)));
}

std::optional<std::string> match_level(const RegionsFile& file, const MeshedLevel& meshed) {
  if (!file.is_for(meshed.world.name)) file.fail_other_level();
  const std::size_t total = meshed.triangles.size();
  if (file.total_triangles.value_or(total) == total) return std::nullopt;
  return fmt::format(
      "{} was made for {}, and the level now has {}; its masks may hide what has changed",
      file.where, counted(*file.total_triangles, "triangle"), total);
}

std::string to_text(const Regions& regions, const Statistics& statistics) {
  const Grid& grid = regions.grid;
  std::string text =
      fmt::format(R"({{
  "version": {},
  "level": {},
  "origin": [{}, {}],
  "cell_size": {},
  "width": {},
  "height": {},
  "triangles": {{"total": {}, "mean": {:.1f}, "max": {}}},
  "masks": )",
                  file_version, json_text(regions.level), grid.west, grid.south, grid.cell_size,
                  grid.width, grid.height, statistics.total, statistics.mean, statistics.max);
  append_list(text, regions.masks, 8);
  text += ",\n  \"cells\": ";
  append_list(text, regions.cells, grid.width);
  return text + "\n}\n";
}

}  // namespace sectorkit::regions
