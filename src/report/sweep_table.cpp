#include "report/sweep_table.hpp"

#include <algorithm>
#include <utility>

#include <fmt/ranges.h>

#include "support/text.hpp"

namespace gpubench {
namespace {

bool is_doubtful(const RankedCase& entry) {
  return entry.result->timing &&
         !entry.result->verdict().ends_with(entry.result->checked ? "ok" : "unchecked");
}

std::string cell_of(const RankedCase* entry) {
  if (entry == nullptr) return "";
  const auto ns = entry->result->median_ns();
  if (!ns) return entry->result->verdict();
  return fmt::format("{}{}{}", is_doubtful(*entry) ? "~" : "", entry->rank == 1 ? "*" : "",
                     time_text(*ns));
}

Cells cells_of(const SweepRows& rows, std::span<const std::string> labels) {
  const auto ceiling_of = [](const SweepRow& row) {
    return row.ranking.front().result->ceiling_ns;
  };
  const bool has_ceiling =
      std::ranges::any_of(rows, [&](const SweepRow& row) { return ceiling_of(row).has_value(); });
  Cells cells{.rows = {{rows.front().place.axis}}, .holds_numbers = true};
  if (has_ceiling) cells.rows.back().emplace_back("ceiling");
  cells.rows.back().insert(cells.rows.back().end(), labels.begin(), labels.end());
  for (const SweepRow& row : rows) {
    std::vector<std::string>& line = cells.rows.emplace_back(1, row.place.size);
    const auto ceiling_ns = ceiling_of(row);
    if (has_ceiling) line.push_back(ceiling_ns ? time_text(*ceiling_ns) : "");
    for (const std::string& label : labels) line.push_back(cell_of(row.find(label)));
  }
  return cells;
}

std::string legend_of(const SweepRows& rows) {
  const bool has_doubts = std::ranges::any_of(
      rows, [](const SweepRow& row) { return std::ranges::any_of(row.ranking, is_doubtful); });
  return fmt::format("Median times. * is the fastest, or ties with it{}.",
                     has_doubts ? "; ~ is noisy, unsteady or suspect" : "");
}

std::string sizes_text(const SweepRows& rows, const Crossover& stretch) {
  const std::string& first = rows[stretch.first_row].place.size;
  if (!stretch.last_row) return stretch.first_row == 0 ? "At every size" : "From " + first + " up";
  if (stretch.last_row == stretch.first_row) return "At " + first;
  return fmt::format("From {} to {}", first, rows[*stretch.last_row].place.size);
}

void add_crossovers(const SweepRows& rows, Document& document) {
  const std::vector<Crossover> crossovers = crossovers_of(rows);
  for (const Crossover& each : crossovers) {
    document.emplace_back(
        Line{fmt::format("{}, {} beats {}{}.", sizes_text(rows, each), each.winner,
                         each.has_ties ? "or ties with " : "", fmt::join(each.losers, " and "))});
  }
  if (crossovers.empty()) document.emplace_back(Line{"No variant clearly beats another."});
}

// A skip often holds for many sizes, and the first stands for them.
void add_notes(const SweepRows& rows, const std::string& label, Document& document) {
  bool has_skipped = false;
  bool is_checked = true;
  for (const SweepRow& row : rows) {
    const RankedCase* entry = row.find(label);
    if (entry == nullptr) continue;
    const CaseResult& result = *entry->result;
    const auto note = [&](const std::string& text) {
      document.emplace_back(Line{fmt::format("{} at {}: {}", label, row.place.size, text)});
    };
    is_checked &= result.checked;
    std::ranges::for_each(result.warnings, note);
    if (result.status == Status::kOk ||
        (result.status == Status::kSkipped && std::exchange(has_skipped, true)))
      continue;
    note(fmt::format("{}: {}", name_of(result.status), result.reason));
  }
  if (!is_checked) document.emplace_back(Line{label + " is unchecked."});
}

}  // namespace

bool suits_one_table(const SweepRows& rows) {
  constexpr size_t kFewestSizes = 3;
  constexpr size_t kMostVariants = 32;
  return rows.size() >= kFewestSizes && labels_of(rows).size() <= kMostVariants;
}

std::string sweep_title(const SweepRows& rows) {
  return fmt::format("{} ({})", rows.front().place.sweep,
                     rows.front().ranking.front().result->primitive);
}

Document sweep_document(const SweepRows& rows) {
  const std::vector<std::string> labels = labels_of(rows);
  Document document{cells_of(rows, labels), Line{legend_of(rows)}};
  if (labels.size() > 1) add_crossovers(rows, document);
  for (const std::string& label : labels) add_notes(rows, label, document);
  return document;
}

}  // namespace gpubench
