#include "support/level_writer.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <stdexcept>

#include "base/byte_writer.hpp"
#include "io/file.hpp"
#include "support/files.hpp"
#include "support/projects.hpp"

namespace sectorkit::test {
namespace {

using namespace doom;
using geometry::to_units;
using geometry::unit;

std::vector<archive::Lump> binary_lumps(const Level& level) {
  const bool is_hexen = level.format == Format::hexen;
  std::vector<archive::Lump> lumps{{level.source.name, {}}};
  ByteWriter out;
  const auto put_action = [&](const auto& record) {
    out.u8(record.special);
    for (const int arg : record.args) out.u8(arg);
  };
  for (const Thing& thing : level.things) {
    if (is_hexen) out.u16le(thing.id);
    out.u16le(thing.at.x / unit).u16le(thing.at.y / unit);
    if (is_hexen) out.u16le(static_cast<int>(thing.height));
    out.u16le(thing.angle).u16le(thing.type).u16le(thing.flags);
    if (is_hexen) put_action(thing);
  }
  lumps.push_back({"THINGS", out.finish()});
  for (const Linedef& line : level.linedefs) {
    out.u16le(line.from).u16le(line.to).u16le(line.flags);
    if (is_hexen) put_action(line);
    if (!is_hexen) out.u16le(line.special).u16le(line.tag);
    out.u16le(line.front).u16le(line.back);
  }
  lumps.push_back({"LINEDEFS", out.finish()});
  for (const Sidedef& side : level.sidedefs) {
    out.u16le(side.offset_x).u16le(side.offset_y);
    out.name(side.upper, 8).name(side.lower, 8).name(side.middle, 8).u16le(side.sector);
  }
  lumps.push_back({"SIDEDEFS", out.finish()});
  for (const Vertex& vertex : level.vertices)
    out.u16le(vertex.at.x / unit).u16le(vertex.at.y / unit);
  lumps.push_back({"VERTEXES", out.finish()});
  for (const Sector& sector : level.sectors) {
    out.u16le(sector.floor)
        .u16le(sector.ceiling)
        .name(sector.floor_flat, 8)
        .name(sector.ceiling_flat, 8);
    out.u16le(sector.light).u16le(sector.special).u16le(sector.tag);
  }
  lumps.push_back({"SECTORS", out.finish()});
  if (is_hexen) lumps.push_back({"BEHAVIOR", {}});
  return lumps;
}

std::string textmap(const Level& level) {
  const bool has_name = !level.udmf_namespace.empty();
  std::string text = fmt::format("namespace = \"{}\";\n", has_name ? level.udmf_namespace : "doom");
  const auto put = [&](std::string_view key, int value, int usual = 0) {
    if (value != usual) text += fmt::format(" {} = {};", key, value);
  };
  const auto put_action = [&](const auto& record) {
    put("special", record.special);
    for (int i = 0; i < 5; ++i) put(fmt::format("arg{}", i), record.args[i]);
  };
  const auto put_point = [&](std::string_view block, geometry::Point at) {
    text += fmt::format("{} {{ x = {:#}; y = {:#};", block, to_units(at.x), to_units(at.y));
  };
  const auto close = [&](FieldRange more) {
    for (const Field& field : level.fields_of(more).all()) {
      text += fmt::format(" {} = {};", field.key, field.value);
    }
    text += " }\n";
  };
  for (const Thing& thing : level.things) {
    put_point("thing", thing.at);
    put("height", static_cast<int>(thing.height));
    put("angle", thing.angle);
    put("type", thing.type);
    put("id", thing.id);
    put_action(thing);
    if (thing.flags != 0)
      text +=
          " skill1 = true; skill2 = true; skill3 = true; skill4 = true; skill5 = true; single = "
          "true;";
    close(thing.more);
  }
  for (const Vertex& vertex : level.vertices) {
    put_point("vertex", vertex.at);
    close(vertex.more);
  }
  for (const Linedef& line : level.linedefs) {
    text += fmt::format("linedef {{ v1 = {}; v2 = {};", line.from, line.to);
    put("sidefront", static_cast<int>(line.front), -1);
    put("sideback", static_cast<int>(line.back), -1);
    put("id", line.tag);
    put_action(line);
    int bit = 0;
    for (const char* flag :
         {"blocking", "blockmonsters", "twosided", "dontpegtop", "dontpegbottom", "secret"}) {
      if ((line.flags >> bit++ & 1) != 0) text += fmt::format(" {} = true;", flag);
    }
    close(line.more);
  }
  for (const Sidedef& side : level.sidedefs) {
    text += fmt::format(
        R"(sidedef {{ sector = {}; texturetop = "{}"; texturebottom = "{}"; texturemiddle = "{}";)",
        side.sector, side.upper, side.lower, side.middle);
    put("offsetx", side.offset_x);
    put("offsety", side.offset_y);
    close(side.more);
  }
  for (const Sector& sector : level.sectors) {
    text += fmt::format(R"(sector {{ texturefloor = "{}"; textureceiling = "{}";)",
                        sector.floor_flat, sector.ceiling_flat);
    put("heightfloor", sector.floor);
    put("heightceiling", sector.ceiling);
    put("lightlevel", sector.light, 160);
    put("special", sector.special);
    put("id", sector.tag);
    close(sector.more);
  }
  return text;
}

}  // namespace

std::vector<archive::Lump> lumps_of(const Level& level) {
  if (level.format != Format::udmf) return binary_lumps(level);
  return {{level.source.name, {}}, {"TEXTMAP", Blob::own(textmap(level))}, {"ENDMAP", {}}};
}

Blob wad_of(const Level& level) { return archive::make_wad(lumps_of(level)); }

Level level_in(const Blob& wad) {
  return read_level(test::project_of(wad, "test.wad").levels().at(0).lumps);
}

Blob with_nodes(const Blob& wad, const std::string& flags) {
  const ScratchFolder folder;
  const std::string command = fmt::format("zdbsp {} -o '{}' '{}' >/dev/null 2>&1", flags,
                                          folder.path("out.wad"), folder.write("in.wad", wad));
  if (std::system(command.c_str()) != 0)
    throw std::runtime_error("zdbsp failed, or is not installed");
  return read_file(folder.path("out.wad"));
}

}  // namespace sectorkit::test
