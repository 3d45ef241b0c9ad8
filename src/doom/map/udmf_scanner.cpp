#include "doom/map/udmf_scanner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::doom {
namespace {

constexpr std::array<bool, 256> word_characters = [] {
  std::array<bool, 256> table{};
  for (int c = '!'; c < 256; ++c) table[c] = true;
  for (const unsigned char c : std::string_view("{}=;\"/")) table[c] = false;
  return table;
}();

}  // namespace

UdmfScanner::UdmfScanner(std::string_view text, std::string where)
    : text_(without_byte_order_mark(text)), where_(std::move(where)) {}

std::string_view UdmfScanner::word() {
  if (at_end()) fail("the text ends inside a block; it is cut short");
  std::size_t end = at_;
  while (end < text_.size() && word_characters[static_cast<unsigned char>(text_[end])]) ++end;
  if (end == at_) fail(fmt::format("expected a name or a value, not '{}'", text_[at_]));
  const std::size_t start = std::exchange(at_, end);
  return text_.substr(start, end - start);
}

std::string_view UdmfScanner::assigned_value() {
  if (!accept('=')) fail("expected '='");
  const std::string_view value = accept('"') ? rest_of_string() : word();
  const std::size_t end = at_;
  if (!accept(';')) {
    at_ = end;
    fail("expected ';' after the value");
  }
  return value;
}

std::string_view UdmfScanner::rest_of_string() {
  for (std::size_t end = at_; end < text_.size(); end += text_[end] == '\\' ? 2 : 1) {
    if (text_[end] != '"') continue;
    const std::size_t start = std::exchange(at_, end + 1);
    return text_.substr(start, end - start);
  }
  fail("a string has no closing quote");
}

void UdmfScanner::skip_comments() {
  while (at_ < text_.size()) {
    const std::string_view rest = text_.substr(at_);
    if (rest.starts_with("//")) {
      while (at_ < text_.size() && text_[at_] != '\n' && text_[at_] != '\r') ++at_;
    } else if (rest.starts_with("/*")) {
      const std::size_t end = rest.find("*/", 2);
      if (end == std::string_view::npos) fail("a comment is never closed");
      at_ += end + 2;
    } else if (static_cast<unsigned char>(rest[0]) <= ' ') {
      ++at_;
    } else {
      return;
    }
  }
}

void UdmfScanner::fail(std::string_view cause) const {
  const auto line = std::ranges::count(text_.substr(0, at_), '\n') + 1;
  throw InputError(fmt::format("{} line {}", where_, line), cause);
}

}  // namespace sectorkit::doom
