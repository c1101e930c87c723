#include "report/document.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "base/overloaded.hpp"
#include "report/terminal.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr size_t kGap = 2;

std::vector<size_t> widths_of(const Cells& cells) {
  std::vector<size_t> widths(cells.rows.front().size());
  for (const auto& row : cells.rows) {
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size() + kGap);
  }
  return widths;
}

// Columns that do not fit go on in a further table, which repeats the first.
std::string numbers_text(const Cells& cells) {
  const std::vector<size_t> widths = widths_of(cells);
  std::string text;
  for (size_t first = 1, end = 1; first < widths.size(); first = end) {
    size_t used = widths.front() + widths[end++];
    for (; end < widths.size() && used + widths[end] <= kTerminalColumns; ++end)
      used += widths[end];
    if (first > 1) text += '\n';
    for (const auto& row : cells.rows) {
      text += fmt::format("{:>{}}", printable(row.front()), widths.front());
      for (size_t i = first; i < end; ++i)
        text += fmt::format("{:>{}}", printable(row[i]), widths[i]);
      text += '\n';
    }
  }
  return text;
}

std::string cells_text(const Cells& cells) {
  if (cells.holds_numbers) return numbers_text(cells);
  constexpr size_t kNarrowestFirstColumn = 4;
  std::vector<size_t> widths = widths_of(cells);
  // A first cell too long for what the others leave gets a line of its own.
  const size_t others = std::accumulate(widths.begin() + 1, widths.end(), size_t{0});
  const size_t room = kTerminalColumns + kGap - std::min(others, kTerminalColumns);
  widths.front() = std::min(widths.front(), std::max(room, kNarrowestFirstColumn));

  std::string text;
  for (const auto& row : cells.rows) {
    const bool fits = row.front().size() + kGap <= widths.front();
    if (!fits) text += printable(row.front()) + "\n";
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      line += fmt::format("{:<{}}", i > 0 || fits ? printable(row[i]) : "", widths[i]);
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

std::string bullets_text(const Bullets& bullets) {
  std::string text = paragraph(bullets.text, 0);
  for (const std::string& item : bullets.items) text += paragraph(item, 2);
  return text;
}

// Text that Markdown, and GitHub's additions to it, show as it is.
std::string markdown_text(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(text)) {
    if (letter == '<' || letter == '>' || letter == '&' || letter == '@') {
      escaped += fmt::format("&#{};", static_cast<int>(letter));
      continue;
    }
    if (std::string_view(R"(\`*_[]|~#!$)").find(letter) != std::string_view::npos) escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

std::string bullets_markdown(const Bullets& bullets) {
  std::string text = markdown_text(bullets.text) + (bullets.items.empty() ? "\n" : "\n\n");
  for (const std::string& item : bullets.items) text += "- " + markdown_text(item) + "\n";
  return text;
}

std::string cells_markdown(const Cells& cells) {
  std::string text;
  for (const auto& row : cells.rows) {
    for (const std::string& cell : row) text += "| " + markdown_text(cell) + " ";
    text += "|\n";
    if (&row != &cells.rows.front()) continue;
    for (size_t column = 0; column < row.size(); ++column)
      text += cells.holds_numbers ? "|--:" : "|---";
    text += "|\n";
  }
  return text;
}

}  // namespace

std::string as_text(const Document& document) {
  std::string text;
  for (const auto& block : document) {
    text += std::visit(Overloaded{[&](const Heading& heading) {
                                    return (text.empty() ? "" : "\n") + paragraph(heading.text, 0);
                                  },
                                  [](const Line& line) { return paragraph(line.text, 0); },
                                  [](const ShellCommand& command) {
                                    return "  " + printable(command.text) + "\n";
                                  },
                                  [](const Bullets& bullets) { return bullets_text(bullets); },
                                  [](const Cells& cells) { return cells_text(cells); }},
                       block);
  }
  return text;
}

std::string as_markdown(const Document& document) {
  std::string text;
  for (const auto& block : document) {
    if (!text.empty()) text += '\n';
    text += std::visit(
        Overloaded{
            [](const Heading& heading) { return "### " + markdown_text(heading.text) + "\n"; },
            [](const Line& line) { return markdown_text(line.text) + "\n"; },
            [](const ShellCommand& command) { return "    " + printable(command.text) + "\n"; },
            [](const Bullets& bullets) { return bullets_markdown(bullets); },
            [](const Cells& cells) { return cells_markdown(cells); }},
        block);
  }
  return text;
}

}  // namespace gpubench
