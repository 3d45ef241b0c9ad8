#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "image/picture.hpp"

namespace sectorkit::image {

/// Finds the nearest of some colours, and remembers its answers. For one thread.
class ColourMatcher {
 public:
  /// At most 256 colours, and at least one.
  explicit ColourMatcher(std::span<const Colour> colours);

  [[nodiscard]] std::uint8_t nearest(Colour colour);

 private:
  struct Candidate {
    Colour colour;
    std::uint8_t index = 0;
  };

  std::vector<Candidate> by_green_;
  std::vector<Candidate> answers_;
};

/// At most `count` opaque colours that stand for a picture's: its own if it has no more, and
/// otherwise those of Heckbert's median cut.
[[nodiscard]] std::vector<Colour> main_colours(const Picture& picture, std::size_t count);

}  // namespace sectorkit::image
