#include "convert/brushes/map_writer.hpp"

#include <algorithm>
#include <numbers>

#include "convert/brushes/number_text.hpp"
#include "convert/brushes/quake2_flags.hpp"

namespace sectorkit::convert {
namespace {

using namespace std::string_view_literals;

/// A compiler finds a brush's corners from its planes, and moves those that are nearly whole. If
/// that tilts a short edge, it takes the edge's bevel for a second plane and drops both from a
/// clipping hull, which then leaks. With six decimals that happens.
constexpr int plane_decimals = 10;
constexpr int mapping_decimals = 6;

double wrapped(double offset, int size) {
  return std::round((offset - std::floor(offset / size + 1e-6) * size) * 1000) / 1000;
}

/// Gathers text, and hands it on in large pieces.
class TextBuffer {
 public:
  explicit TextBuffer(const std::function<void(std::string_view)>& write) : write_(write) {}

  /// Where up to `size` characters may go. `keep` then takes their end.
  [[nodiscard]] char* room_for(std::size_t size) {
    if (used_ + size > text_.size()) make_room(size);
    return text_.data() + used_;
  }
  void keep(const char* end) { used_ = end - text_.data(); }

  void operator+=(std::string_view more) {
    keep(std::copy(more.begin(), more.end(), room_for(more.size())));
  }
  void flush() { write_({text_.data(), std::exchange(used_, 0)}); }

 private:
  [[gnu::noinline]] void make_room(std::size_t size) {
    flush();
    text_.resize(std::max(text_.size(), size));
  }

  const std::function<void(std::string_view)>& write_;
  std::string text_ = std::string(1 << 17, '\0');
  std::size_t used_ = 0;
};

class MapWriter {
 public:
  MapWriter(const TexInfos& texinfos, const MapStyle& style, Materials& materials, TextBuffer& text)
      : texinfos_(texinfos),
        style_(style),
        materials_(materials),
        is_quake_(is_quake(style.format)),
        used_(texinfos.textures().size()),
        text_(text) {}

  void write(std::span<const Entity> entities) {
    // TrenchBroom reads these two lines.
    constexpr std::array headers{"Quake\n// Format: Standard", "Quake\n// Format: Valve",
                                 "Quake 2\n// Format: Quake2",
                                 "Quake 3\n// Format: Quake3 (legacy)"};
    text_ += std::string("// Game: ") + headers[static_cast<std::size_t>(style_.format)] + '\n';
    for (const Entity& entity : entities) {
      text_ += "{\n";
      for (const auto& [key, value] : entity.properties) put_property(key, value);
      if (&entity == entities.data()) {
        if (style_.format == Format::valve) put_property("mapversion", "220");
        if (!style_.names_folder && !style_.textures.empty()) put_property("wad", style_.textures);
      }
      for (const Brush& brush : entity.brushes) put_brush(brush);
      text_ += "}\n";
    }
  }

 private:
  void put_property(std::string_view key, std::string_view value) {
    put_in_quotes(key.substr(0, 31), ' ');
    put_in_quotes(value.substr(0, 1000), '\n');
  }

  /// Compilers know no escapes, so what could end a string or a line is replaced.
  void put_in_quotes(std::string_view words, char separator) {
    char* end = text_.room_for(words.size() + 3);
    *end++ = '"';
    for (const char c : words) {
      *end++ = c == '\\' ? '/' : c == '"' || static_cast<unsigned char>(c) < ' ' ? '_' : c;
    }
    *end++ = '"';
    *end++ = separator;
    text_.keep(end);
  }

  void put_numbers(std::initializer_list<double> values) {
    char* end = text_.room_for(values.size() * NumberWriter::max_size);
    for (const double value : values) end = mapping_numbers_.write(end, value);
    text_.keep(end);
  }

  void put_point(Vec3 point) {
    char* end = text_.room_for(3 * NumberWriter::max_size + 4);
    *end++ = '(';
    end = plane_numbers_.write(end, point.x);
    end = plane_numbers_.write(end, point.y);
    end = plane_numbers_.write(end, point.z);
    text_.keep(std::copy_n(" ) ", 3, end));
  }

  void put_brush(const Brush& brush) {
    // Quake takes a brush's contents from its first face, so that one has the main texture.
    const auto drawn = std::ranges::find_if(
        brush.faces, [](const BrushFace& face) { return face.texinfo != no_index; });
    const std::uint32_t main = drawn == brush.faces.end() ? no_index : drawn->texinfo;
    const std::uint32_t contents = contents_of(brush);
    text_ += "{\n";
    for (const BrushFace& face : brush.faces) put_face(face, brush.contents, main, contents);
    text_ += "}\n";
    // The shaders of gratings let all things through.
    if (style_.format == Format::quake3 && brush.contents == Contents::solid && has_holes(brush)) {
      put_brush({brush.faces, Contents::barrier});
    }
  }

  [[nodiscard]] bool has_holes(const Brush& brush) const {
    return std::ranges::any_of(brush.faces, [&](const BrushFace& face) {
      return face.texinfo == no_index || use_of(texinfos_[face.texinfo]) == Use::masked ||
             texinfos_[face.texinfo].opacity < 1;
    });
  }

  [[nodiscard]] std::uint32_t contents_of(const Brush& brush) const {
    using namespace quake2;
    if (is_quake_ || brush.contents == Contents::structural || brush.contents == Contents::trigger)
      return 0;
    if (style_.format == Format::quake3) return brush.contents == Contents::slime ? 0U : detail;
    switch (brush.contents) {
      case Contents::passable:
        return detail | mist;
      case Contents::clip:
        return player_clip | monster_clip;
      case Contents::ladder:
        return player_clip | monster_clip | ladder;
      case Contents::liquid:
        return water;
      case Contents::slime:
        return detail | slime;
      case Contents::barrier:
        return detail | window;
      default:
        return has_holes(brush) ? detail | window : detail;
    }
  }

  void put_face(const BrushFace& face, Contents kind, std::uint32_t main, std::uint32_t contents) {
    const Placement& place = style_.placement;
    const std::array points{place(face.points[0]), place(face.points[1]), place(face.points[2])};
    const Vec3 normal = cross(points[0] - points[1], points[2] - points[1]);
    for (const Vec3 point : points) put_point(point);

    const bool is_tool = kind == Contents::clip || kind == Contents::ladder ||
                         kind == Contents::barrier || kind == Contents::trigger;
    const bool borrows = kind == Contents::structural || kind == Contents::liquid;
    const std::uint32_t texinfo = is_tool                               ? no_index
                                  : face.texinfo == no_index && borrows ? main
                                                                        : face.texinfo;
    std::uint32_t flags = 0;
    if (texinfo == no_index) {
      put_tool(kind);
      put_plain_mapping(normal);
      if (kind != Contents::structural) flags = quake2::not_drawn;
    } else {
      const world::Surface& surface = texinfos_[texinfo];
      Use use = use_of(surface);
      if (kind == Contents::structural && use == Use::masked) use = Use::opaque;
      if (kind == Contents::passable && style_.format == Format::quake3) use = Use::masked;
      if (kind == Contents::liquid) use = Use::liquid;
      const Material*& material = used_[surface.texture][static_cast<std::size_t>(use)];
      if (material == nullptr)
        material = &materials_.add(texinfos_.textures()[surface.texture], use);
      put_name(material->name);
      if (face.texinfo == no_index || use == Use::sky) {
        put_plain_mapping(normal);
      } else {
        put_mapping(place(surface.mapping), *material, normal, points[1]);
      }
      flags = quake2::flags_of(use).surface;
      if (texinfos_.textures()[surface.texture].scroll.x != 0) flags |= quake2::flowing;
      if (kind != Contents::structural && surface.opacity < 1) {
        flags |= surface.opacity < 0.5 ? quake2::one_third_opaque : quake2::two_thirds_opaque;
      }
    }
    if (!is_quake_)
      put_numbers({1.0 * contents, style_.format == Format::quake2 ? 1.0 * flags : 0, 0});
    text_ += "\n";
  }

  void put_name(const std::string& name) {
    if (style_.names_folder) {
      text_ += style_.textures;
      text_ += "/";
    }
    text_ += name;
  }

  void put_tool(Contents kind) {
    const auto index = static_cast<std::size_t>(kind);
    constexpr std::array names{"blank", "skip", "skip",    "clip",      "clip",
                               "skip",  "clip", "trigger", "*slimeskip"};
    constexpr std::array shaders{"caulk",  "nodraw",   "nodraw",  "clip",   "ladderclip",
                                 "nodraw", "weapclip", "trigger", "trigger"};
    if (style_.format == Format::quake3) {
      text_ += "common/";
      text_ += shaders[index];
    } else {
      // In Quake II it is a solid without drawn faces, which editors should not take for a clip.
      const char* const name = (kind == Contents::barrier || kind == Contents::slime) && !is_quake_
                                   ? "skip"
                                   : names[index];
      if (tools_[index] == nullptr) tools_[index] = &materials_.add_tool(name);
      put_name(tools_[index]->name);
    }
  }

  /// The axes of space that a face's texture follows by default, and the third. Earlier rows win
  /// ties, as in the compilers.
  static std::array<double Vec3::*, 3> base_axes(Vec3 normal) {
    const double x = std::abs(normal.x);
    const double y = std::abs(normal.y);
    if (std::abs(normal.z) >= std::max(x, y)) return {&Vec3::x, &Vec3::y, &Vec3::z};
    if (x >= y) return {&Vec3::y, &Vec3::z, &Vec3::x};
    return {&Vec3::x, &Vec3::z, &Vec3::y};
  }

  void put_plain_mapping(Vec3 normal) {
    const auto dropped = base_axes(normal)[2];
    text_ += style_.format != Format::valve ? " 0 0 0 1 1"sv
             : dropped == &Vec3::z          ? " [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1"sv
             : dropped == &Vec3::x          ? " [ 0 1 0 0 ] [ 0 0 -1 0 ] 0 1 1"sv
                                            : " [ 1 0 0 0 ] [ 0 0 -1 0 ] 0 1 1"sv;
  }

  void put_mapping(const world::Mapping& mapping, const Material& material, Vec3 normal, Vec3 on) {
    const double wider = 1.0 * material.width / material.source.width;
    const double taller = 1.0 * material.height / material.source.height;
    const Vec3 u = mapping.u_axis * wider;
    const Vec3 v = mapping.v_axis * taller;
    // Compilers refuse a mapping that gives a whole line of the face one texel.
    if (std::abs(dot(cross(u, v), normal)) < 1e-9 * length(normal))
      return put_plain_mapping(normal);
    if (style_.format == Format::valve) {
      const Vec3 s = normalized(u);
      const Vec3 t = normalized(v);
      text_ += " [";
      put_numbers({s.x, s.y, s.z, wrapped(mapping.u_offset * wider, material.width)});
      text_ += " ] [";
      put_numbers({t.x, t.y, t.z, wrapped(mapping.v_offset * taller, material.height)});
      text_ += " ]";
      return put_numbers({0, 1 / length(u), 1 / length(v)});
    }

    // The other formats project along an axis, then turn and stretch. They cannot shear.
    const auto axes = base_axes(normal);
    const auto rate = [&](Vec3 axis, std::size_t i) {
      return axis.*axes[i] - axis.*axes[2] * (normal.*axes[i]) / (normal.*axes[2]);
    };
    const double size = std::hypot(rate(u, 0), rate(u, 1));
    const double s_rate = rate(u, 0) < 0 ? -size : size;
    const double cos = rate(u, 0) / s_rate;
    const double sin = rate(u, 1) / s_rate;
    const double t_rate = rate(v, 0) * sin - rate(v, 1) * cos;
    const double a = on.*axes[0];
    const double b = on.*axes[1];
    put_numbers({wrapped(mapping.u(on) * wider - (a * cos + b * sin) * s_rate, material.width),
                 wrapped(mapping.v(on) * taller - (a * sin - b * cos) * t_rate, material.height),
                 std::atan2(sin, cos) * 180 / std::numbers::pi, 1 / s_rate, 1 / t_rate});
  }

  const TexInfos& texinfos_;
  const MapStyle& style_;
  Materials& materials_;
  bool is_quake_;
  std::vector<std::array<const Material*, 4>> used_;  ///< Per texture and use.
  std::array<const Material*, 9> tools_{};            ///< Per contents.
  TextBuffer& text_;
  NumberWriter plane_numbers_{plane_decimals};
  NumberWriter mapping_numbers_{mapping_decimals};
};

}  // namespace

void write_map(std::span<const Entity> entities, const TexInfos& texinfos, const MapStyle& style,
               Materials& materials, const std::function<void(std::string_view)>& write) {
  TextBuffer text(write);
  MapWriter(texinfos, style, materials, text).write(entities);
  text.flush();
}

}  // namespace sectorkit::convert
