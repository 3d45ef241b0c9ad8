#pragma once

#include <cstdint>
#include <string_view>

namespace sectorkit::viewer {

/// Reads a request, which is words and numbers with slashes between them. Whatever is missing or
/// out of range throws InputError.
class Words {
 public:
  explicit Words(std::string_view text) : rest_(text) {}

  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  [[nodiscard]] std::string_view rest() const { return rest_; }
  /// Takes the next word if it is this one.
  bool accept(std::string_view word);
  double number();
  /// A whole number from 0 to `count` - 1.
  std::uint32_t below(std::size_t count);
  [[noreturn]] void refuse() const;

 private:
  [[nodiscard]] std::string_view next() const { return rest_.substr(0, rest_.find('/')); }

  std::string_view rest_;
};

}  // namespace sectorkit::viewer
