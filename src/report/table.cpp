#include "report/table.hpp"

#include <algorithm>

#include "base/numeric.hpp"
#include "report/sweep_table.hpp"
#include "report/terminal.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr size_t kLabelColumns = 30;
constexpr size_t kNoteIndent = 7;

struct Row {
  std::string rank;
  std::string label;
  std::string median;
  std::string spread;
  std::string rate;
  std::string bandwidth;
  std::string ceiling;
  std::string ratio;
  std::string verdict;

  [[nodiscard]] std::string text() const {
    std::string start = fmt::format("{:>4} {:<{}}", rank, label, kLabelColumns);
    // A name too long for its column gets a line of its own.
    if (label.size() > kLabelColumns) start += fmt::format("\n{:4} {:{}}", "", "", kLabelColumns);
    return fmt::format("{} {:>9} {:>7} {:>9} {:>8} {:>8} {:>8}  {}\n", start, median, spread, rate,
                       bandwidth, ceiling, ratio, verdict);
  }
};

Row row_of(const RankedCase& entry, std::optional<double> best_ns, bool colour) {
  const CaseResult& result = *entry.result;
  Row row{.label = printable(result.label.size() <= kLabelColumns ? result.label : result.variant),
          .verdict = painted(result.verdict(), tone_of(result), colour)};
  if (!result.timing || !best_ns) return row;
  const Summary& summary = result.timing->summary;
  const double bandwidth = static_cast<double>(result.bytes) / summary.median_ns;
  row.rank = entry.rank_text();
  row.median = time_text(summary.median_ns);
  row.spread = fmt::format("{:.1f}%", 100 * summary.spread());
  row.rate = rate_text(static_cast<double>(result.items) * kNsPerSecond / summary.median_ns);
  row.bandwidth = fmt::format("{:.{}f}", bandwidth, bandwidth < 100 ? 2 : 0);
  row.ratio = fmt::format("{:.2f}x", summary.median_ns / *best_ns);
  if (const auto share = result.share_of_ceiling())
    row.ceiling = fmt::format("{:.1f}%", 100 * *share);
  if (const auto each = result.operation_ns()) {
    row.rate = time_text(*each);
    row.bandwidth.clear();
  }
  return row;
}

std::string notes_of(const CaseResult& result) {
  std::string text;
  const auto note = [&](std::string_view line) { text += paragraph(line, kNoteIndent); };
  if (result.label.size() > std::max(kLabelColumns, result.variant.size()))
    note(result.label.substr(result.variant.size() + 1));
  if (result.status != Status::kOk) note(result.reason);
  for (const std::string& warning : result.warnings) note(warning);
  if (result.timing && result.timing->host_ns) {
    note(fmt::format("of which {} on the host, to read back and fold",
                     time_text(*result.timing->host_ns)));
  }
  for (const PassResult& pass : result.passes) {
    if (!pass.median_ns) continue;
    std::string line = fmt::format("{}: {}", pass.label, time_text(*pass.median_ns));
    for (const auto& [name, value] : pass.statistics) line += fmt::format(", {} {}", name, value);
    note(line);
  }
  return text;
}

std::string ranking_text(const Ranking& ranking, bool colour) {
  const CaseResult& best = *ranking.front().result;
  std::string title = fmt::format("{}: {}", best.workload, best.primitive);
  if (!best.description.empty()) title += ", " + best.description;
  if (best.ceiling_ns) title += "; ceiling " + time_text(*best.ceiling_ns);
  std::string text = "\n" + painted(paragraph(title, 0), Tone::kStrong, colour);
  const bool is_chain = best.operations.has_value();
  text += Row{"#",
              "variant",
              "median",
              "spread",
              is_chain ? "per scan" : "items/s",
              is_chain ? "" : "GB/s",
              is_chain ? "" : "ceiling",
              "vs best",
              "verdict"}
              .text();
  for (const RankedCase& entry : ranking) {
    text += row_of(entry, best.median_ns(), colour).text() + notes_of(*entry.result);
  }
  return text;
}

std::string legend_of(const RunResult& result) {
  const auto any = [&](std::string_view verdict) {
    return std::ranges::any_of(result.cases, [&](const CaseResult& each) {
      return each.verdict().find(verdict) != std::string::npos;
    });
  };
  std::string text;
  if (any("unchecked"))
    text += "unchecked: its outputs were not checked against any right answer.\n";
  if (any("unsteady")) text += "unsteady: the device did not hold its peak speed.\n";
  if (any("noisy"))
    text += "noisy: the times varied too much to reach the precision in budget_ms.\n";
  return text;
}

}  // namespace

std::string result_table(const RunResult& result, const Catalogue& catalogue, TableStyle style) {
  const bool colour = style.colour;
  std::string text = painted(paragraph(machine_text(result), 0), Tone::kStrong, colour);
  if (result.empty_dispatch_ns) {
    text += fmt::format("{} cache; an empty dispatch takes {}, which every time below includes\n",
                        result.cache(), time_text(*result.empty_dispatch_ns));
  }
  for (const SweepRows& rows : sweeps_of(result.cases, catalogue)) {
    if (!style.ranks_each_size && suits_one_table(rows)) {
      text += "\n" + painted(paragraph(sweep_title(rows), 0), Tone::kStrong, colour) +
              as_text(sweep_document(rows));
      continue;
    }
    for (const SweepRow& row : rows) text += ranking_text(row.ranking, colour);
  }
  return fmt::format("{}\n{}{}\n", text, legend_of(result), status_counts_text(result));
}

}  // namespace gpubench
