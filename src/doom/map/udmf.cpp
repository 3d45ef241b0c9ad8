#include "doom/map/udmf.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "base/number.hpp"
#include "base/text.hpp"
#include "doom/map/udmf_scanner.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::doom {
namespace {

/// The largest that any port accepts, in map units.
constexpr double max_map_coordinate = 262'144;
/// Of heights and lights: far past what engines can show, and safe to add up.
constexpr double max_amount = 1 << 20;
constexpr double max_integer = 0x7fffffff;

class UdmfReader {
 public:
  explicit UdmfReader(const LevelLumps& lumps)
      : level_{.source = lumps, .format = Format::udmf},
        scanner_(lumps.data("TEXTMAP").text(), lumps.where + ", TEXTMAP") {}

  Level read() && {
    while (!scanner_.at_end()) {
      const std::string_view name = scanner_.word();
      if (scanner_.accept('{')) {
        read_block(name);
      } else if (const std::string_view value = scanner_.assigned_value();
                 same_name(name, "namespace")) {
        level_.udmf_namespace = to_lower(value);
      }
    }
    return std::move(level_);
  }

 private:
  void read_block(std::string_view name) {
    if (same_name(name, "vertex")) return read_record(level_.vertices, name, "x and y", 0b11);
    if (same_name(name, "linedef")) return read_record(level_.linedefs, name, "v1 and v2", 0b11);
    if (same_name(name, "sidedef")) return read_record(level_.sidedefs, name, "its sector", 0b1);
    if (same_name(name, "sector")) return read_record(level_.sectors, name, "", 0);
    if (same_name(name, "thing")) return read_record(level_.things, name, "x and y", 0b11);
    while (!scanner_.accept('}')) next_field();
  }

  template <class Record>
  void read_record(std::vector<Record>& records, std::string_view name, std::string_view needs,
                   int needed_fields) {
    if (records.size() == max_records) {
      scanner_.fail(fmt::format("more than the limit of {} {} blocks", max_records, name));
    }
    Record& record = records.emplace_back();
    record.more.first = size32(level_.fields);
    needed_found_ = 0;
    while (!scanner_.accept('}')) {
      next_field();
      if (!assign(record)) level_.fields.push_back(field_);
    }
    record.more.count = size32(level_.fields) - record.more.first;
    if (needed_found_ != needed_fields) {
      scanner_.fail(fmt::format("{} {} needs {}", name, records.size() - 1, needs));
    }
  }

  void next_field() { field_ = {.key = scanner_.word(), .value = scanner_.assigned_value()}; }

  bool assign(Vertex& vertex) { return take_point(vertex.at); }

  bool assign(Linedef& line) {
    if (take("id", line.tag)) {
      if (line.tag == -1) line.tag = 0;
      return true;
    }
    return needed(0, take("v1", line.from)) || needed(1, take("v2", line.to)) ||
           take("sidefront", line.front) || take("sideback", line.back) ||
           take("special", line.special) || take_arg(line.args) ||
           take_flag("twosided", line, Linedef::two_sided) ||
           take_flag("blocking", line, Linedef::blocking) ||
           take_flag("blockmonsters", line, Linedef::blocks_monsters) ||
           take_flag("dontpegtop", line, Linedef::upper_unpegged) ||
           take_flag("dontpegbottom", line, Linedef::lower_unpegged) ||
           take_flag("secret", line, Linedef::secret);
  }

  bool assign(Sidedef& side) {
    return needed(0, take("sector", side.sector)) || take("offsetx", side.offset_x) ||
           take("offsety", side.offset_y) || take("texturetop", side.upper) ||
           take("texturebottom", side.lower) || take("texturemiddle", side.middle);
  }

  bool assign(Sector& sector) {
    return take_height("heightfloor", sector.floor) ||
           take_height("heightceiling", sector.ceiling) ||
           take("texturefloor", sector.floor_flat) || take("textureceiling", sector.ceiling_flat) ||
           take("lightlevel", sector.light, max_amount) || take("special", sector.special) ||
           take("id", sector.tag);
  }

  bool assign(Thing& thing) {
    return take_point(thing.at) || take("height", thing.height, max_map_coordinate) ||
           take("angle", thing.angle) || take("type", thing.type) || take("id", thing.id) ||
           take("special", thing.special) || take_arg(thing.args);
  }

  bool needed(int bit, bool taken) {
    needed_found_ |= static_cast<int>(taken) << bit;
    return taken;
  }

  /// Stores the current field in `target` if it has this key.
  template <class T>
  bool take(std::string_view key, T& target, double limit = max_integer) {
    if (!same_name(field_.key, key)) return false;
    if constexpr (std::is_same_v<T, std::string_view>) {
      target = field_.value;
    } else if constexpr (std::is_same_v<T, double>) {
      target = number(limit);
    } else {
      target = static_cast<T>(static_cast<int>(number(limit)));
    }
    return true;
  }

  /// Some engines keep a height's fraction, so one that has any also stays a further field.
  bool take_height(std::string_view key, int& target) {
    double exact = 0;
    if (!take(key, exact, max_amount)) return false;
    target = static_cast<int>(exact);
    if (target != exact) level_.fields.push_back(field_);
    return true;
  }

  bool take_point(geometry::Point& point) {
    return needed(0, take_coordinate("x", point.x)) || needed(1, take_coordinate("y", point.y));
  }

  bool take_coordinate(std::string_view key, std::int64_t& target) {
    if (!same_name(field_.key, key)) return false;
    target = std::llround(number(max_map_coordinate) * geometry::unit);
    return true;
  }

  bool take_arg(std::array<int, 5>& args) {
    return field_.key.size() == 4 &&
           (take("arg0", args[0]) || take("arg1", args[1]) || take("arg2", args[2]) ||
            take("arg3", args[3]) || take("arg4", args[4]));
  }

  bool take_flag(std::string_view key, Linedef& line, Linedef::Flag flag) {
    if (!same_name(field_.key, key)) return false;
    if (same_name(field_.value, "true")) {
      line.flags |= flag;
    } else if (same_name(field_.value, "false")) {
      line.flags &= ~flag;
    } else {
      scanner_.fail(
          fmt::format("{} must be true or false, not {}", key, field_.value.substr(0, 40)));
    }
    return true;
  }

  [[nodiscard]] double number(double limit) const {
    const std::optional<double> value = parse_udmf_number(field_.value);
    if (!value || std::abs(*value) > limit) {
      scanner_.fail(fmt::format("{} must be a number from -{} to {}, not {}", field_.key, limit,
                                limit, field_.value.substr(0, 40)));
    }
    return *value;
  }

  Level level_;
  UdmfScanner scanner_;
  Field field_;
  int needed_found_ = 0;  ///< A bit for each field that the record must have.
};

}  // namespace

bool is_hexen_namespace(std::string_view name) {
  return name == "zdoom" || name == "hexen" || name == "eternity" || name == "dsda" ||
         name == "vavoom";
}

bool is_known_namespace(std::string_view name) {
  return is_hexen_namespace(name) || name == "doom" || name == "heretic" || name == "strife" ||
         name == "zdoomtranslated" || name == "woof" || name == "edge-classic";
}

std::optional<double> parse_udmf_number(std::string_view text) {
  const double sign = text.starts_with('-') ? -1 : 1;
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  const bool is_hex = same_name(text.substr(0, 2), "0x");
  const std::optional<double> value =
      is_hex ? parse_number<double>(text.substr(2), std::chars_format::hex)
             : parse_number<double>(text);
  if (!value || !std::isfinite(*value)) return std::nullopt;
  return sign * *value;
}

Level read_udmf_level(const LevelLumps& lumps) {
  if (!lumps.has("ENDMAP"))
    throw InputError(lumps.where, "has no ENDMAP lump; save the level again");
  return UdmfReader(lumps).read();
}

}  // namespace sectorkit::doom
