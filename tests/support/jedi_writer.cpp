#include "support/jedi_writer.hpp"

#include <sstream>

#include "base/byte_writer.hpp"

namespace sectorkit::test {
namespace {

std::ostream& operator<<(std::ostream& out, const jedi::Surface& surface) {
  return out << surface.texture << ' ' << surface.x_offset << ' ' << surface.y_offset;
}

}  // namespace

std::string write_lev(const jedi::Level& level) {
  std::ostringstream out;
  out.precision(10);
  out << "LEV 2.1\nLEVELNAME TEST\nPALETTE " << level.palette
      << "\nMUSIC A.GMD\nPARALLAX 1024 1024\nTEXTURES " << level.textures.size() << '\n';
  for (const std::string& texture : level.textures) out << " TEXTURE: " << texture << " # one\n";
  out << "NUMSECTORS " << level.sectors.size() << '\n';
  for (const jedi::Sector& sector : level.sectors) {
    out << "SECTOR " << sector.id << "\n NAME " << sector.name << "\n AMBIENT " << sector.light
        << "\n FLOOR TEXTURE " << sector.floor << " 2\n FLOOR ALTITUDE " << sector.floor_altitude
        << "\n CEILING TEXTURE " << sector.ceiling << " 2\n CEILING ALTITUDE "
        << sector.ceiling_altitude << "\n SECOND ALTITUDE " << sector.second_altitude << "\n FLAGS "
        << sector.flags << " 0 0\n LAYER 0\n VERTICES " << 2 * sector.walls.size() << '\n';
    for (const jedi::Wall& wall : sector.walls) {
      for (const jedi::Vertex& at : {wall.left, wall.right}) {
        out << "  X: " << at.x << " Z: " << at.z << '\n';
      }
    }
    out << " WALLS " << sector.walls.size() << '\n';
    int vertex = 0;
    for (const jedi::Wall& wall : sector.walls) {
      out << "  WALL LEFT: " << vertex << " RIGHT: " << vertex + 1 << " MID: " << wall.middle
          << " 0 TOP: " << wall.top << " 0 BOT: " << wall.bottom << " 0 SIGN: " << wall.sign
          << " ADJOIN: " << wall.adjoin << " MIRROR: " << wall.mirror << " WALK: " << wall.adjoin
          << " FLAGS: " << wall.flags << " 0 " << wall.walk_flags << " LIGHT: " << wall.light
          << '\n';
      vertex += 2;
    }
  }
  return out.str();
}

Blob make_bm(int width, int height, const std::string& columns) {
  ByteWriter out;
  out.text("BM \x1e").u16le(width).u16le(height).u16le(width).u16le(height).u8(0x36);
  return out.name("", 19).text(columns).finish();
}

int add_jedi_room(jedi::Level& level, std::array<double, 3> from, std::array<double, 3> to) {
  if (level.textures.empty()) level.textures = {"WALL.BM"};
  if (level.palette.empty()) level.palette = "TEST.PAL";
  const int index = static_cast<int>(level.sectors.size());
  jedi::Sector sector{index, "", 31, {0}, {0}, -from[2] / 8, -to[2] / 8};
  const std::array<jedi::Vertex, 4> corners{{{from[0] / 8, to[1] / 8},
                                             {to[0] / 8, to[1] / 8},
                                             {to[0] / 8, from[1] / 8},
                                             {from[0] / 8, from[1] / 8}}};
  for (int i = 0; i < 4; ++i) {
    jedi::Wall wall{corners[i], corners[(i + 1) % 4], {0}, {0}, {0}};
    for (int s = 0; s < index; ++s) {
      jedi::Sector& other = level.sectors[s];
      if (other.floor_altitude <= -to[2] / 8 || other.ceiling_altitude >= -from[2] / 8) continue;
      for (jedi::Wall& mirror : other.walls) {
        if (mirror.left != wall.right || mirror.right != wall.left) continue;
        wall.adjoin = s;
        wall.mirror = static_cast<int>(&mirror - other.walls.data());
        mirror.adjoin = index;
        mirror.mirror = i;
      }
    }
    sector.walls.push_back(wall);
  }
  level.sectors.push_back(sector);
  return index;
}

}  // namespace sectorkit::test
