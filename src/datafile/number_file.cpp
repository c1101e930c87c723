#include "datafile/number_file.hpp"

#include <cmath>
#include <utility>

#include "base/numeric.hpp"
#include "datafile/matrix_market.hpp"
#include "datafile/npy.hpp"
#include "datafile/raw.hpp"
#include "support/files.hpp"

namespace gpubench {
namespace {

constexpr uint64_t kLargestDataBytes = 2 * kGiB;

double real_of(const Number& number) {
  return std::visit([](auto value) { return static_cast<double>(value); }, number);
}

// Nothing if the type cannot hold it.
template <class T>
std::optional<T> converted(const Number& number, bool keeps_any_float = false) {
  if constexpr (std::is_floating_point_v<T>) {
    const double real = real_of(number);
    if (std::isinf(real) || (keeps_any_float && std::isnan(real))) return static_cast<T>(real);
    if (!(std::abs(real) <= std::numeric_limits<T>::max())) return std::nullopt;
    // Devices may take subnormal numbers for zero.
    return keeps_any_float || std::isnormal(static_cast<T>(real)) ? static_cast<T>(real) : 0;
  } else {
    const auto fitted = [](auto whole) {
      return std::in_range<T>(whole) ? std::optional(static_cast<T>(whole)) : std::nullopt;
    };
    if (const auto* whole = std::get_if<uint64_t>(&number)) return fitted(*whole);
    if (const auto* whole = std::get_if<int64_t>(&number)) return fitted(*whole);
    // From 2^53 on, a float may have been rounded.
    const double real = real_of(number);
    if (!(std::abs(real) < 0x1p53) || real != std::floor(real)) return std::nullopt;
    return fitted(static_cast<int64_t>(real));
  }
}

// A JSON library would take several times as long, and could not say on which line a number is.
void visit_array(const TextFile& file, const CellVisitor& visit) {
  std::string_view rest = trimmed(file.text);
  if (!rest.starts_with('[') || !rest.ends_with(']')) {
    file.expected(rest, "one JSON array of numbers and nothing else");
  }
  for (rest = trimmed(rest.substr(1, rest.size() - 2)); !rest.empty();) {
    const size_t length = std::min(rest.find(','), rest.size());
    std::string_view cell = trimmed(rest.substr(0, length));
    if (cell.size() > 1 && cell.starts_with('"') && cell.ends_with('"')) {
      cell = cell.substr(1, cell.size() - 2);
    }
    visit(cell, ',');
    rest.remove_prefix(std::min(length + 1, rest.size()));
  }
}

template <class T>
class NumberReader {
 public:
  explicit NumberReader(const NumberFile& file) : file_(file), name_(file.path.string()) {}

  FileNumbers<T> read(std::string_view contents) && {
    const std::string account = read_any(contents);
    if (numbers_.empty()) throw InputError("{}: holds no numbers", name_);
    return {std::move(numbers_),
            fmt::format("{} ({})", printable(file_.path.filename().string()), account)};
  }

 private:
  // Each of these returns an account of what it read.
  std::string read_any(std::string_view contents) {
    const auto* const column = std::get_if<uint64_t>(&file_.table.column);
    if (is_npy(contents)) {
      return "NumPy " + read_packed(npy_numbers(name_, contents, file_.table.column)) +
             (column != nullptr ? fmt::format(", column {}", *column) : "");
    }
    const TextFile text{name_, without_bom(contents)};
    const FileFormat format = format_of(file_);
    const bool is_matrix = is_matrix_market(text.text);
    if ((is_matrix || format != FileFormat::kText) &&
        !std::holds_alternative<std::monostate>(file_.table.column)) {
      throw InputError(R"({}: only a table of text or a NumPy array has a "column")", name_);
    }
    if (is_matrix) return read_matrix(text);
    if (format == FileFormat::kBinary32) return read_raw(contents, 4, false);
    if (format == FileFormat::kBinary64) return read_raw(contents, 8, false);
    refuse_foreign_file(name_, contents);
    return format == FileFormat::kBinary ? read_raw(contents, sizeof(T), true)
                                         : read_text(text, format);
  }

  std::string read_raw(std::string_view bytes, size_t width, bool may_doubt) {
    constexpr auto kWhole = std::is_signed_v<T> ? Packed::Kind::kSigned : Packed::Kind::kUnsigned;
    const Packed packed{bytes, std::is_floating_point_v<T> ? Packed::Kind::kFloat : kWhole, width,
                        bytes.size() / width};
    if (may_doubt) refuse_doubtful_raw(name_, packed);
    if (bytes.size() % width != 0)
      throw InputError("{}: has {} bytes; expected a multiple of {}", name_, bytes.size(), width);
    return "raw " + read_packed(packed);
  }

  std::string read_packed(const Packed& packed) {
    check_count(packed.count);
    numbers_.reserve(packed.count);
    for (size_t index = 0; index < packed.count; ++index) {
      if (add(packed.at(index))) continue;
      const std::string held = packed.type().name();
      const std::string hint =
          file_.meaning == Meaning::kValues &&
                  (packed.width != sizeof(T) ||
                   packed.type().is_float() != std::is_floating_point_v<T>)
              ? fmt::format(R"(. The file holds {}, which is not the workload's "type")", held)
              : "";
      throw InputError("{}: index {}: found {}; expected {}{}", name_, index,
                       std::visit([](auto each) { return fmt::to_string(each); }, packed.at(index)),
                       expectation(), hint);
    }
    return packed.type().name();
  }

  std::string read_matrix(const TextFile& text) {
    if constexpr (std::is_same_v<T, uint32_t>) {
      if (file_.meaning == Meaning::kCounts) {
        MatrixRows rows = read_matrix_rows(text, file_.most_numbers);
        numbers_ = std::move(rows.lengths);
        return rows.mirrored ? "Matrix Market rows, with both triangles" : "Matrix Market rows";
      }
    }
    throw InputError(R"({}: a Matrix Market file gives the lengths of its rows; name it as a )"
                     R"(layout's "file", without "offsets")",
                     name_);
  }

  std::string read_text(const TextFile& text, FileFormat format) {
    if (text.text.find('\0') != std::string_view::npos) {
      throw InputError(R"({}: is not UTF-8 text; if it is raw numbers, set "format": "binary")",
                       name_);
    }
    const CellVisitor visit = [&](std::string_view cell, char separator) {
      const auto parsed = parse_cell(cell, separator, std::is_floating_point_v<T>);
      if (const auto* doubt = std::get_if<std::string_view>(&parsed))
        text.expected(cell,
                      fmt::format("{}{}{}", expectation(), doubt->empty() ? "" : "; ", *doubt));
      if (!add(std::get<Number>(parsed))) text.expected(cell, expectation());
      check_count(numbers_.size());
      return static_cast<double>(numbers_.back());
    };
    if (format == FileFormat::kJson) {
      visit_array(text, visit);
      return "JSON array";
    }
    TableOptions options = file_.table;
    // An offset is often the sum of those before it.
    if (file_.meaning == Meaning::kOffsets) options.totals = options.totals.value_or(false);
    const ColumnReading reading = visit_column(text, options, visit);
    if (reading.totals.empty()) return reading.account;
    size_t kept = 0;
    for (size_t index = 0; index < numbers_.size(); ++index) {
      if (!std::ranges::binary_search(reading.totals, index)) numbers_[kept++] = numbers_[index];
    }
    numbers_.resize(kept);
    return reading.account;
  }

  [[nodiscard]] T largest() const {
    return converted<T>(file_.largest).value_or(std::numeric_limits<T>::max());
  }

  [[nodiscard]] T least() const {
    return file_.meaning == Meaning::kOffsets && !numbers_.empty()
               ? numbers_.back()
               : std::numeric_limits<T>::lowest();
  }

  [[nodiscard]] std::string expectation() const {
    if (std::is_floating_point_v<T>)
      return fmt::format("a {}{}-bit number", file_.may_be_infinite ? "" : "finite ",
                         8 * sizeof(T));
    return fmt::format("a whole number from {} to {}{}", least(), largest(),
                       file_.meaning == Meaning::kOffsets ? ", since offsets never fall" : "");
  }

  void check_count(uint64_t count) const {
    if (count > file_.most_numbers) {
      throw InputError("{}: has more than {} numbers", name_, count_text(file_.most_numbers));
    }
  }

  [[nodiscard]] bool add(const Number& number) {
    const std::optional<T> value = converted<T>(number, file_.keeps_any_float);
    if (!value || (std::is_integral_v<T> && (*value < least() || *value > largest()))) return false;
    if (std::isinf(*value) && !file_.may_be_infinite) return false;
    numbers_.push_back(*value);
    return true;
  }

  const NumberFile& file_;
  std::string name_;
  std::vector<T> numbers_;
};

}  // namespace

template <class T>
FileNumbers<T> parse_numbers(std::string_view contents, const NumberFile& file) {
  return NumberReader<T>(file).read(contents);
}

FileFormat format_of(const NumberFile& file) {
  if (file.format) return *file.format;
  const std::string extension = lower_case(file.path.extension().string());
  if (extension == ".json") return FileFormat::kJson;
  return extension == ".bin" || extension == ".raw" ? FileFormat::kBinary : FileFormat::kText;
}

std::string read_data_file(const std::filesystem::path& path) {
  if (is_stream(path))
    throw InputError("{}: is a pipe or a device, and data is read more than once", path.string());
  return read_file(path, kLargestDataBytes);
}

template <class T>
FileNumbers<T> read_numbers(const NumberFile& file) {
  return parse_numbers<T>(read_data_file(file.path), file);
}

template FileNumbers<uint32_t> read_numbers(const NumberFile&);
template FileNumbers<int32_t> read_numbers(const NumberFile&);
template FileNumbers<uint64_t> read_numbers(const NumberFile&);
template FileNumbers<float> read_numbers(const NumberFile&);
template FileNumbers<double> read_numbers(const NumberFile&);
template FileNumbers<uint32_t> parse_numbers(std::string_view, const NumberFile&);
template FileNumbers<double> parse_numbers(std::string_view, const NumberFile&);
template FileNumbers<float> parse_numbers(std::string_view, const NumberFile&);

}  // namespace gpubench
