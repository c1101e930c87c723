// One column of a table as a spreadsheet, a debugger or a script saves it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "datafile/text_file.hpp"

namespace gpubench {

// The only column of numbers, a column's number from 1, or its name in the header.
using ColumnChoice = std::variant<std::monostate, uint64_t, std::string>;

// What the user says of a table. Where a flag is unset and the table leaves doubt, it is refused.
struct TableOptions {
  ColumnChoice column;
  std::optional<bool> header;
  std::optional<bool> totals;
};

struct ColumnReading {
  std::string account;         // which column was read, and which lines were skipped
  std::vector<size_t> totals;  // the visits, in order, whose numbers must be dropped
};

// Is given a cell, which is a part of the file's text, and the separator. Returns its value.
using CellVisitor = std::function<double(std::string_view cell, char separator)>;

// Visits the column's cells below any titles and header. A lone row of numbers is a list.
// Throws InputError with the line where the table is ambiguous.
ColumnReading visit_column(const TextFile& file, const TableOptions& options,
                           const CellVisitor& visit);

}  // namespace gpubench
