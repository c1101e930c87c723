#include "datafile/rows.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace gpubench {
namespace {

// As many as a spreadsheet has. Any more stay together in the last cell.
constexpr size_t kMostColumns = 16'384;

bool is_line_end(char letter) { return letter == '\n' || letter == '\r'; }

}  // namespace

std::string_view Rows::take_quoted() {
  size_t end = rest_.find('"', 1);
  while (end != std::string_view::npos && rest_.substr(end).starts_with("\"\"")) {
    end = rest_.find('"', end + 2);
  }
  if (end == std::string_view::npos) {
    unclosed_ = true;
    return {};
  }
  const std::string_view inside = rest_.substr(1, end - 1);
  rest_.remove_prefix(end + 1);
  return inside;
}

std::string_view Rows::take_cell() {
  while (rest_.starts_with(' ') || (rest_.starts_with('\t') && separator_ != '\t')) {
    rest_.remove_prefix(1);
  }
  const char* const start = rest_.data();
  const std::string_view inside = rest_.starts_with('"') ? take_quoted() : std::string_view();
  const char separator = cells_.size() < kMostColumns ? separator_ : kNoSeparator;
  size_t length = 0;
  while (length < rest_.size() && rest_[length] != separator && !is_line_end(rest_[length])) {
    ++length;
  }
  const std::string_view tail = rest_.substr(0, length);
  rest_.remove_prefix(length);
  const bool is_quoted = inside.data() != nullptr && trimmed(tail).empty();
  return trimmed(is_quoted ? inside : std::string_view(start, rest_.data() - start));
}

bool Rows::next() {
  while (!rest_.empty()) {
    cells_.clear();
    start_ = rest_.data();
    for (bool ended = false; !ended;) {
      const std::string_view cell = take_cell();
      cells_.push_back(cell);
      ended = rest_.empty() || is_line_end(rest_.front());
      if (!rest_.empty()) rest_.remove_prefix(1);
    }
    if (!std::ranges::all_of(cells_, &std::string_view::empty)) return true;
  }
  cells_.clear();
  return false;
}

}  // namespace gpubench
