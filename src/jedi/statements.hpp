#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sectorkit::jedi {

/// The engine keeps places as 16.16 numbers.
inline constexpr double max_coordinate = 32768;

/// Reads the engine's text files: one statement a line, in any letter case, spacing and line
/// ending. Colons count as spaces. Comments run from `#` or `//` to the line's end, or from `/*`
/// to `*/`. Every failure is an InputError that names the line.
class Statements {
 public:
  /// Starts on the first statement. `text` must outlive this.
  Statements(std::string_view text, std::string where);

  [[nodiscard]] bool at_end() const { return words_.empty(); }
  /// Drops the rest of this statement.
  void next();

  /// Takes the next word if it is `keyword`.
  bool accept(std::string_view keyword);
  void expect(std::string_view keyword);
  /// Empty at the end of the statement.
  std::string_view word();
  /// Always finite.
  double number();
  /// A number within the range of the engine's places.
  double coordinate();
  std::int64_t integer();

  /// Names the record that later failures are about. `kind` must outlive this.
  void enter(std::string_view kind, std::size_t index);
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  void split_line();
  [[noreturn]] void fail_expecting(std::string_view what) const;

  std::string_view rest_;
  std::string where_;
  std::vector<std::string_view> words_;
  std::size_t taken_ = 0;
  std::size_t line_ = 0;
  bool in_comment_ = false;
  std::string_view record_kind_;
  std::size_t record_index_ = 0;
};

}  // namespace sectorkit::jedi
