#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "support/text.hpp"

namespace gpubench {

// A file's text, which can blame any part of itself by its line.
struct TextFile {
  std::string name;
  std::string_view text;

  [[nodiscard]] size_t line_of(std::string_view part) const {
    const std::string_view before = text.substr(0, part.data() - text.data());
    return 1 + std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
  }

  [[noreturn]] void fail(std::string_view part, std::string_view message) const {
    throw InputError("{}: line {}: {}", name, line_of(part), message);
  }

  [[noreturn]] void expected(std::string_view part, std::string_view what) const {
    fail(part, fmt::format("found \"{}\"; expected {}", printable(part.substr(0, 60)), what));
  }
};

}  // namespace gpubench
