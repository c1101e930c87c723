#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>

#include "support/error.hpp"
#include "support/text.hpp"

namespace gpubench {

// A file's text, which can blame any part of itself by its line.
struct TextFile {
  std::string name;
  std::string_view text;

  [[noreturn]] void fail(std::string_view part, std::string_view message) const {
    const std::string_view before = text.substr(0, part.data() - text.data());
    const auto breaks =
        std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
    throw InputError("{}: line {}: {}", name, breaks + 1, message);
  }

  [[noreturn]] void expected(std::string_view part, std::string_view what) const {
    fail(part, fmt::format("found \"{}\"; expected {}", printable(part.substr(0, 60)), what));
  }
};

// Is given each cell, which is a part of the file's text, and the separator between cells.
using CellVisitor = std::function<void(std::string_view cell, char separator)>;

}  // namespace gpubench
