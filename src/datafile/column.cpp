#include "datafile/column.hpp"

#include <array>
#include <cctype>
#include <optional>
#include <utility>

#include <fmt/ranges.h>

#include "datafile/rows.hpp"
#include "support/numbers.hpp"
#include "support/numeric.hpp"

namespace gpubench {
namespace {

using Row = std::vector<std::string_view>;

// What tools write in place of a number.
bool is_missing_value(std::string_view cell) {
  constexpr auto kMarks =
      std::to_array<std::string_view>({"nan", "inf", "-inf", "na", "n/a", "#n/a", "null", "none"});
  const bool is_formula_error = cell.starts_with('#') && cell.find(' ') == std::string_view::npos &&
                                (cell.ends_with('!') || cell.ends_with('?'));
  return is_formula_error || find_name(cell, kMarks);
}

bool is_comment(const Row& row) {
  return row[0].starts_with("//") || (row[0].starts_with('#') && !is_missing_value(row[0]));
}

// A bad number counts too, so that it is refused and not passed over as a title.
bool is_meant_as_number(std::string_view cell) {
  const size_t digit = cell.find_first_not_of("+-.( ");
  if (digit == std::string_view::npos || std::isdigit(static_cast<uint8_t>(cell[digit])) == 0) {
    return is_missing_value(cell);
  }
  return std::ranges::count_if(cell, [](uint8_t letter) { return std::isalpha(letter); }) <= 1 ||
         parse_whole(cell) || lower_case(cell).starts_with("0x");
}

// The one that brings out a number in the most of the first rows. The earlier wins a tie, since
// "a;1,5" also has a number after its comma.
char find_separator(std::string_view text) {
  const auto rows_with_numbers = [sample = text.substr(0, 64 * kKiB)](char separator) {
    size_t count = 0;
    for (Rows rows(sample, separator); rows.next();) {
      const Row& row = rows.cells();
      count += static_cast<size_t>(separator == kNoSeparator
                                       ? parse_real(row[0]).has_value()
                                       : row.size() > 1 && !is_comment(row) &&
                                             std::ranges::any_of(row, is_meant_as_number));
    }
    return count;
  };
  return std::ranges::max({kNoSeparator, '\t', ';', ',', '|', ' '}, {}, rows_with_numbers);
}

size_t filled_cells(const Row& row) { return row.size() - std::ranges::count(row, ""); }

std::string_view column_name(std::string_view cell) {
  return trimmed(cell.substr(cell.starts_with('#') ? 1 : 0));
}

std::string names_text(const Row& header) {
  if (header.empty()) return "there is no header";
  return printable(
      fmt::format("the header has {:.200}", fmt::format("{}", fmt::join(header, ", "))));
}

class ColumnReader {
 public:
  ColumnReader(const TextFile& file, const CellVisitor& visit)
      : file_(file),
        visit_(visit),
        separator_(find_separator(file.text)),
        rows_(file.text, separator_) {}

  void read(const ColumnChoice& choice) {
    if (const auto* name = std::get_if<std::string>(&choice)) {
      const size_t column = find_header(*name);
      if (next_data_row()) read_rows(column);
      return;
    }
    if (!pass_titles()) return;
    if (const auto* number = std::get_if<uint64_t>(&choice)) {
      read_rows(*number - 1);
    } else if (std::ranges::count_if(row(), is_meant_as_number) == 1) {
      read_rows(std::ranges::find_if(row(), is_meant_as_number) - row().begin());
    } else {
      read_lone_row();
    }
  }

 private:
  [[nodiscard]] const Row& row() const { return rows_.cells(); }

  bool next_data_row() {
    while (rows_.next()) {
      if (rows_.has_unclosed_quote()) file_.fail(row()[0], "a quote is never closed");
      if (!is_comment(row()) && row() != header_) return true;
      if (separator_ != ' ' && row().size() > 1 && row().size() == header_.size() &&
          row() != header_ && std::ranges::any_of(row(), is_meant_as_number)) {
        file_.fail(row()[0], "may be a comment or data; delete the line, or its first character");
      }
    }
    return false;
  }

  // Stops at the first row with a number. The row before it is the header.
  bool pass_titles() {
    while (next_data_row()) {
      if (std::ranges::any_of(row(), is_meant_as_number)) return true;
      above_header_ = std::exchange(header_, row());
    }
    return false;
  }

  // A first row of data whose number is spoilt would pass for the header, and so be lost.
  [[nodiscard]] bool header_is_data(size_t column) const {
    const size_t width = row().size();
    if (width < 2 || column >= width || header_.size() != width || above_header_.size() != width)
      return false;
    const std::string_view cell = header_[column];
    return !above_header_[column].empty() &&
           (std::ranges::any_of(cell, [](uint8_t letter) { return std::isdigit(letter); }) ||
            std::ranges::none_of(cell, [](uint8_t letter) { return std::isalpha(letter); }));
  }

  size_t find_header(std::string_view name) {
    const auto is_wanted = [&](std::string_view cell) {
      return same_name(column_name(cell), name);
    };
    const Rows start = rows_;
    while (rows_.next()) {
      const auto matches = std::ranges::count_if(row(), is_wanted);
      if (matches > 1) file_.fail(row()[0], "several columns have that name; give a number");
      if (matches == 0) continue;
      header_ = row();
      return std::ranges::find_if(header_, is_wanted) - header_.begin();
    }
    rows_ = start;
    pass_titles();
    throw InputError("{}: no column is named \"{}\"; {}", file_.name, printable(name),
                     names_text(header_));
  }

  void read_lone_row() {
    const Row first = row();
    if (header_.size() > 1 || next_data_row()) {
      file_.fail(first[0],
                 "several columns hold numbers; choose one by name or number with "
                 "\"column\"; " +
                     names_text(header_));
    }
    if (separator_ == ',' && first.size() == 2 && first[1].size() == 3 &&
        first[1].data() == first[0].data() + first[0].size() + 1) {
      file_.fail(first[0], "this may be one number or two; put each on a line of its own");
    }
    // Not from the cells, of which a row holds only so many.
    const size_t begin = first[0].data() - file_.text.data();
    const size_t end = first.back().data() - file_.text.data() + first.back().size();
    std::string_view line = file_.text.substr(begin, end - begin);
    while (!line.empty()) {
      const size_t length = std::min(line.find(separator_), line.size());
      const std::string_view cell = trimmed(line.substr(0, length));
      if (separator_ != ' ' || !cell.empty()) visit_(cell, separator_);
      line.remove_prefix(std::min(length + 1, line.size()));
    }
  }

  void read_rows(size_t column) {
    if (header_is_data(column)) visit_(header_[column], separator_);
    const size_t width = header_.size() > 1 ? header_.size() : row().size();
    Row last;
    Row before_last;
    for (bool more = true; more; more = next_data_row()) {
      const Row& cells = row();
      // An unquoted separator in a name or a number shifts the cells after it.
      const bool is_wider =
          cells.size() > width &&
          !std::all_of(cells.begin() + width, cells.end(), std::mem_fn(&std::string_view::empty));
      if (is_wider || column >= cells.size()) {
        file_.fail(cells[0], fmt::format("has {} columns; expected {}", cells.size(),
                                         std::max(width, column + 1)));
      }
      visit_(cells[column], separator_);
      if (width == 1) continue;
      before_last.swap(last);
      last = cells;
    }
    constexpr auto kSums =
        std::to_array<std::string_view>({"total", "totals", "total:", "sum", "grand total"});
    const auto names_a_sum = [&](std::string_view cell) {
      return find_name(cell, kSums).has_value();
    };
    if (std::ranges::any_of(last, names_a_sum) ||
        (filled_cells(before_last) > 1 && filled_cells(last) == 1)) {
      file_.fail(last[0], "looks like a row of totals; delete it");
    }
  }

  const TextFile& file_;
  const CellVisitor& visit_;
  char separator_;
  Rows rows_;
  Row header_;
  Row above_header_;
};

}  // namespace

void visit_column(const TextFile& file, const ColumnChoice& choice, const CellVisitor& visit) {
  ColumnReader(file, visit).read(choice);
}

}  // namespace gpubench
