#pragma once

#include <string_view>
#include <vector>

namespace gpubench {

inline constexpr char kNoSeparator = '\n';

using Row = std::vector<std::string_view>;

// Walks through delimited text, passing over empty rows. Cells are parts of that text, without
// their quotes and the blanks around them.
class Rows {
 public:
  Rows(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  // Moves to the next row, or returns false at the end and leaves no cells.
  bool next();

  [[nodiscard]] const Row& cells() const { return cells_; }
  [[nodiscard]] const char* start() const { return start_; }
  [[nodiscard]] bool starts_with_quote() const { return *start_ == '"'; }
  [[nodiscard]] bool has_unclosed_quote() const { return unclosed_; }

 private:
  std::string_view take_cell();
  std::string_view take_quoted();

  std::string_view rest_;
  char separator_;
  Row cells_;
  const char* start_ = nullptr;
  bool unclosed_ = false;
};

}  // namespace gpubench
