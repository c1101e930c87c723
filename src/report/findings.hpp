// What the reports of a comparison and of a gate share.
#pragma once

#include <span>

#include "config/json.hpp"
#include "report/document.hpp"
#include "results/comparison.hpp"

namespace gpubench {

// The verdict goes where a reader looks first: at the end in a terminal, and at the top of a page.
struct Findings {
  Document verdict;
  Document details;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string markdown() const;
};

Document runs_document(std::span<const RunResult> runs, std::span<const Difference> differences);
Json runs_json(std::span<const RunResult> runs, std::span<const Difference> differences);

// The text, the first few names, and how many more there are.
Bullets first_few(const std::string& text, std::vector<std::string> names);

}  // namespace gpubench
