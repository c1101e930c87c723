// Where a table's numbers are: its separator, its column, and the end of its titles and header.
#pragma once

#include "datafile/column.hpp"
#include "datafile/rows.hpp"

namespace gpubench {

struct TableHead {
  char separator = kNoSeparator;
  Row header;                    // the last row that is neither data nor a comment, if any
  bool is_named = false;         // that row names the columns, and is not just a title
  Row first;                     // of the data; empty if there is none
  std::optional<size_t> column;  // unset if `first` is a lone row of numbers
};

// Throws InputError with the line that could be either a header or data.
TableHead read_table_head(const TextFile& file, const TableOptions& options);

bool is_comment(const Rows& rows);

[[noreturn]] void doubt_header(const TextFile& file, const Row& row);

}  // namespace gpubench
