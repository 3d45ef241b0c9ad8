#include "jedi/statements.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/number.hpp"
#include "base/text.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::jedi {
namespace {

constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
/// Control characters include the one that ends a DOS text file.
constexpr bool is_space(char c) { return static_cast<unsigned char>(c) <= ' ' || c == ':'; }

template <class Number>
bool parse(std::string_view word, Number& value) {
  if (word.starts_with('+')) word.remove_prefix(1);
  const std::optional<Number> number = parse_number<Number>(word);
  if (number) value = *number;
  return number.has_value();
}

}  // namespace

Statements::Statements(std::string_view text, std::string where)
    : rest_(without_byte_order_mark(text)), where_(std::move(where)) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    throw InputError(where_,
                     "is UTF-16 text, which the game cannot read; save it as ANSI or UTF-8");
  }
  next();
}

void Statements::next() {
  words_.clear();
  taken_ = 0;
  while (words_.empty() && !rest_.empty()) split_line();
}

void Statements::split_line() {
  ++line_;
  std::size_t length = 0;
  while (length < rest_.size() && !is_line_end(rest_[length])) ++length;
  const std::string_view line = rest_.substr(0, length);
  rest_.remove_prefix(length);
  rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : rest_.empty() ? 0 : 1);

  const auto starts_comment = [&](std::size_t at) {
    return line[at] == '#' ||
           (line[at] == '/' && at + 1 < length && (line[at + 1] == '/' || line[at + 1] == '*'));
  };
  for (std::size_t at = 0; at < length;) {
    if (in_comment_) {
      at = line.find("*/", at);
      if (at == std::string_view::npos) return;
      in_comment_ = false;
      at += 2;
    } else if (is_space(line[at])) {
      ++at;
    } else if (starts_comment(at)) {
      if (line.substr(at, 2) != "/*") return;
      in_comment_ = true;
      at += 2;
    } else {
      const std::size_t start = at;
      while (at < length && !is_space(line[at]) && !starts_comment(at)) ++at;
      words_.push_back(line.substr(start, at - start));
    }
  }
}

bool Statements::accept(std::string_view keyword) {
  const bool found = taken_ < words_.size() && same_name(words_[taken_], keyword);
  taken_ += found ? 1 : 0;
  return found;
}

void Statements::expect(std::string_view keyword) {
  if (!accept(keyword)) fail_expecting(keyword);
}

std::string_view Statements::word() {
  return taken_ < words_.size() ? words_[taken_++] : std::string_view();
}

double Statements::number() {
  double value = 0;
  if (taken_ == words_.size() || !parse(words_[taken_], value) || !std::isfinite(value)) {
    fail_expecting("a number");
  }
  ++taken_;
  return value;
}

double Statements::coordinate() {
  const double value = number();
  if (std::abs(value) > max_coordinate) {
    fail(fmt::format("{} is past the game's limit of {}", value, max_coordinate));
  }
  return value;
}

std::int64_t Statements::integer() {
  std::int64_t value = 0;
  if (taken_ == words_.size() || !parse(words_[taken_], value)) fail_expecting("a whole number");
  ++taken_;
  return value;
}

void Statements::enter(std::string_view kind, std::size_t index) {
  record_kind_ = kind;
  record_index_ = index;
}

void Statements::fail(std::string_view cause) const {
  const std::string record =
      record_kind_.empty() ? "" : fmt::format(", {} {}", record_kind_, record_index_);
  throw InputError(fmt::format("{}{}, line {}", where_, record, line_), cause);
}

void Statements::fail_expecting(std::string_view what) const {
  if (taken_ < words_.size()) {
    fail(fmt::format("expected {}, but found \"{}\"", what, words_[taken_].substr(0, 40)));
  }
  fail(fmt::format("expected {}, but the {} ends", what, at_end() ? "file" : "line"));
}

}  // namespace sectorkit::jedi
