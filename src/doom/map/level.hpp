#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/lists.hpp"
#include "doom/map/level_lumps.hpp"
#include "geometry/point.hpp"

namespace sectorkit::doom {

/// Engines index the table with a signed 32-bit number, which overflows past this.
inline constexpr std::size_t max_sectors = 46'340;
/// For vertices, linedefs, sidedefs and things, each.
inline constexpr std::size_t max_records = 2'000'000;

/// How the level is stored. Heretic and Strife use Doom's format.
enum class Format { doom, hexen, udmf };

/// A UDMF field that has no member of its own. A quoted value comes without its quotes.
struct Field {
  std::string_view key;
  std::string_view value;
};

/// Where a record's fields lie in `Level::fields`.
struct FieldRange {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// A record's further UDMF fields, looked up in any letter case.
class Fields {
 public:
  explicit Fields(std::span<const Field> fields) : fields_(fields) {}

  [[nodiscard]] std::span<const Field> all() const { return fields_; }
  [[nodiscard]] std::optional<std::string_view> text(std::string_view key) const;
  [[nodiscard]] std::optional<double> number(std::string_view key) const;
  [[nodiscard]] bool flag(std::string_view key) const;

 private:
  std::span<const Field> fields_;
};

struct Vertex {
  geometry::Point at;
  FieldRange more;
};

struct Linedef {
  /// The flags that all formats share. UDMF's fields of these meanings become these bits.
  enum Flag : std::uint32_t {
    blocking = 0x1,
    blocks_monsters = 0x2,
    two_sided = 0x4,
    upper_unpegged = 0x8,
    lower_unpegged = 0x10,
    secret = 0x20,
  };

  std::uint32_t from = 0;
  std::uint32_t to = 0;
  std::uint32_t front = no_index;  ///< The sidedef on the right.
  std::uint32_t back = no_index;
  std::uint32_t flags = 0;
  int special = 0;
  int tag = 0;  ///< UDMF's `id`, or 0 without one. Hexen's format has none.
  std::array<int, 5> args{};
  FieldRange more;
};

struct Sidedef {
  std::uint32_t sector = 0;
  int offset_x = 0;
  int offset_y = 0;
  std::string_view upper = "-";
  std::string_view lower = "-";
  std::string_view middle = "-";
  FieldRange more;
};

struct Sector {
  int floor = 0;
  int ceiling = 0;
  std::string_view floor_flat;
  std::string_view ceiling_flat;
  int light = 160;
  int special = 0;
  int tag = 0;  ///< UDMF's `id`.
  FieldRange more;
};

struct Thing {
  geometry::Point at;
  double height = 0;  ///< Above the floor, in map units.
  int angle = 0;      ///< Degrees.
  int type = 0;
  std::uint32_t flags = 0;  ///< As a binary format stores them. UDMF's are in `more`.
  int id = 0;
  int special = 0;
  std::array<int, 5> args{};
  FieldRange more;
};

/// A fault in a level's lumps that engines get past.
struct Flaw {
  std::string_view code;  ///< As `check` reports it.
  std::string message;    ///< Without the level's name.
  std::uint32_t line = no_index;
};

/// A level as it is stored, with every index checked. Names keep their letter case, and point into
/// `source`.
struct Level {
  LevelLumps source;
  Format format = Format::doom;
  std::string udmf_namespace;  ///< In lower case.
  std::vector<Vertex> vertices;
  std::vector<Linedef> linedefs;
  std::vector<Sidedef> sidedefs;
  std::vector<Sector> sectors;
  std::vector<Thing> things;
  std::vector<Field> fields;
  std::vector<Flaw> flaws;

  /// Whether lines have Hexen's specials with arguments, rather than Doom's with a tag.
  [[nodiscard]] bool has_hexen_specials() const;

  [[nodiscard]] Fields fields_of(FieldRange range) const {
    return Fields(std::span(fields).subspan(range.first, range.count));
  }
  [[nodiscard]] geometry::Segment segment_of(const Linedef& line) const {
    return {vertices[line.from].at, vertices[line.to].at};
  }
  /// A sidedef's sector; `no_index` for `no_index`.
  [[nodiscard]] std::uint32_t sector_of(std::uint32_t sidedef) const {
    return sidedef == no_index ? no_index : sidedefs[sidedef].sector;
  }
};

/// Throws InputError if the level is damaged or past a limit. Does not read nodes.
[[nodiscard]] Level read_level(const LevelLumps& lumps);

}  // namespace sectorkit::doom
