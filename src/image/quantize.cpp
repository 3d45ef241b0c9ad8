#include "image/quantize.hpp"

#include <algorithm>
#include <bit>
#include <unordered_set>

namespace sectorkit::image {
namespace {

constexpr int answer_bits = 14;
constexpr std::array channels{&Colour::red, &Colour::green, &Colour::blue};

/// The channel in which some colours differ most, after how much they do.
std::pair<int, std::size_t> widest_channel(std::span<const Colour> colours) {
  std::pair<int, std::size_t> widest{0, 0};
  for (std::size_t i = 0; i < channels.size(); ++i) {
    const auto [least, most] = std::ranges::minmax(colours, {}, channels[i]);
    widest = std::max(widest, {most.*channels[i] - least.*channels[i], i});
  }
  return widest;
}

Colour mean_of(std::span<const Colour> colours) {
  Colour mean{.alpha = 255};
  for (const auto channel : channels) {
    std::size_t sum = 0;
    for (const Colour colour : colours) sum += colour.*channel;
    mean.*channel = static_cast<std::uint8_t>(sum / colours.size());
  }
  return mean;
}

}  // namespace

ColourMatcher::ColourMatcher(std::span<const Colour> colours) : answers_(1 << answer_bits) {
  for (const Colour colour : colours) {
    by_green_.push_back({colour, static_cast<std::uint8_t>(by_green_.size())});
  }
  std::ranges::stable_sort(by_green_, {}, [](const Candidate& c) { return c.colour.green; });
}

std::uint8_t ColourMatcher::nearest(Colour colour) {
  colour.alpha = 255;
  Candidate& answer =
      answers_[std::bit_cast<std::uint32_t>(colour) * 0x9e3779b1U >> (32 - answer_bits)];
  if (answer.colour == colour) return answer.index;

  // The weights follow the eye. The search spreads out from the same green until that alone is
  // too far off.
  std::pair<int, std::uint8_t> best{1 << 30, 0};
  const auto consider = [&](const Candidate& candidate) {
    const int red = candidate.colour.red - colour.red;
    const int green = candidate.colour.green - colour.green;
    const int blue = candidate.colour.blue - colour.blue;
    if (4 * green * green > best.first) return false;
    best = std::min(best, {3 * red * red + 4 * green * green + 2 * blue * blue, candidate.index});
    return true;
  };
  const auto start = std::ranges::lower_bound(by_green_, colour.green, {},
                                              [](const Candidate& c) { return c.colour.green; });
  for (auto up = start; up != by_green_.end() && consider(*up);) ++up;
  for (auto down = start; down != by_green_.begin() && consider(*(down - 1));) --down;
  answer = {colour, best.second};
  return answer.index;
}

std::vector<Colour> main_colours(const Picture& picture, std::size_t count) {
  std::unordered_set<std::uint32_t> seen;
  std::vector<Colour> colours;
  for (Colour pixel : picture.pixels) {
    pixel.alpha = 255;
    if (seen.insert(std::bit_cast<std::uint32_t>(pixel)).second) colours.push_back(pixel);
  }
  if (colours.size() <= count) return colours;

  struct Box {
    std::span<Colour> colours;
    std::pair<int, std::size_t> widest;
  };
  std::vector<Box> boxes{{colours, widest_channel(colours)}};
  while (boxes.size() < count) {
    Box& box = *std::ranges::max_element(boxes, {}, &Box::widest);
    std::ranges::stable_sort(box.colours, {}, channels[box.widest.second]);
    const std::span<Colour> low = box.colours.first(box.colours.size() / 2);
    const std::span<Colour> high = box.colours.subspan(low.size());
    box = {low, widest_channel(low)};
    boxes.push_back({high, widest_channel(high)});
  }
  std::vector<Colour> means(boxes.size());
  std::ranges::transform(boxes, means.begin(), [](const Box& box) { return mean_of(box.colours); });
  return means;
}

}  // namespace sectorkit::image
