#include "doom/assets/texture_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "doom/map/udmf.hpp"
#include "doom/script_tokens.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::doom {
namespace {

using Kind = TextureDefinition::Kind;

class TextureTextReader {
 public:
  TextureTextReader(std::string_view text, const std::string& where)
      : tokens_(tokens_of(text)), where_(where) {}

  std::vector<TextureDefinition> read(const TextureInclude& include) && {
    std::vector<TextureDefinition> definitions;
    while (next_ < tokens_.size()) {
      if (accept("texture")) {
        definitions.push_back(definition(Kind::wall_and_flat));
      } else if (accept("walltexture")) {
        definitions.push_back(definition(Kind::wall));
      } else if (accept("flat")) {
        definitions.push_back(definition(Kind::flat));
      } else if (accept("sprite") || accept("graphic")) {
        definitions.push_back(definition(Kind::other));
      } else if (accept("#include")) {
        const std::string file = name();
        if (include) std::ranges::move(include(file), std::back_inserter(definitions));
      } else if (accept("remap") || accept("define") || accept("notrim")) {
        skip_line();
      } else {
        fail("expected Texture, WallTexture, Flat, Sprite or Graphic, not " + printable(take()));
      }
    }
    return definitions;
  }

 private:
  TextureDefinition definition(Kind kind) {
    // A texture may also be named so.
    if (accept("optional") && accept(",")) next_ -= 2;
    TextureDefinition result{name(), kind, after_comma(), after_comma()};
    for (bool is_open = accept("{"); is_open && !accept("}");) {
      if (accept("xscale")) {
        result.x_scale = scale();
      } else if (accept("yscale")) {
        result.y_scale = scale();
      } else if (accept("worldpanning")) {
        result.pans_in_map_units = true;
      } else if (accept("patch") || accept("sprite") || accept("graphic")) {
        result.patches.push_back(patch());
      } else {
        skip_property();
      }
    }
    return result;
  }

  TextureDefinition::Patch patch() {
    TextureDefinition::Patch result;
    result.name = name();
    result.x = after_comma();
    result.y = after_comma();
    double alpha = 1;
    bool is_mixed = false;
    for (bool is_open = accept("{"); is_open && !accept("}");) {
      if (accept("flipx")) {
        result.flips_x = true;
      } else if (accept("flipy")) {
        result.flips_y = true;
      } else if (accept("rotate")) {
        const double degrees = number();
        if (std::fmod(degrees, 90) != 0) fail("a patch turns only by multiples of 90 degrees");
        result.quarter_turns = static_cast<int>(degrees / 90) & 3;
      } else if (accept("alpha")) {
        alpha = std::clamp(number(), 0.0, 1.0);
      } else if (accept("style")) {
        is_mixed = !same_name(take(), "copy");
      } else {
        skip_property();
      }
    }
    if (is_mixed) result.opacity = alpha;
    return result;
  }

  void skip_property() {
    if (take() == "{") fail("the block before this one has no closing brace");
  }

  void skip_line() {
    const int line = tokens_[next_ - 1].line;
    while (next_ < tokens_.size() && tokens_[next_].line == line) ++next_;
  }

  bool accept(std::string_view word) {
    if (next_ == tokens_.size() || !same_name(tokens_[next_].text, word)) return false;
    ++next_;
    return true;
  }

  std::string_view take() {
    if (next_ == tokens_.size()) fail("the text ends inside a definition; it is cut short");
    return tokens_[next_++].text;
  }

  std::string name() {
    std::string_view word = take();
    if (word.starts_with('"')) {
      if (word.size() < 2 || !word.ends_with('"')) fail("a string has no closing quote");
      word = word.substr(1, word.size() - 2);
    }
    return to_upper(word);
  }

  double number() {
    constexpr double largest = 1e6;
    const std::string_view word = take();
    const std::optional<double> value = parse_udmf_number(word);
    if (!value || !(std::abs(*value) <= largest)) {
      fail("expected a number up to a million, not " + printable(word));
    }
    return *value;
  }

  int after_comma() {
    if (const std::string_view word = take(); word != ",") {
      fail("expected a comma, not " + printable(word));
    }
    return static_cast<int>(number());
  }

  double scale() {
    const double value = number();
    if (std::abs(value) < 1e-3 || std::abs(value) > 1e3) fail("a scale must be from 0.001 to 1000");
    return value;
  }

  /// At the token that was taken last.
  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError(fmt::format("{} line {}", where_, tokens_[next_ - 1].line), cause);
  }

  std::vector<Token> tokens_;
  const std::string& where_;
  std::size_t next_ = 0;
};

}  // namespace

std::vector<TextureDefinition> read_texture_text(std::string_view text, const std::string& where,
                                                 const TextureInclude& include) {
  // Some tools pad a lump with zeros.
  if (text.find('\0') < text.find_last_not_of('\0') + 1) {
    throw InputError(where, "is not plain text; save it as UTF-8");
  }
  return TextureTextReader(text, where).read(include);
}

}  // namespace sectorkit::doom
