#include "doom/script_tokens.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace sectorkit::doom {

std::vector<Token> tokens_of(std::string_view text) {
  constexpr std::size_t npos = std::string_view::npos;
  std::vector<Token> tokens;
  text = without_byte_order_mark(text);
  for (int line = 1; !text.empty();) {
    const auto through = [&](std::string_view end, std::size_t from) {
      const std::size_t at = text.find(end, from);
      return at == npos ? text.size() : at + end.size();
    };
    const bool is_comment = text.starts_with("//") || text.starts_with("/*");
    const bool is_blank = static_cast<unsigned char>(text[0]) <= ' ';
    std::size_t size = 1;
    if (is_comment) {
      size = text[1] == '/' ? text.find_first_of("\r\n") : through("*/", 2);
    } else if (text[0] == '"') {
      while (size < text.size() && text[size] != '"') size += text[size] == '\\' ? 2 : 1;
      ++size;
    } else if (!is_blank && std::string_view("{}=,").find(text[0]) == npos) {
      size = text.find_first_of("{}=,\"/ \t\r\n", 1);
    }
    const std::string_view piece = text.substr(0, size);
    if (!is_comment && !is_blank) tokens.push_back({piece, line});
    line += static_cast<int>(std::ranges::count(piece, '\n'));
    text.remove_prefix(piece.size());
  }
  return tokens;
}

}  // namespace sectorkit::doom
