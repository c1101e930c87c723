#include "support/text.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8proc.h>

namespace gpubench {
namespace {

std::string canonical_name(std::string_view name) {
  std::string result = lower_case(trimmed(name));
  std::ranges::replace(result, '_', '-');
  return result;
}

// Levenshtein's distance.
size_t name_distance(std::string_view found, std::string_view name) {
  constexpr size_t kLongestTypo = 64;
  const std::string left = canonical_name(found.substr(0, kLongestTypo));
  const std::string right = canonical_name(name);
  std::vector<size_t> row(right.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char letter : left) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t replace = diagonal + static_cast<size_t>(letter != right[i - 1]);
      diagonal = row[i];
      row[i] = std::min({replace, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

bool is_control(int32_t code) {
  const auto within = [&](int32_t first, int32_t last) { return code >= first && code <= last; };
  // C0; DEL and C1; the line separators and the overrides of direction; the isolates of direction.
  return code < 0x20 || within(0x7F, 0x9F) || within(0x2028, 0x202E) || within(0x2066, 0x2069);
}

std::string with_controls_replaced(std::string_view text, std::string (*replacement)(int32_t)) {
  const auto is_plain = [](char letter) { return letter >= 0x20 && letter < 0x7F; };
  std::string result;
  while (true) {
    const auto plain = static_cast<size_t>(std::ranges::find_if_not(text, is_plain) - text.begin());
    result += text.substr(0, plain);
    text.remove_prefix(plain);
    if (text.empty()) return result;
    int32_t code = 0;
    const auto bytes =
        utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()), std::ssize(text), &code);
    if (bytes < 0) {
      result += "\xEF\xBF\xBD";
    } else if (is_control(code)) {
      result += replacement(code);
    } else {
      result += text.substr(0, bytes);
    }
    text.remove_prefix(std::max<ptrdiff_t>(bytes, 1));
  }
}

}  // namespace

std::string uuid_text(std::span<const uint8_t, 16> bytes) {
  std::string text = fmt::format("{:02x}", fmt::join(bytes, ""));
  for (const size_t dash : {8, 13, 18, 23}) text.insert(dash, 1, '-');
  return text;
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return result;
}

std::string_view trimmed(std::string_view text) {
  const auto is_blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view without_bom(std::string_view text) {
  constexpr std::string_view kBom = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(kBom) ? kBom.size() : 0);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t begin = 0; begin <= text.size();) {
    const size_t end = std::min(text.find(separator, begin), text.size());
    parts.push_back(text.substr(begin, end - begin));
    begin = end + 1;
  }
  return parts;
}

std::string printable(std::string_view text) {
  return with_controls_replaced(text, [](int32_t) -> std::string { return " "; });
}

std::string printable_lines(std::string_view text) {
  return with_controls_replaced(
      text, [](int32_t code) -> std::string { return code == '\n' ? "\n" : " "; });
}

std::string printable_json(std::string_view json) {
  // Within a string, a line break is already an escape.
  return with_controls_replaced(json, [](int32_t code) -> std::string {
    return code == '\n' ? "\n" : fmt::format("\\u{:04x}", code);
  });
}

std::string wrapped(std::string_view text, std::string_view indent, size_t width) {
  std::string result;
  std::string line;
  for (const std::string_view word : split(text, ' ')) {
    if (!line.empty() && indent.size() + line.size() + 1 + word.size() > width) {
      result += fmt::format("{}{}\n", indent, line);
      line.clear();
    }
    if (!line.empty()) line += ' ';
    line += word;
  }
  return result + fmt::format("{}{}\n", indent, line);
}

bool same_name(std::string_view left, std::string_view right) {
  return canonical_name(left) == canonical_name(right);
}

std::optional<size_t> find_name(std::string_view name, std::span<const std::string_view> names) {
  for (size_t i = 0; i < names.size(); ++i) {
    if (same_name(name, names[i])) return i;
  }
  return std::nullopt;
}

bool is_typo_of(std::string_view found, std::string_view name) {
  return name_distance(found, name) <= std::max<size_t>(2, name.size() / 3);
}

std::string expected_names(std::string_view found, std::span<const std::string_view> names) {
  std::string text = fmt::format("one of {}", fmt::join(names, ", "));
  const auto nearest = std::ranges::min_element(
      names, {}, [&](std::string_view name) { return name_distance(found, name); });
  if (nearest != names.end() && is_typo_of(found, *nearest)) {
    text += fmt::format(" (did you mean \"{}\"?)", *nearest);
  }
  return text;
}

}  // namespace gpubench
