#pragma once

#include <string_view>
#include <vector>

namespace sectorkit::doom {

struct Token {
  std::string_view text;  ///< A string keeps its quotes. Never empty.
  int line = 0;
};

/// The words, quoted strings and marks `{}=,` of a text lump, without comments in the style of C.
[[nodiscard]] std::vector<Token> tokens_of(std::string_view text);

}  // namespace sectorkit::doom
