#include "datafile/matrix_market.hpp"

#include <array>

#include "datafile/spelling.hpp"

namespace gpubench {
namespace {

// Walks through the lines that are not blank, and the words of each.
class Lines {
 public:
  explicit Lines(const TextFile& file) : file_(file), rest_(file.text) {}

  bool next() {
    rest_ = trimmed(rest_);
    const auto* const end =
        std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; });
    line_ = {rest_.begin(), end};
    rest_.remove_prefix(line_.size());
    return !line_.empty();
  }

  bool next_data() {
    while (next() && line_.starts_with('%')) continue;
    return !line_.empty();
  }

  std::string_view word() {
    const auto* const end =
        std::ranges::find_if(line_, [](char c) { return c == ' ' || c == '\t'; });
    const std::string_view word(line_.begin(), end);
    line_ = trimmed(line_.substr(word.size()));
    return word;
  }

  size_t choice(std::initializer_list<std::string_view> names) {
    const std::string_view found = word();
    const auto index = find_name(found, names);
    if (!index) file_.expected(found, expected_names(found, names));
    return *index;
  }

  uint64_t number(std::string_view what, uint64_t least, uint64_t most) {
    const std::string_view found = word();
    const auto number = parse_exactly<uint64_t>(found);
    if (!number || *number < least || *number > most)
      file_.expected(found, fmt::format("{} from {} to {}", what, least, count_text(most)));
    return *number;
  }

  [[noreturn]] void fail(std::string_view message) const { file_.fail(line_, message); }

 private:
  const TextFile& file_;
  std::string_view rest_;
  std::string_view line_;
};

}  // namespace

bool is_matrix_market(std::string_view text) {
  // Some collections write one % where the format has two.
  const std::string start = lower_case(trimmed(text.substr(0, 64)));
  return start.starts_with("%%matrixmarket") || start.starts_with("%matrixmarket");
}

MatrixRows read_matrix_rows(const TextFile& file, uint64_t most_rows) {
  Lines lines(file);
  lines.next();
  lines.word();
  lines.choice({"matrix"});
  if (lines.choice({"coordinate", "array"}) == 1)
    lines.fail(R"(a dense matrix has rows of one length; give it as "counts" and "rounds")");
  lines.choice({"real", "double", "integer", "unsigned-integer", "complex", "pattern"});
  MatrixRows matrix{.mirrored =
                        lines.choice({"general", "symmetric", "skew-symmetric", "hermitian"}) > 0};

  lines.next_data();
  const uint64_t rows = lines.number("a number of rows", 1, most_rows);
  const uint64_t columns = lines.number("a number of columns", 1, UINT64_MAX);
  const uint64_t entries = lines.number("a number of entries", 0, UINT32_MAX);
  if (matrix.mirrored && rows != columns) lines.fail("a symmetric matrix must be square");
  matrix.lengths.resize(rows);
  std::array<bool, 2> has_triangle{};
  for (uint64_t entry = 0; entry < entries; ++entry) {
    if (!lines.next_data())
      lines.fail(fmt::format("the file ends after {} of its {} entries", entry, entries));
    const uint64_t row = lines.number("a row", 1, rows);
    const uint64_t column = lines.number("a column", 1, columns);
    ++matrix.lengths[row - 1];
    if (!matrix.mirrored || row == column) continue;
    ++matrix.lengths[column - 1];
    has_triangle.at(static_cast<size_t>(row < column)) = true;
    if (has_triangle[0] && has_triangle[1])
      lines.fail(R"(a symmetric matrix lists one triangle; if it has both, call it "general")");
  }
  if (lines.next_data()) lines.fail(fmt::format("is past the file's {} entries", entries));
  return matrix;
}

}  // namespace gpubench
