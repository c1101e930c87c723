#include "datafile/column.hpp"

#include <cmath>
#include <set>

#include <fmt/ranges.h>

#include "datafile/spelling.hpp"
#include "datafile/table_head.hpp"
#include "datafile/totals.hpp"

namespace gpubench {
namespace {

class ColumnReader {
 public:
  ColumnReader(const TextFile& file, const TableOptions& options, const CellVisitor& visit)
      : file_(file),
        options_(options),
        visit_(visit),
        head_(read_table_head(file, options)),
        width_(head_.is_named && head_.header.size() > 1 ? head_.header.size()
                                                         : head_.first.size()) {}

  ColumnReading read() && {
    if (head_.first.empty()) return {};
    const char* const head_end = head_.header.empty() ? nullptr : head_.header[0].data();
    for (Rows rows(file_.text, head_.separator); rows.next();) {
      const Row& row = rows.cells();
      if (rows.has_unclosed_quote()) file_.fail(row[0], "a quote is never closed");
      const bool is_above = head_end != nullptr && row[0].data() <= head_end;
      // Files that were joined repeat their header. One that is all numbers may recur as data.
      const bool is_repeat = row == head_.header && !std::ranges::all_of(row, is_meant_as_number);
      if (is_above || is_repeat || (is_comment(rows) && !is_marked_data(row))) {
        skip(row[0]);
      } else if (head_.column) {
        read_row(rows, *head_.column);
      } else {
        read_lone_row(row);
      }
    }
    std::vector<size_t> totals = settle_totals();
    return {account(), std::move(totals)};
  }

 private:
  // "#1 mesh,540" starts as a comment does, but fits the table. If the first row is such data,
  // then so are the later ones.
  bool is_marked_data(const Row& row) {
    const bool is_prose = head_.separator == ' ' && (row[0] == "#" || row[0] == "//");
    if (width_ < 2 || row.size() != width_ || is_prose || !head_.column ||
        *head_.column >= width_ || !is_meant_as_number(row[*head_.column])) {
      return false;
    }
    if (has_marked_data_) return true;
    if (head_.is_named || row[0].data() > head_.first[0].data()) {
      file_.fail(row[0], "may be a comment or data; delete the line, or quote its first cell");
    }
    if (!options_.header) doubt_header(file_, row);
    has_marked_data_ = !*options_.header;
    return has_marked_data_;
  }

  void read_row(const Rows& rows, size_t column) {
    const Row& row = rows.cells();
    // An unquoted separator in a name or a number shifts the cells after it.
    const bool is_wider =
        row.size() > width_ &&
        !std::all_of(row.begin() + width_, row.end(), std::mem_fn(&std::string_view::empty));
    if (is_wider || column >= row.size()) {
      file_.fail(row[0], fmt::format("has {} columns; expected {}", row.size(),
                                     std::max(width_, column + 1)));
    }
    const double value = visit_(row[column], head_.separator);
    if (options_.totals == false || (width_ == 1 && !options_.totals)) return;
    values_.push_back(value);
    starts_.push_back(static_cast<uint32_t>(rows.start() - file_.text.data()));
  }

  void read_lone_row(const Row& row) {
    if (head_.separator == ',' && row.size() == 2 && row[1].size() == 3 &&
        row[1].data() == row[0].data() + row[0].size() + 1) {
      file_.fail(row[0], "this may be one number or two; put each on a line of its own");
    }
    // Not from the cells, of which a row holds only so many.
    const auto offset = [&](std::string_view cell) { return cell.data() - file_.text.data(); };
    std::string_view line =
        file_.text.substr(0, offset(row.back()) + row.back().size()).substr(offset(row[0]));
    while (!line.empty()) {
      const size_t length = std::min(line.find(head_.separator), line.size());
      const std::string_view cell = trimmed(line.substr(0, length));
      if (head_.separator != ' ' || !cell.empty()) visit_(cell, head_.separator);
      line.remove_prefix(std::min(length + 1, line.size()));
    }
  }

  [[nodiscard]] Row data_row(size_t index) const {
    Rows rows(file_.text.substr(starts_[index]), head_.separator);
    rows.next();
    return rows.cells();
  }

  std::vector<size_t> settle_totals() {
    // A spreadsheet may round a sum of fractions.
    const bool is_whole = std::ranges::all_of(values_, [](double v) { return v == std::floor(v); });
    std::vector<size_t> totals = find_totals(values_, is_whole ? 0 : 1e-4);
    const auto filled = [&](size_t index) {
      const Row row = data_row(index);
      return row.size() - std::ranges::count(row, "");
    };
    const size_t count = values_.size();
    if (totals.empty() && count > 1 && filled(count - 1) == 1 && filled(count - 2) > 1)
      totals = {count - 1};
    if (options_.totals == true && totals.empty())
      throw InputError(R"({}: "totals" is true, but no row is the sum of others)", file_.name);
    if (!options_.totals && !totals.empty()) {
      const Row row = data_row(totals.front());
      if (std::ranges::all_of(row, is_meant_as_number)) return {};
      file_.fail(row[0], R"(looks like a row of totals; set "totals" to true to skip such rows, )"
                         "or to false to read them");
    }
    for (const size_t index : totals) skip(file_.text.substr(starts_[index], 0));
    return totals;
  }

  void skip(std::string_view part) {
    constexpr size_t kMostListed = 6;
    ++skipped_count_;
    skipped_.insert(part.data() - file_.text.data());
    // The last stays, as the most likely to surprise.
    if (skipped_.size() > kMostListed) skipped_.erase(std::prev(skipped_.end(), 2));
  }

  [[nodiscard]] std::string account() const {
    std::string text = head_.column ? fmt::format("column {}", *head_.column + 1) : "one row";
    if (head_.is_named && head_.column && *head_.column < head_.header.size())
      text += fmt::format(" \"{:.40}\"", printable(head_.header[*head_.column]));
    if (skipped_.empty()) return text + "; no line skipped";
    std::vector<size_t> lines;
    lines.reserve(skipped_.size());
    for (const size_t start : skipped_) lines.push_back(file_.line_of(file_.text.substr(start)));
    text += fmt::format("; skipped line{} {}", lines.size() > 1 ? "s" : "", fmt::join(lines, ", "));
    if (skipped_count_ > lines.size())
      text += fmt::format(" and {} more", count_text(skipped_count_ - lines.size()));
    return text;
  }

  const TextFile& file_;
  const TableOptions& options_;
  const CellVisitor& visit_;
  TableHead head_;
  size_t width_;
  bool has_marked_data_ = false;
  std::vector<double> values_;    // of each row, where one could be a total
  std::vector<uint32_t> starts_;  // of those rows in the text
  std::set<size_t> skipped_;      // where a few such rows start
  size_t skipped_count_ = 0;
};

}  // namespace

ColumnReading visit_column(const TextFile& file, const TableOptions& options,
                           const CellVisitor& visit) {
  return ColumnReader(file, options, visit).read();
}

}  // namespace gpubench
