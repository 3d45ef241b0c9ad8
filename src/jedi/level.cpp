#include "jedi/level.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "jedi/statements.hpp"

namespace sectorkit::jedi {
namespace {

/// Nothing is allocated by a count: records are added as they are found.
class LevelParser {
 public:
  LevelParser(std::string_view text, const std::string& where) : in_(text, where) {}

  Level parse() && {
    read_header();
    read_textures();
    sector_count_ = read_count("NUMSECTORS");
    read_counted("SECTOR", "NUMSECTORS", sector_count_, [&] {
      in_.enter("sector", level_.sectors.size());
      level_.sectors.push_back(read_sector());
    });
    level_.has_uncounted_sectors = in_.accept("SECTOR");
    return std::move(level_);
  }

 private:
  void read_header() {
    if (!in_.accept("LEV")) in_.fail("is not a Dark Forces level, which starts with LEV 2.1");
    if (const std::string_view version = in_.word(); version != "2.1") {
      in_.fail(fmt::format("is a LEV of version \"{}\"; only 2.1 is known", version.substr(0, 8)));
    }
    for (in_.next();; in_.next()) {
      if (in_.accept("PALETTE")) {
        level_.palette = to_upper(in_.word());
      } else if (!in_.accept("LEVELNAME") && !in_.accept("MUSIC") && !in_.accept("PARALLAX")) {
        return;
      }
    }
  }

  void read_textures() {
    read_list("TEXTURE", "TEXTURES", read_count("TEXTURES"), [&] {
      const std::string_view name = in_.word();
      level_.textures.push_back(same_name(name, "<NoTexture>") ? "" : to_upper(name));
      in_.next();
    });
  }

  std::size_t read_count(std::string_view keyword) {
    in_.expect(keyword);
    const std::int64_t count = in_.integer();
    if (count < 0) in_.fail(fmt::format("{} is negative", keyword));
    in_.next();
    return count;
  }

  /// Calls `read` after each `keyword` that starts a statement. There must be `count` in a row.
  template <class Read>
  void read_counted(std::string_view keyword, std::string_view counter, std::size_t count,
                    Read read) {
    for (std::size_t i = 0; i < count; ++i) {
      if (!in_.accept(keyword)) {
        const std::string found =
            in_.at_end() ? "the file's end" : fmt::format("\"{}\"", in_.word().substr(0, 40));
        in_.fail(fmt::format("{} announces {}, but {} comes after {}", counter, count, found, i));
      }
      read();
    }
  }

  /// The same, and no more may follow.
  template <class Read>
  void read_list(std::string_view keyword, std::string_view counter, std::size_t count, Read read) {
    read_counted(keyword, counter, count, read);
    if (in_.accept(keyword))
      in_.fail(fmt::format("{} announces {}, but more follow", counter, count));
  }

  /// An index below `count`, and at least `least`.
  int read_index(std::string_view kind, std::int64_t least, std::size_t count) {
    const std::int64_t index = in_.integer();
    if (index < least || index >= static_cast<std::int64_t>(count)) {
      in_.fail(fmt::format("refers to {} {}, but there are only {}", kind, index, count));
    }
    return static_cast<int>(index);
  }

  /// Editors write lights as signed or as unsigned numbers of 16 bits.
  int read_light() { return static_cast<std::int16_t>(in_.integer()); }
  std::uint32_t read_flags() { return static_cast<std::uint32_t>(in_.integer()); }

  /// Released levels hide signs with absurd offsets.
  double read_offset() { return std::clamp(in_.number(), -max_coordinate, max_coordinate); }

  Surface read_surface(std::string_view keyword) {
    in_.expect(keyword);
    return {static_cast<int>(in_.integer()), read_offset(), read_offset()};
  }

  double read_altitude(std::string_view plane) {
    in_.expect(plane);
    in_.expect("ALTITUDE");
    const double altitude = in_.coordinate();
    in_.next();
    return altitude;
  }

  void read_plane(std::string_view plane, Surface& surface, double& altitude) {
    in_.expect(plane);
    surface = read_surface("TEXTURE");
    in_.next();
    altitude = read_altitude(plane);
  }

  Sector read_sector() {
    Sector sector{.id = in_.integer()};
    in_.next();
    if (in_.accept("NAME")) {
      sector.name = in_.word();
      in_.next();
    }
    in_.expect("AMBIENT");
    sector.light = read_light();
    in_.next();
    read_plane("FLOOR", sector.floor, sector.floor_altitude);
    read_plane("CEILING", sector.ceiling, sector.ceiling_altitude);
    sector.second_altitude = read_altitude("SECOND");
    in_.expect("FLAGS");
    sector.flags = read_flags();
    in_.next();
    in_.expect("LAYER");
    in_.next();

    vertices_.clear();
    read_list("X", "VERTICES", read_count("VERTICES"), [&] {
      const double x = in_.coordinate();
      in_.expect("Z");
      vertices_.push_back({x, in_.coordinate()});
      in_.next();
    });
    read_list("WALL", "WALLS", read_count("WALLS"), [&] {
      sector.walls.push_back(read_wall());
      in_.next();
    });
    return sector;
  }

  Wall read_wall() {
    Wall wall;
    in_.expect("LEFT");
    wall.left = vertices_[read_index("vertex", 0, vertices_.size())];
    in_.expect("RIGHT");
    wall.right = vertices_[read_index("vertex", 0, vertices_.size())];
    // Each of the three parts ends in a number that the game does not use.
    wall.middle = read_surface("MID");
    in_.word();
    wall.top = read_surface("TOP");
    in_.word();
    wall.bottom = read_surface("BOT");
    in_.word();
    wall.sign = read_surface("SIGN");
    in_.expect("ADJOIN");
    wall.adjoin = read_index("sector", -1, sector_count_);
    in_.expect("MIRROR");
    wall.mirror = static_cast<int>(in_.integer());
    in_.expect("WALK");
    in_.word();
    in_.expect("FLAGS");
    wall.flags = read_flags();
    in_.word();
    wall.walk_flags = read_flags();
    in_.expect("LIGHT");
    wall.light = read_light();
    return wall;
  }

  Statements in_;
  Level level_;
  std::size_t sector_count_ = 0;
  std::vector<Vertex> vertices_;
};

}  // namespace

Level read_level(std::string_view text, const std::string& where) {
  return LevelParser(text, where).parse();
}

}  // namespace sectorkit::jedi
