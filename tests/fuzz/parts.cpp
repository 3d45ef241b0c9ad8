#include "fuzz/parts.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "support/game_archives.hpp"

namespace sectorkit::fuzz {
namespace {

constexpr std::string_view mark = "\n@@";

/// Takes the text up to `end`, and drops `end`.
std::string_view take(std::string_view& rest, std::string_view end) {
  const std::string_view taken = rest.substr(0, rest.find(end));
  rest.remove_prefix(std::min(rest.size(), taken.size() + end.size()));
  return taken;
}

}  // namespace

Blob bundle(const Parts& parts) {
  std::string input;
  for (const archive::Lump& lump : parts) {
    input.append(mark).append(lump.name).append("\n").append(lump.data.text());
  }
  return text(input);
}

Parts unbundle(const Blob& input) {
  Parts parts;
  std::string_view rest = input.text();
  for (take(rest, mark); !rest.empty();) {
    std::string_view data = take(rest, mark);
    const std::string name = to_upper(take(data, "\n"));
    parts.push_back({name, Blob::own(std::vector(data.begin(), data.end()))});
  }
  return parts;
}

Blob part(const Parts& parts, std::string_view name) {
  const auto found = std::ranges::find(parts, name, &archive::Lump::name);
  return found == parts.end() ? Blob() : found->data;
}

Parts operator+(Parts parts, const Parts& more) {
  parts.insert(parts.end(), more.begin(), more.end());
  return parts;
}

archive::Stack stack_of(const Parts& parts) {
  archive::Stack stack;
  stack.add(test::make_grp(parts), "input.grp");
  return stack;
}

std::vector<std::string> lines_of(std::string_view characters) {
  std::vector<std::string> lines;
  while (!characters.empty()) lines.emplace_back(take(characters, "\n"));
  return lines;
}

}  // namespace sectorkit::fuzz
