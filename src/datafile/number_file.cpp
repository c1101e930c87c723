#include "datafile/number_file.hpp"

#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <utility>

#include "datafile/spelling.hpp"
#include "support/files.hpp"
#include "support/numbers.hpp"
#include "support/numeric.hpp"

namespace gpubench {
namespace {

constexpr uint64_t kLargestDataBytes = 2 * kGiB;

template <class T>
using Widest = std::conditional_t<std::is_floating_point_v<T>, double,
                                  std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>>;

template <class T, class... Base>
std::optional<T> parse_exactly(std::string_view text, Base... base) {
  T number{};
  const auto [end, error] =
      std::from_chars(text.data(), text.data() + text.size(), number, base...);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number)
                                                                  : std::nullopt;
}

template <class T>
std::optional<T> parse_spelt(const std::string& text) {
  if (const auto plain = parse_exactly<T>(text); plain || std::is_floating_point_v<T>) return plain;
  if constexpr (std::is_integral_v<T>) {
    if (text.starts_with("0x")) return parse_exactly<T>(text.substr(2), 16);
    const bool negative = std::is_signed_v<T> && text.starts_with('-');
    // From 2^53 on, a number with a point or an exponent may have been rounded.
    if (const auto whole = parse_whole(text.substr(negative ? 1 : 0)); whole && *whole >> 53 == 0) {
      return static_cast<T>(negative ? 0 - *whole : *whole);
    }
  }
  return std::nullopt;
}

FileFormat format_of(const NumberFile& file) {
  if (file.format) return *file.format;
  const std::string extension = lower_case(file.path.extension().string());
  if (extension == ".json") return FileFormat::kJson;
  return extension == ".bin" || extension == ".raw" ? FileFormat::kBinary : FileFormat::kText;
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

  std::vector<T> read(std::string_view contents) && {
    const FileFormat format = format_of(file_);
    if (format != FileFormat::kText && !std::holds_alternative<std::monostate>(file_.column)) {
      throw InputError("{}: only a text file has columns", name_);
    }
    if (format == FileFormat::kBinary) {
      read_binary<T>(contents);
    } else if (format == FileFormat::kBinary64) {
      read_binary<Widest<T>>(contents);
    } else {
      read_text({name_, without_bom(contents)}, format);
    }
    if (numbers_.empty()) throw InputError("{}: holds no numbers", name_);
    return std::move(numbers_);
  }

 private:
  [[nodiscard]] Widest<T> largest() const {
    if constexpr (std::is_unsigned_v<T>) {
      return std::min<uint64_t>(std::numeric_limits<T>::max(), file_.largest);
    }
    return std::numeric_limits<T>::max();
  }

  [[nodiscard]] T least() const {
    return file_.ascending && !numbers_.empty() ? numbers_.back()
                                                : std::numeric_limits<T>::lowest();
  }

  [[nodiscard]] std::string expectation() const {
    if (std::is_floating_point_v<T>) return fmt::format("a finite {}-bit number", 8 * sizeof(T));
    return fmt::format("a whole number from {} to {}{}", least(), largest(),
                       file_.ascending ? ", since offsets never fall" : "");
  }

  void check_count(uint64_t count) const {
    if (count > file_.most_numbers) {
      throw InputError("{}: has more than {} numbers", name_, count_text(file_.most_numbers));
    }
  }

  [[nodiscard]] bool add(Widest<T> number) {
    if (!(number >= least() && number <= largest())) return false;
    T& added = numbers_.emplace_back(static_cast<T>(number));
    // Devices may take subnormal numbers for zero.
    if constexpr (std::is_floating_point_v<T>) added = std::isnormal(added) ? added : 0;
    return true;
  }

  template <class Stored>
  void read_binary(std::string_view bytes) {
    static_assert(std::endian::native == std::endian::little);
    if (bytes.size() % sizeof(Stored) != 0) {
      throw InputError("{}: has {} bytes; expected a multiple of {}", name_, bytes.size(),
                       sizeof(Stored));
    }
    check_count(bytes.size() / sizeof(Stored));
    numbers_.reserve(bytes.size() / sizeof(Stored));
    for (size_t offset = 0; offset < bytes.size(); offset += sizeof(Stored)) {
      Stored number{};
      std::memcpy(&number, &bytes[offset], sizeof number);
      if (!add(number)) {
        throw InputError("{}: index {}: found {}; expected {}", name_, numbers_.size(), number,
                         expectation());
      }
    }
  }

  void read_text(const TextFile& text, FileFormat format) {
    if (text.text.find('\0') != std::string_view::npos) {
      throw InputError(R"({}: is not UTF-8 text; save it as that, or set "format": "binary")",
                       name_);
    }
    const CellVisitor visit = [&](std::string_view cell, char separator) {
      auto number = parse_exactly<Widest<T>>(cell);
      if (!number) {
        const auto spelt = plain_spelling(cell, separator, std::is_floating_point_v<T>);
        if (!spelt)
          text.expected(
              cell, expectation() + ", with no mark that may group thousands or start a fraction");
        number = parse_spelt<Widest<T>>(*spelt);
      }
      if (!number || !add(*number)) text.expected(cell, expectation());
      check_count(numbers_.size());
    };
    if (format == FileFormat::kJson) {
      visit_array(text, visit);
    } else {
      visit_column(text, file_.column, visit);
    }
  }

  const NumberFile& file_;
  std::string name_;
  std::vector<T> numbers_;
};

}  // namespace

template <class T>
std::vector<T> parse_numbers(std::string_view contents, const NumberFile& file) {
  return NumberReader<T>(file).read(contents);
}

template <class T>
std::vector<T> read_numbers(const NumberFile& file) {
  if (is_stream(file.path)) {
    throw InputError("{}: is a pipe or a device, and data is read more than once",
                     file.path.string());
  }
  return parse_numbers<T>(read_file(file.path, kLargestDataBytes), file);
}

template std::vector<uint32_t> read_numbers(const NumberFile&);
template std::vector<int32_t> read_numbers(const NumberFile&);
template std::vector<uint64_t> read_numbers(const NumberFile&);
template std::vector<float> read_numbers(const NumberFile&);
template std::vector<double> read_numbers(const NumberFile&);
template std::vector<uint32_t> parse_numbers(std::string_view, const NumberFile&);
template std::vector<float> parse_numbers(std::string_view, const NumberFile&);

}  // namespace gpubench
