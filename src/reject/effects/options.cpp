#include "reject/effects/options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/number.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"

namespace sectorkit::reject {
namespace {

struct Syntax {
  std::string_view name;
  int numbers = 0;  ///< They come before the lists.
  int lists = 0;
  std::string_view arguments;
};

/// In the order of Keyword.
constexpr std::array<Syntax, 23> syntaxes{{
    {"BAND", 2, 1, "BLIND|SAFE from to (sectors)"},
    {"BLIND", 1, 1, "distance (sectors)"},
    {"BLOCK", 0, 2, "linedef linedef"},
    {"DISTANCE", 1, 0, "units"},
    {"DOOR", 1, 0, "count"},
    {"EXCLUDE", 0, 2, "(lookers) (targets)"},
    {"GROUP", 0, 2, "leader (sectors)"},
    {"INCLUDE", 0, 2, "(lookers) (targets)"},
    {"INVERT", 0, 0, "BAND|BLIND|SAFE ..."},
    {"LEFT", 0, 1, "linedef"},
    {"LENGTH", 1, 0, "borders"},
    {"LINE", 0, 1, "linedef"},
    {"NODOOR", 0, 1, "(sectors)"},
    {"NOMAP", 0, 0, "alone"},
    {"NOPROCESS", 0, 0, "[file [level]], with quotes around a name that has spaces"},
    {"ONE", 0, 2, "linedef linedef"},
    {"PERFECT", 0, 0, "alone"},
    {"PREPROCESS", 1, 0, "count"},
    {"PROCESS", 0, 1, "(sectors)"},
    {"REPORT", 1, 0, "borders"},
    {"RIGHT", 0, 1, "linedef"},
    {"SAFE", 1, 1, "distance (sectors)"},
    {"TRACE", 0, 1, "(sectors)"},
}};

constexpr auto all_keywords = [] {
  std::array<Keyword, syntaxes.size()> keywords{};
  for (std::size_t i = 0; i < keywords.size(); ++i) keywords[i] = static_cast<Keyword>(i);
  return keywords;
}();

constexpr int max_number = 1'000'000'000;
constexpr std::string_view digits = "0123456789";

const Syntax& syntax_of(Keyword keyword) { return syntaxes[static_cast<std::size_t>(keyword)]; }

bool is_number(std::string_view word) {
  return !word.empty() && word.find_first_not_of(digits) == std::string_view::npos;
}

std::string quoted(std::string_view word) { return fmt::format("'{}'", word.substr(0, 40)); }

class OptionReader {
 public:
  explicit OptionReader(const Origin& origin) : option_{.origin = origin}, rest_(origin.text) {}

  Option read() && {
    using enum Keyword;
    Keyword keyword = read_keyword(all_keywords);
    option_.inverted = keyword == invert;
    if (option_.inverted) keyword = read_keyword(std::array{band, blind, safe});
    option_.banded = keyword == band;
    const Syntax& syntax = *syntax_;
    option_.keyword = option_.banded ? read_keyword(std::array{blind, safe}) : keyword;
    syntax_ = &syntax;

    for (int i = 0; i < syntax.numbers; ++i) option_.numbers[i] = read_number();
    for (int i = 0; i < syntax.lists; ++i) option_.lists[i] = read_list(i + 1 == syntax.lists);
    if (keyword == noprocess) read_table_source();
    if (!at_end()) fail_syntax(fmt::format("{} is too much", quoted(rest_)));
    if (option_.banded) check_order(option_.numbers[0], option_.numbers[1], " ");
    return std::move(option_);
  }

 private:
  void skip(std::string_view characters) {
    rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(characters)));
  }
  bool at_end() {
    skip(" ,");
    return rest_.empty();
  }
  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  bool accept(std::string_view word) {
    skip(" ");
    return same_name(rest_.substr(0, word.size()), word) && !take(word.size()).empty();
  }
  /// Up to the next of `ends`, but at least one character.
  std::string_view word(std::string_view ends) {
    if (at_end()) fail_syntax("something is missing at the end");
    return take(rest_.find_first_of(ends, 1));
  }

  Keyword read_keyword(std::span<const Keyword> choices) {
    const Keyword keyword = find_keyword(word(" ,("), choices, option_.origin);
    syntax_ = &syntax_of(keyword);
    return keyword;
  }

  int read_number(std::string_view ends = " ,()") {
    const std::string_view text = word(ends);
    const std::string_view magnitude = text.substr(text.starts_with('-') ? 1 : 0);
    if (magnitude.empty() || magnitude.find_first_not_of(digits) != std::string_view::npos) {
      const bool is_like_tag = text.find(':') != std::string_view::npos || to_upper(text[0]) == 'T';
      fail_syntax(fmt::format("{} is not a whole number{}", quoted(text),
                              is_like_tag ? " (did you mean tag:N?)" : ""));
    }
    const int value = parse_number<int>(text).value_or(-1);
    if (value < 0 || value > max_number) {
      fail(fmt::format("{} is out of range; the nearest valid number is {}", quoted(text),
                       text[0] == '-' ? 0 : max_number));
    }
    return value;
  }

  ListItem read_item() {
    skip(" ,");
    ListItem item{.is_tag = accept("tag:")};
    item.first = item.last = read_number(" ,()-");
    // "3 -5" is more likely a negative number than a range.
    if (rest_.starts_with('-') ? accept("-") : rest_.starts_with(" - ") && accept("-")) {
      item.last = read_number();
    }
    check_order(item.first, item.last, "-");
    return item;
  }

  /// Without brackets, the last list takes the rest of the line, and any other is one item.
  List read_list(bool is_last) {
    List list;
    if (!at_end() && accept("(")) {
      while (!at_end() && rest_[0] != ')') list.push_back(read_item());
      if (!accept(")")) fail_syntax("a list lacks its closing bracket");
      if (list.empty()) fail_syntax("a list is empty");
      return list;
    }
    do {
      list.push_back(read_item());
    } while (is_last && !at_end());
    return list;
  }

  void read_table_source() {
    if (at_end()) return;
    const bool has_quotes = accept("\"");
    std::string path(word(has_quotes ? "\"" : " "));
    if (has_quotes && !accept("\"")) fail_syntax("a name lacks its closing quote");
    std::ranges::replace(path, '\\', '/');
    option_.wad = path;
    if (at_end()) return;
    const std::string_view level = word(" ");
    const std::string standard = standard_level_name(level);
    option_.wad_level = standard.empty() ? to_upper(level) : standard;
  }

  void check_order(int first, int last, std::string_view between) const {
    if (first <= last) return;
    fail(fmt::format("{0}{2}{1} runs backwards; did you mean {1}{2}{0}?", first, last, between));
  }
  [[noreturn]] void fail(std::string_view cause) const {
    throw OptionsError(option_.origin, cause);
  }
  [[noreturn]] void fail_syntax(std::string_view cause) const {
    if (syntax_ == nullptr) fail("expected an option");
    fail(fmt::format("{}; write {} {}", cause, syntax_->name, syntax_->arguments));
  }

  Option option_;
  std::string_view rest_;
  const Syntax* syntax_ = nullptr;
};

/// A line without its comment, and with single spaces between its words.
std::string statement_of(std::string_view line) {
  constexpr std::string_view no_break_space = "\xc2\xa0";
  std::string text;
  bool in_quotes = false;
  while (!line.empty() && (in_quotes || line[0] != '#')) {
    const bool is_wide = line.starts_with(no_break_space);
    if (line[0] == '"') in_quotes = !in_quotes;
    if (in_quotes || !(is_wide || static_cast<unsigned char>(line[0]) <= ' ')) {
      text += line.substr(0, is_wide ? 2 : 1);
    } else if (!text.empty() && text.back() != ' ') {
      text += ' ';
    }
    line.remove_prefix(is_wide ? 2 : 1);
  }
  if (text.ends_with(' ')) text.pop_back();
  return text;
}

/// The level whose section this statement starts; empty if it is an option.
std::string heading_of(const Origin& origin, std::span<const std::string> level_names) {
  const std::string word = to_upper(origin.text);
  if (word.size() > 2 && word.starts_with('[') && word.ends_with(']')) {
    return word.substr(1, word.size() - 2);
  }
  if (std::ranges::count(syntaxes, word, &Syntax::name) != 0) return {};
  if (std::ranges::count(level_names, word) != 0) return to_upper(word);
  const std::string first = word.substr(0, word.find(' '));
  std::string name = standard_level_name(first);
  if (!name.empty() && first != word) {
    throw OptionsError(origin, fmt::format("put {} on a line of its own", name));
  }
  return name;
}

Keyword find_keyword(std::string_view word, std::span<const Keyword> choices, const Origin& origin,
                     std::vector<std::string_view> other_words) {
  std::vector<Keyword> matches;
  for (const Keyword keyword : choices) {
    if (same_name(name_of(keyword).substr(0, word.size()), word)) matches.push_back(keyword);
    other_words.push_back(name_of(keyword));
  }
  if (matches.size() == 1) return matches[0];
  if (matches.empty()) {
    throw OptionsError(origin, fmt::format("unknown word {}; did you mean {}?", quoted(word),
                                           nearest_word(word, other_words)));
  }
  std::string names(name_of(matches[0]));
  for (std::size_t i = 1; i < matches.size(); ++i) {
    names += fmt::format("{}{}", i + 1 == matches.size() ? " or " : ", ", name_of(matches[i]));
  }
  throw OptionsError(origin, fmt::format("{} is ambiguous; did you mean {}?", quoted(word), names));
}

}  // namespace

std::string Origin::location() const {
  return line == 0 ? file : fmt::format("{} line {}", file, line);
}

std::string_view name_of(Keyword keyword) { return syntax_of(keyword).name; }

Keyword find_keyword(std::string_view word, std::span<const Keyword> choices,
                     const Origin& origin) {
  return find_keyword(word, choices, origin, {});
}

std::string standard_level_name(std::string_view word) {
  std::string name = to_upper(word);
  if (name.starts_with("MAP") && is_number(name.substr(3))) {
    return name.size() == 4 ? name.insert(3, "0") : name;
  }
  const std::size_t m = name.find('M');
  const bool is_episodic = name.starts_with('E') && m != std::string::npos &&
                           is_number(name.substr(1, m - 1)) && is_number(name.substr(m + 1));
  return is_episodic ? name : "";
}

Option parse_option(const Origin& origin) { return OptionReader(origin).read(); }

std::vector<Option> parse_options(std::string_view text, const std::string& file,
                                  std::span<const std::string> level_names) {
  if (text.size() > max_options_size) {
    throw OptionsError({file}, "is larger than the limit of 1 MiB");
  }
  text = without_byte_order_mark(text.substr(0, text.find_last_not_of('\0') + 1));
  if (text.find('\0') != std::string_view::npos) {
    throw OptionsError({file}, "is UTF-16, or no text at all; save it as UTF-8");
  }
  // DOS ends a text at Ctrl-Z.
  text = text.substr(0, text.find('\x1a'));

  std::vector<Option> options;
  std::string section;
  for (int line = 1; !text.empty(); ++line) {
    const std::size_t end = std::min(text.size(), text.find_first_of("\r\n"));
    const Origin origin{file, line, statement_of(text.substr(0, end))};
    text.remove_prefix(std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));
    if (origin.text.empty()) continue;
    if (std::string heading = heading_of(origin, level_names); !heading.empty()) {
      section = std::move(heading);
      continue;
    }
    if (origin.text.find_first_of(" ,(") == std::string::npos) {
      // A word on its own may as well be a slip for a level's name.
      find_keyword(origin.text, all_keywords, origin, {level_names.begin(), level_names.end()});
    }
    options.push_back(parse_option(origin));
    options.back().section = section;
  }
  return options;
}

}  // namespace sectorkit::reject
