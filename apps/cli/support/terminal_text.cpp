#include "cli/support/terminal_text.hpp"

#include <algorithm>
#include <cstdint>
#include <sstream>

#include "base/number.hpp"

namespace sectorkit::cli {
namespace {

std::string final_line(std::string_view keys) {
  std::string line;
  std::size_t column = 0;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (keys.substr(i).starts_with("\33[")) {
      const int number = leading_number<std::uint8_t>(keys.substr(i + 2)).value_or(1);
      i = keys.find_first_not_of("0123456789;?", i + 2);
      if (i == std::string_view::npos) break;
      if (keys[i] == 'G') column = std::max(number - 1, 0);
      if (keys[i] == 'K') line.resize(column, ' ');
    } else if (keys[i] == '\r') {
      column = 0;
    } else if (keys[i] == '\b') {
      column -= column != 0 ? 1 : 0;
    } else {
      line.resize(std::max(line.size(), column + 1), ' ');
      line[column++] = keys[i] == '\t' ? ' ' : keys[i];
    }
  }
  return line.erase(line.find_last_not_of(' ') + 1);
}

}  // namespace

std::vector<std::string> final_lines(std::string_view printed) {
  std::vector<std::string> lines;
  std::istringstream stream{std::string(printed)};
  for (std::string keys; std::getline(stream, keys);) lines.push_back(final_line(keys));
  std::erase(lines, "");
  return lines;
}

}  // namespace sectorkit::cli
