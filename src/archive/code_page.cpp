#include "archive/code_page.hpp"

#include <bit>
#include <cstdint>

namespace sectorkit::archive {
namespace {

/// What code page 437 shows below the space, and from 0x7f on.
constexpr std::u16string_view low_glyphs = u" ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
constexpr std::u16string_view high_glyphs =
    u"⌂ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐"
    u"¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘"
    u"╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0";
static_assert(low_glyphs.size() == 0x20 && high_glyphs.size() == 0x100 - 0x7f);

bool is_utf8_text(std::string_view name) {
  int awaited = 0;
  for (const std::uint8_t byte : name) {
    const int ones = std::countl_one(byte);
    if ((ones == 1) != (awaited > 0) || ones > 4) return false;
    if (byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r') return false;
    awaited = ones > 1 ? ones - 1 : awaited - ones;
  }
  return awaited == 0;
}

}  // namespace

std::string from_utf8_or_cp437(std::string_view name) {
  if (is_utf8_text(name)) return std::string(name);
  std::string text;
  for (const std::uint8_t byte : name) {
    const int code = byte < ' ' ? low_glyphs[byte] : byte < 0x7f ? byte : high_glyphs[byte - 0x7f];
    const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : 2;
    constexpr int lead_marks[] = {0, 0xc0, 0xe0};
    text += static_cast<char>(lead_marks[more] | code >> (6 * more));
    for (int i = more; i-- > 0;) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3f));
  }
  return text;
}

}  // namespace sectorkit::archive
