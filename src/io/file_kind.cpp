#include "io/file_kind.hpp"

#include <algorithm>
#include <sstream>

#include "base/text.hpp"

namespace sectorkit {
namespace {

FileKind kind_of_binary(std::string_view head) {
  using enum FileKind;
  constexpr std::pair<std::string_view, FileKind> signatures[] = {
      {"IWAD", iwad},        {"PWAD", pwad},        {"PK\3\4", zip},  {"PK\5\6", zip},
      {"WAD2", texture_wad}, {"WAD3", texture_wad}, {"\x89PNG", png}, {"glTF", glb}};
  for (const auto& [signature, kind] : signatures) {
    if (head.starts_with(signature)) return kind;
  }
  return binary;
}

bool is_pair_list(const std::string& head) {
  std::istringstream lines(head);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with('#') && line.find_first_not_of("0123456789, \r") != std::string::npos) {
      return false;
    }
  }
  return true;
}

FileKind kind_of_text(std::string_view head) {
  head = without_byte_order_mark(head);
  const std::string text =
      to_lower(head.substr(std::min(head.find_first_not_of(" \t\r\n"), head.size())));
  const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
  if (text.starts_with('<') && (has("<!doctype html") || has("<html"))) return FileKind::html;
  if (text.starts_with('<') && has("<svg")) return FileKind::svg;
  if (text.starts_with('{') && has("\":")) return FileKind::json;
  return is_pair_list(text) ? FileKind::pair_list : FileKind::text;
}

}  // namespace

FileKind kind_of(std::span<const Blob> pieces) {
  std::string head;
  for (const Blob& piece : pieces) head += piece.text().substr(0, telling_bytes - head.size());
  // Each of the binary formats has a zero in its header.
  return head.find('\0') == std::string::npos ? kind_of_text(head) : kind_of_binary(head);
}

std::string_view describe(FileKind kind) {
  constexpr std::string_view names[] = {
      "an IWAD",       "a PWAD",         "a PK3 or ZIP",  "a texture WAD",
      "a PNG picture", "a glTF model",   "a binary file", "a text file",
      "a web page",    "an SVG picture", "a JSON file",   "a list of sector pairs"};
  return names[static_cast<int>(kind)];
}

}  // namespace sectorkit
