#include "image/drawing.hpp"

#include <fmt/core.h>
#include <stb_easy_font.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace sectorkit::image {
namespace {

using Spot = Drawing::Spot;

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

std::string svg_path(std::span<const Spot> spots) {
  std::string path;
  for (const Spot spot : spots) {
    path += fmt::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : ' ', spot.x, spot.y);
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

/// The first sample at or past a coordinate.
int sample_from(double at, int count) {
  return static_cast<int>(std::clamp<double>(std::ceil(at * fineness - 0.5), 0, count));
}

void paint(Picture& samples, const Drawing::Fill& fill) {
  std::vector<std::pair<int, int>> crossings;
  for (const std::vector<Spot>& loop : fill.loops) {
    for (std::size_t i = 0; i < loop.size(); ++i) {
      Spot top = loop[i];
      Spot bottom = loop[(i + 1) % loop.size()];
      if (top.y > bottom.y) std::swap(top, bottom);
      const int end = sample_from(bottom.y, samples.height);
      for (int row = sample_from(top.y, samples.height); row < end; ++row) {
        const double part = ((row + 0.5) / fineness - top.y) / (bottom.y - top.y);
        crossings.emplace_back(row, sample_from(top.x + (bottom.x - top.x) * part, samples.width));
      }
    }
  }
  std::ranges::sort(crossings);
  for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
    const auto [row, first] = crossings[i];
    for (int x = first; x < crossings[i + 1].second; ++x) samples.at(x, row) = fill.colour;
  }
}

void paint(Picture& samples, const Drawing::Strokes& strokes) {
  for (const auto& [a, b] : strokes.lines) {
    const double length = std::sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
    if (length == 0) continue;
    const double dx = (b.x - a.x) / length * strokes.width / 2;
    const double dy = (b.y - a.y) / length * strokes.width / 2;
    const std::vector<Spot> outline{{a.x - dx - dy, a.y - dy + dx},
                                    {b.x + dx - dy, b.y + dy + dx},
                                    {b.x + dx + dy, b.y + dy - dx},
                                    {a.x - dx + dy, a.y - dy - dx}};
    paint(samples, Drawing::Fill{strokes.colour, {outline}});
  }
}

void paint(Picture& samples, const Drawing::Label& label) {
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
    std::vector<Spot> outline;
    for (const Vertex& vertex : std::span(vertices).subspan(4 * i, 4)) {
      outline.push_back({label.top_left.x + scale * vertex.x, label.top_left.y + scale * vertex.y});
    }
    paint(samples, Drawing::Fill{label.colour, {outline}});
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
    for (const std::vector<Spot>& loop : fill.loops) svg += svg_path(loop) + 'Z';
    svg += "\"/>\n";
  }
  for (const Drawing::Strokes& strokes : drawing.strokes) {
    svg += fmt::format(R"(<path stroke="{}" stroke-width="{}" stroke-linecap="square" d=")",
                       svg_colour(strokes.colour), strokes.width);
    for (const std::array<Spot, 2>& line : strokes.lines) svg += svg_path(line);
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
  Picture samples(drawing.width * fineness, drawing.height * fineness);
  std::ranges::fill(samples.pixels, drawing.background);
  for (const Drawing::Fill& fill : drawing.fills) paint(samples, fill);
  for (const Drawing::Strokes& strokes : drawing.strokes) paint(samples, strokes);
  for (const Drawing::Label& label : drawing.labels) paint(samples, label);
  return resized(samples, drawing.width, drawing.height);
}

}  // namespace sectorkit::image
