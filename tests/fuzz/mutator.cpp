// Most of libFuzzer's changes break a level's structure, and end in an early refusal. Half of these
// keep the structure, and put an extreme number into it.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <random>
#include <string>
#include <string_view>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace {

constexpr std::array extreme_words{
    "0",     "1",      "-1",     "2",      "255",     "0.0001",     "-0.00002",    "1e-300",
    "32767", "-32768", "65536",  "262144", "-262144", "1000000",    "-1000000",    "4194304",
    "1e9",   "1e300",  "-1e300", "nan",    "1048575", "2147483647", "-2147483647", "4294967295"};
constexpr std::array<std::int32_t, 6> extreme_shorts{0, 1, -1, 0x7fff, -0x8000, 0x2000};
constexpr std::array<std::int32_t, 6> extreme_longs{0, -1, INT32_MAX, INT32_MIN, 1 << 24, -1 << 24};

const auto& any_of(const auto& choices, std::minstd_rand& random) {
  return choices[random() % choices.size()];
}

void put_word(std::string& text, std::size_t from, std::minstd_rand& random) {
  const std::size_t digit = text.find_first_of("0123456789", from);
  if (digit == std::string::npos) return;
  constexpr std::string_view in_number = "0123456789.-";
  const std::size_t first = text.find_last_not_of(in_number, digit) + 1;
  text.replace(first, text.find_first_not_of(in_number, digit) - first,
               random() % 4 == 0 ? std::to_string(random() % 400) : any_of(extreme_words, random));
}

void put_bytes(std::string& bytes, std::size_t at, std::minstd_rand& random) {
  const bool is_long = random() % 3 == 0;
  const std::int32_t value = any_of(is_long ? extreme_longs : extreme_shorts, random);
  std::memcpy(&bytes[at], &value, std::min<std::size_t>(is_long ? 4 : 2, bytes.size() - at));
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  std::minstd_rand random(seed);
  if (size == 0 || random() % 2 == 0) return LLVMFuzzerMutate(data, size, room);
  std::string input(data, data + size);
  const std::size_t at = random() % size;
  const bool is_text = std::string_view(input).substr(at, 16).find('\0') == std::string::npos;
  is_text ? put_word(input, at, random) : put_bytes(input, at, random);
  size = std::min(input.size(), room);
  std::copy_n(input.begin(), size, data);
  return size;
}
