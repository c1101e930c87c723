#pragma once

#include <string_view>
#include <vector>

namespace gpubench {

inline constexpr char kNoSeparator = '\n';

// Walks through delimited text, passing over empty rows. Cells are parts of that text, without
// their quotes and the blanks around them.
class Rows {
 public:
  Rows(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  // Moves to the next row, or returns false at the end.
  bool next();

  [[nodiscard]] const std::vector<std::string_view>& cells() const { return cells_; }
  [[nodiscard]] bool has_unclosed_quote() const { return unclosed_; }

 private:
  std::string_view take_cell();
  std::string_view take_quoted();

  std::string_view rest_;
  char separator_;
  std::vector<std::string_view> cells_;
  bool unclosed_ = false;
};

}  // namespace gpubench
