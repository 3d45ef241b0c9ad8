#include "image/drawing.hpp"

#include <fmt/core.h>
#include <stb_easy_font.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "base/parallel.hpp"

namespace sectorkit::image {
namespace {

using geometry::Vec2;

/// Samples across one pixel.
constexpr int fineness = 3;

std::string plain_ascii(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  return text;
}

std::string svg_colour(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

std::string svg_path(std::span<const Vec2> points) {
  std::string path;
  for (const Vec2 point : points) {
    path += fmt::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : ' ', point.x, point.y);
  }
  return path;
}

std::string svg_text(const std::string& text) {
  std::string safe;
  for (const char c : plain_ascii(text)) {
    safe += c == '<' || c == '>' || c == '&' ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return safe;
}

/// Some rows of the picture, in samples.
struct Band {
  int top;  ///< Its first row among all samples.
  Picture samples;

  [[nodiscard]] int row_from(double y) const { return sample_from(y, top, top + samples.height); }
  [[nodiscard]] int column_from(double x) const { return sample_from(x, 0, samples.width); }

 private:
  /// The first sample at or past a coordinate.
  static int sample_from(double at, int least, int most) {
    return static_cast<int>(std::clamp<double>(std::ceil(at * fineness - 0.5), least, most));
  }
};

void paint(Band& band, const Drawing::Fill& fill) {
  std::vector<std::pair<int, int>> crossings;
  for (const std::vector<Vec2>& loop : fill.loops) {
    for (std::size_t i = 0; i < loop.size(); ++i) {
      Vec2 top = loop[i];
      Vec2 bottom = loop[(i + 1) % loop.size()];
      if (top.y > bottom.y) std::swap(top, bottom);
      const int end = band.row_from(bottom.y);
      for (int row = band.row_from(top.y); row < end; ++row) {
        const double part = ((row + 0.5) / fineness - top.y) / (bottom.y - top.y);
        crossings.emplace_back(row, band.column_from(top.x + (bottom.x - top.x) * part));
      }
    }
  }
  std::ranges::sort(crossings);
  for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
    const auto [row, first] = crossings[i];
    std::fill_n(&band.samples.at(0, row - band.top) + first, crossings[i + 1].second - first,
                fill.colour);
  }
}

void paint(Band& band, const Drawing::Strokes& strokes) {
  for (const auto& [a, b] : strokes.lines) {
    if (band.row_from(std::min(a.y, b.y) - strokes.width) ==
        band.row_from(std::max(a.y, b.y) + strokes.width)) {
      continue;
    }
    const double length = std::sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
    if (length == 0) continue;
    const double dx = (b.x - a.x) / length * strokes.width / 2;
    const double dy = (b.y - a.y) / length * strokes.width / 2;
    const std::vector<Vec2> outline{{a.x - dx - dy, a.y - dy + dx},
                                    {b.x + dx - dy, b.y + dy + dx},
                                    {b.x + dx + dy, b.y + dy - dx},
                                    {a.x - dx + dy, a.y - dy - dx}};
    paint(band, Drawing::Fill{strokes.colour, {outline}});
  }
}

void paint(Band& band, const Drawing::Label& label) {
  /// As stb writes them, four to a rectangle.
  struct Vertex {
    float x;
    float y;
    float z;
    std::uint32_t colour;
  };
  constexpr std::size_t most_per_letter = 64;
  constexpr double scale = 2;
  std::string text = plain_ascii(label.text);
  std::vector<Vertex> vertices(text.size() * most_per_letter);
  const int count = stb_easy_font_print(0, 1, text.data(), nullptr, vertices.data(),
                                        static_cast<int>(vertices.size() * sizeof(Vertex)));
  for (int i = 0; i < count; ++i) {
    std::vector<Vec2> outline;
    for (const Vertex& vertex : std::span(vertices).subspan(4 * i, 4)) {
      outline.push_back({label.top_left.x + scale * vertex.x, label.top_left.y + scale * vertex.y});
    }
    paint(band, Drawing::Fill{label.colour, {outline}});
  }
}

}  // namespace

std::string to_svg(const Drawing& drawing) {
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}">
<rect width="{0}" height="{1}" fill="{2}"/>
)",
      drawing.width, drawing.height, svg_colour(drawing.background));
  for (const Drawing::Fill& fill : drawing.fills) {
    svg += fmt::format(R"(<path fill="{}" fill-rule="evenodd" d=")", svg_colour(fill.colour));
    for (const std::vector<Vec2>& loop : fill.loops) svg += svg_path(loop) + 'Z';
    svg += "\"/>\n";
  }
  for (const Drawing::Strokes& strokes : drawing.strokes) {
    svg += fmt::format(R"(<path stroke="{}" stroke-width="{}" stroke-linecap="square" d=")",
                       svg_colour(strokes.colour), strokes.width);
    for (const std::array<Vec2, 2>& line : strokes.lines) svg += svg_path(line);
    svg += "\"/>\n";
  }
  for (const Drawing::Label& label : drawing.labels) {
    svg += fmt::format(
        R"(<text x="{}" y="{}" fill="{}" font-family="sans-serif" font-size="18">{}</text>)",
        label.top_left.x, label.top_left.y + 16, svg_colour(label.colour), svg_text(label.text));
    svg += '\n';
  }
  return svg + "</svg>\n";
}

Picture to_picture(const Drawing& drawing) {
  constexpr std::size_t band_height = 96;
  Picture picture(drawing.width, drawing.height);
  parallel_for_ranges(drawing.height, band_height, [&](std::size_t first, std::size_t last) {
    const auto top = static_cast<int>(first);
    const auto rows = static_cast<int>(last - first);
    Band band{top * fineness, {drawing.width * fineness, rows * fineness}};
    std::ranges::fill(band.samples.pixels, drawing.background);
    for (const Drawing::Fill& fill : drawing.fills) paint(band, fill);
    for (const Drawing::Strokes& strokes : drawing.strokes) paint(band, strokes);
    for (const Drawing::Label& label : drawing.labels) paint(band, label);
    std::ranges::copy(resized(band.samples, drawing.width, rows).pixels, &picture.at(0, top));
  });
  return picture;
}

}  // namespace sectorkit::image
