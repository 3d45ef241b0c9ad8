#pragma once

#include <string>
#include <string_view>

#include "doom/map/level.hpp"

namespace sectorkit::doom {

/// The tokens of a TEXTMAP. Every failure is an InputError that names the line.
class UdmfScanner {
 public:
  UdmfScanner(std::string_view text, std::string where);

  [[nodiscard]] bool at_end() {
    skip_blanks();
    return at_ == text_.size();
  }

  /// Takes `symbol` if it is next.
  bool accept(char symbol) {
    if (at_end() || text_[at_] != symbol) return false;
    ++at_;
    return true;
  }

  std::string_view word();
  /// The `= value;` after a key.
  std::string_view assigned_value();

  [[noreturn]] void fail(std::string_view cause) const;

 private:
  void skip_blanks() {
    while (at_ < text_.size() && static_cast<unsigned char>(text_[at_]) <= ' ') ++at_;
    if (at_ < text_.size() && text_[at_] == '/') skip_comments();
  }
  void skip_comments();
  std::string_view rest_of_string();

  std::string_view text_;
  std::string where_;
  std::size_t at_ = 0;
};

}  // namespace sectorkit::doom
