#include "datafile/raw.hpp"

#include <cctype>

#include "base/error.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

// Whether every `step`th byte from `first` on is ASCII text with a digit in it, and the rest zero.
bool is_ascii(std::string_view bytes, size_t step, size_t first) {
  constexpr size_t kShortest = 8;
  for (size_t index = 0; index < bytes.size(); ++index) {
    const auto letter = static_cast<uint8_t>(bytes[index]);
    const bool is_text = std::isprint(letter) != 0 || std::isspace(letter) != 0;
    if (index % step == first ? !is_text : letter != 0) return false;
  }
  return bytes.size() >= kShortest && bytes.find_first_of("0123456789") != std::string_view::npos;
}

// Whether every second word from `first` on is zero or only extends a sign.
bool has_idle_words(std::string_view bytes, size_t first) {
  const Packed words{.bytes = bytes, .kind = Packed::Kind::kSigned, .width = 4};
  for (size_t index = first; index < bytes.size() / words.width; index += 2) {
    const auto word = std::get<int64_t>(words.at(index));
    if (word != 0 && (word != -1 || std::get<int64_t>(words.at(index ^ 1)) >= 0)) return false;
  }
  return true;
}

}  // namespace

void refuse_foreign_file(const std::string& name, std::string_view bytes) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\x1F\x8B\x08")) {
    throw InputError(
        "{}: is a ZIP or gzip archive, as .npz and .xlsx files are; unpack it, or "
        "save it as .npy or CSV",
        name);
  }
  // A raw number may start as a byte order mark does, but then two zeros follow.
  const bool has_mark = (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) &&
                        bytes.substr(2, 2).find_first_not_of('\0') != std::string_view::npos;
  if (has_mark || is_ascii(bytes, 2, 0) || is_ascii(bytes, 2, 1))
    throw InputError("{}: is UTF-16 text; save it as UTF-8", name);
  if (bytes.starts_with("\xFF\xFE") && bytes.size() > 4 && is_ascii(bytes.substr(4), 4, 0))
    throw InputError("{}: is UTF-32 text; save it as UTF-8", name);
}

void refuse_doubtful_raw(const std::string& name, const Packed& numbers) {
  const std::string_view bytes = numbers.bytes;
  if (is_ascii(without_bom(bytes), 1, 0)) {
    throw InputError(R"({}: looks like text; set "format" to "text" or "json", or to "binary{}" )"
                     "if it is raw numbers",
                     name, 8 * numbers.width);
  }
  if (numbers.width != 4 || bytes.size() % 8 != 0 ||
      bytes.find_first_not_of(bytes.substr(0, 1)) == std::string_view::npos) {
    return;
  }
  // A small integer leaves its high word idle, and a round float its low word.
  if (has_idle_words(bytes, 1) ||
      (numbers.kind == Packed::Kind::kFloat && has_idle_words(bytes, 0))) {
    throw InputError(R"({}: every second word is zero or a sign, as in 64-bit numbers; set )"
                     R"("format" to "binary64", or to "binary32" if they are 32-bit numbers)",
                     name);
  }
}

}  // namespace gpubench
