// Headings, lines and tables that can be shown as plain text or as Markdown.
#pragma once

#include <string>
#include <variant>
#include <vector>

namespace gpubench {

struct Heading {
  std::string text;
};

struct Line {
  std::string text;
};

// To be copied, so it is never wrapped.
struct ShellCommand {
  std::string text;
};

// A line, and its items below it.
struct Bullets {
  std::string text;
  std::vector<std::string> items;
};

struct Cells {
  std::vector<std::vector<std::string>> rows;  // the first holds the titles
  bool holds_numbers = false;                  // which line up on the right
};

using Document = std::vector<std::variant<Heading, Line, ShellCommand, Bullets, Cells>>;

std::string as_text(const Document& document);
std::string as_markdown(const Document& document);

}  // namespace gpubench
