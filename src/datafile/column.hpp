// One column of a table as a spreadsheet, a debugger or a script saves it.
#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "datafile/text_file.hpp"

namespace gpubench {

// The only column of numbers, a column's number from 1, or its name in the header.
using ColumnChoice = std::variant<std::monostate, uint64_t, std::string>;

// Visits the column's cells below any titles and header. A lone row of numbers is a list.
// Throws InputError with the line where the table is ambiguous.
void visit_column(const TextFile& file, const ColumnChoice& choice, const CellVisitor& visit);

}  // namespace gpubench
