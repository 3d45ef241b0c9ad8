#include "base/text.hpp"

#include <algorithm>

namespace sectorkit {

std::string to_upper(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) c = to_upper(c);
  return upper;
}

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

bool matches_mask(std::string_view name, std::string_view mask) {
  std::size_t at = 0;
  std::size_t after_star = std::string_view::npos;
  std::size_t retry_from = 0;
  for (std::size_t i = 0; i < name.size();) {
    if (at < mask.size() && mask[at] == '*') {
      after_star = ++at;
      retry_from = i;
    } else if (at < mask.size() && (mask[at] == '?' || to_upper(mask[at]) == to_upper(name[i]))) {
      ++at;
      ++i;
    } else if (after_star != std::string_view::npos) {
      at = after_star;
      i = ++retry_from;
    } else {
      return false;
    }
  }
  return mask.find_first_not_of('*', at) == std::string_view::npos;
}

std::string printable(std::string_view text) {
  std::string safe(text);
  std::ranges::replace_if(
      safe, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  return safe;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string changed;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    changed.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return changed.append(text);
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace sectorkit
