#include "datafile/table_head.hpp"

#include <array>
#include <cctype>
#include <utility>

#include <fmt/ranges.h>

#include "base/numeric.hpp"
#include "datafile/spelling.hpp"

namespace gpubench {
namespace {

bool is_digit(uint8_t letter) { return std::isdigit(letter) != 0; }
bool has_number(const Row& row) { return std::ranges::any_of(row, is_meant_as_number); }

// The one that brings out a number in the most of the first rows. The earlier wins a tie, since
// "a;1,5" also has a number after its comma.
char find_separator(std::string_view text) {
  const auto rows_with_numbers = [sample = text.substr(0, 64 * kKiB)](char separator) {
    std::array<size_t, 2> counts{};  // rows that look like comments only break a tie
    for (Rows rows(sample, separator); rows.next();) {
      const Row& row = rows.cells();
      const bool is_marked = is_comment(rows);
      if (separator == kNoSeparator ? parse_exactly<double>(row[0]).has_value()
                                    : row.size() > 1 && has_number(row)) {
        ++counts.at(static_cast<size_t>(is_marked));
      }
    }
    if (counts[0] > 0 || separator == ' ') counts[1] = 0;
    return counts;
  };
  return std::ranges::max({kNoSeparator, '\t', ';', ',', '|', ' '}, {}, rows_with_numbers);
}

// Whether the cells from `first` on count from 0, as pandas names columns that have no names.
bool counts_from_zero(const Row& row, size_t first) {
  for (size_t index = first; index < row.size(); ++index) {
    if (parse_exactly<size_t>(row[index]) != index - first) return false;
  }
  return row.size() > 1;
}

bool is_year(std::string_view cell) {
  const int number = parse_exactly<int>(cell).value_or(0);
  return number >= 1990 && number <= 2050;
}

// Signs, in any language, that a first row with a number is a header: it has a year or the columns'
// own numbers, or its label lacks a trait that the labels below it share.
bool stands_out(const Row& first, Rows below) {
  constexpr size_t kFewestRows = 3;
  constexpr size_t kMostRows = 100;
  const auto traits = [](std::string_view label) {
    return std::array<size_t, 3>{
        static_cast<size_t>(std::ranges::any_of(label, is_digit)),
        static_cast<size_t>(!label.empty() && std::isupper(static_cast<uint8_t>(label[0])) != 0),
        is_meant_as_number(label) ? SIZE_MAX : label.size()};
  };
  if (!below.next()) return false;
  if (counts_from_zero(first, 0) && below.cells()[0] != "1") return true;
  for (size_t index = 0; index < std::min(first.size(), below.cells().size()); ++index) {
    if (is_year(first[index]) && !is_year(below.cells()[index])) return true;
  }
  const auto own = traits(first[0]);
  auto shared = traits(below.cells()[0]);
  size_t rows = 1;
  for (; rows < kMostRows && below.next(); ++rows) {
    const auto next = traits(below.cells()[0]);
    for (size_t trait = 0; trait < own.size(); ++trait) {
      if (next.at(trait) != shared.at(trait)) shared.at(trait) = own.at(trait);
    }
  }
  return rows >= kFewestRows && shared != own;
}

class HeadReader {
 public:
  HeadReader(const TextFile& file, const TableOptions& options)
      : file_(file),
        said_(options.header),
        head_{.separator = find_separator(file.text)},
        rows_(file.text, head_.separator) {}

  TableHead read(const ColumnChoice& choice) && {
    if (const auto* name = std::get_if<std::string>(&choice)) return find_column(*name);
    if (!pass_titles()) return head_;
    const auto* number = std::get_if<uint64_t>(&choice);
    // A config cannot tell the name "2024" from the number.
    if (number != nullptr && *number > row().size() &&
        std::ranges::count(row(), std::to_string(*number)) > 0) {
      return find_column(std::to_string(*number));
    }
    head_.is_named = names_columns(head_.header) ||
                     (above_header_.size() == head_.header.size() && names_columns(above_header_));
    if (!head_.is_named && is_header()) take_header();
    if (row().empty()) return head_;
    head_.first = row();
    head_.column = number != nullptr ? std::optional(*number - 1) : only_column();
    if (head_.column && head_.is_named) check_header(*head_.column);
    return head_;
  }

 private:
  [[nodiscard]] const Row& row() const { return rows_.cells(); }

  // Stops at the first row with a number. A row like a comment counts if no other follows it.
  bool pass_titles() {
    std::optional<Rows> marked;
    while (rows_.next()) {
      if (rows_.has_unclosed_quote()) file_.fail(row()[0], "a quote is never closed");
      if (is_comment(rows_)) {
        comment_cells_ = row().size();
        if (!marked && row().size() > 1 && has_number(row())) marked = rows_;
      } else if (has_number(row()) && !is_index_header()) {
        return true;
      } else {
        above_header_ = std::exchange(head_.header, row());
        marked.reset();
      }
    }
    if (marked) rows_ = *marked;
    return marked.has_value();
  }

  // ",0" above "0,540": pandas leaves its index without a name.
  [[nodiscard]] bool is_index_header() const {
    if (said_ == false || !row()[0].empty() || !counts_from_zero(row(), 1)) return false;
    Rows below = rows_;
    return below.next() && !below.cells()[0].empty();
  }

  [[nodiscard]] bool names_columns(const Row& above) const {
    if (above.size() == 1 && row().size() > 1) return false;
    for (size_t index = 0; index < std::min(above.size(), row().size()); ++index) {
      if (!above[index].empty() && is_meant_as_number(row()[index])) return true;
    }
    return false;
  }

  [[nodiscard]] bool is_header() const {
    const bool is_odd = stands_out(row(), rows_);
    if (!said_ && is_odd && row().size() > 1) doubt_header(file_, row());
    // A comment may be the header that the user means, as NumPy writes it.
    const bool fits = comment_cells_ == row().size() ||
                      (head_.separator == ' ' && comment_cells_ == row().size() + 1);
    return said_ == true && (is_odd || !fits);
  }

  void take_header() {
    head_.header = row();
    head_.is_named = true;
    above_header_.clear();
    while (rows_.next() && is_comment(rows_)) continue;
  }

  // A first row of data whose number is spoilt, as in "540 px", would pass for the header.
  void check_header(size_t column) const {
    const Row& header = head_.header;
    if (said_ == true || column >= header.size()) return;
    const std::string_view cell = header[column];
    if (said_ == false) file_.expected(cell, R"(a number, since "header" is false)");
    const auto is_letter = [](uint8_t letter) { return std::isalpha(letter) != 0; };
    const bool starts_as_number =
        std::ranges::find_if(cell, is_digit) < std::ranges::find_if(cell, is_letter);
    const bool is_word =
        std::ranges::none_of(cell, is_digit) && std::ranges::any_of(cell, [&](uint8_t letter) {
          return is_letter(letter) || letter > 0x7F;
        });
    const bool is_second = above_header_.size() == header.size() && !above_header_[column].empty();
    // In a lone column the row above may be a title, so only "about 540" is in doubt there.
    const bool is_spoilt = header.size() > 1
                               ? !is_word
                               : is_meant_as_number(cell.substr(cell.find_last_of(" =:") + 1));
    const bool is_index = header[0].empty() && counts_from_zero(header, 1);
    if (!is_index && (starts_as_number || (is_second && is_spoilt))) {
      file_.expected(cell, R"(a plain number, or "header": true if this row is a header)");
    }
  }

  std::optional<size_t> only_column() {
    const Row first = row();
    // A first column that the header leaves without a name is an index.
    const bool has_index = head_.is_named && head_.header[0].empty();
    const auto begin = first.begin() + (has_index ? 1 : 0);
    if (std::count_if(begin, first.end(), is_meant_as_number) == 1) {
      return std::find_if(begin, first.end(), is_meant_as_number) - first.begin();
    }
    bool is_table = head_.header.size() > 1;
    while (!is_table && rows_.next()) is_table = !is_comment(rows_);
    if (!is_table) return std::nullopt;
    file_.fail(first[0],
               R"(several columns hold numbers; choose one by name or number with "column"; )" +
                   names_text());
  }

  TableHead find_column(std::string_view name) {
    if (said_ == false)
      throw InputError(R"({}: a column has no name if "header" is false)", file_.name);
    const auto is_wanted = [&](std::string_view cell) {
      return same_name(trimmed(cell.substr(cell.starts_with('#') ? 1 : 0)), name);
    };
    for (rows_ = Rows(file_.text, head_.separator); rows_.next();) {
      const auto matches = std::ranges::count_if(row(), is_wanted);
      if (matches > 1) file_.fail(row()[0], "several columns have that name; give a number");
      if (matches == 0) continue;
      take_header();
      head_.first = row();
      Row& header = head_.header;
      // In NumPy's "# id count" the mark names no column.
      if (header[0] == "#" && header.size() == row().size() + 1 && !is_wanted(header[0]))
        header.erase(header.begin());
      head_.column = std::ranges::find_if(header, is_wanted) - header.begin();
      return head_;
    }
    rows_ = Rows(file_.text, head_.separator);
    pass_titles();
    throw InputError("{}: no column is named \"{}\"; {}", file_.name, printable(name),
                     names_text());
  }

  [[nodiscard]] std::string names_text() const {
    if (head_.header.empty()) return "there is no header";
    return printable(
        fmt::format("the header has {:.200}", fmt::format("{}", fmt::join(head_.header, ", "))));
  }

  const TextFile& file_;
  std::optional<bool> said_;  // by "header"
  TableHead head_;
  Rows rows_;
  Row above_header_;
  size_t comment_cells_ = 0;  // of the last comment above the data
};

}  // namespace

TableHead read_table_head(const TextFile& file, const TableOptions& options) {
  return HeadReader(file, options).read(options.column);
}

bool is_comment(const Rows& rows) {
  const std::string_view cell = rows.cells()[0];
  return (cell.starts_with("//") || (cell.starts_with('#') && !is_meant_as_number(cell))) &&
         !(rows.starts_with_quote() && has_number(rows.cells()));
}

void doubt_header(const TextFile& file, const Row& row) {
  file.fail(row[0], fmt::format(R"("{:.60}" could be a header or data; set "header" to true to )"
                                "skip it, or to false to read it",
                                printable(fmt::format("{}", fmt::join(row, " ")))));
}

}  // namespace gpubench
