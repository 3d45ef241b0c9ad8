#pragma once

#include <string>
#include <vector>

#include "geometry/vector.hpp"
#include "image/picture.hpp"

namespace sectorkit::image {

/// Flat shapes and text, in pixels from the top left. Colours must be opaque. Fills are drawn
/// first, then strokes, then labels.
struct Drawing {
  /// What an odd number of the loops enclose.
  struct Fill {
    Colour colour;
    std::vector<std::vector<geometry::Vec2>> loops;
  };
  struct Strokes {
    Colour colour;
    double width = 1;
    std::vector<std::array<geometry::Vec2, 2>> lines;
  };
  /// What is not printable ASCII shows as "?".
  struct Label {
    Colour colour;
    geometry::Vec2 top_left;
    std::string text;
  };

  /// The room that a line of text takes.
  static constexpr double line_height = 24;

  int width = 0;
  int height = 0;
  Colour background;
  std::vector<Fill> fills;
  std::vector<Strokes> strokes;
  std::vector<Label> labels;
};

[[nodiscard]] std::string to_svg(const Drawing& drawing);
/// With smooth edges.
[[nodiscard]] Picture to_picture(const Drawing& drawing);

}  // namespace sectorkit::image
