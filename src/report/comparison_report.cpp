#include "report/comparison_report.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "support/text.hpp"

namespace gpubench {
namespace {

// "62.4 us (91%)", or the status; an unsteady time says so.
std::string time_cell(const CaseResult& result) {
  std::string text;
  if (const auto ns = result.median_ns()) text = time_text(*ns);
  if (const auto share = result.share_of_ceiling()) text += fmt::format(" ({:.0f}%)", 100 * *share);
  if (!result.timing) return result.verdict();
  return result.is_unsteady() ? text + " unsteady" : text;
}

std::string ratio_cell(const std::optional<Ratio>& ratio) {
  if (!ratio) return "";
  return fmt::format("{:.3f} [{:.3f}, {:.3f}]{}", ratio->value, ratio->low, ratio->high,
                     ratio->low <= 1 && ratio->high >= 1 ? " tie" : "");
}

Cells match_cells(const Comparison& comparison, size_t run) {
  const std::string letter = run_letter(run);
  Cells cells{{{comparison.best_variants ? "best variant for" : "case", "A (of ceiling)",
                letter + " (of ceiling)", letter + " / A [95% interval]"}}};
  if (comparison.best_variants) cells.rows.front().emplace_back("without launch time");
  for (const Match& match : comparison.matches) {
    if (match.cases[run] == nullptr) continue;
    const CaseResult& base = *match.cases.front();
    const CaseResult& other = *match.cases[run];
    std::string name = match.name;
    if (comparison.best_variants || base.id != other.id)
      name += fmt::format(" ({}, {})", base.label, other.label);
    cells.rows.push_back({name, time_cell(base), time_cell(other), ratio_cell(match.ratios[run])});
    if (!comparison.best_variants) continue;
    const auto after_launch = match.ratios_after_launch[run];
    cells.rows.back().push_back(after_launch ? fmt::format("{:.2f}", *after_launch) : "");
  }
  return cells;
}

Cells winner_cells(const Comparison& comparison, size_t runs) {
  Cells cells{{{"workload"}}};
  for (size_t run = 0; run < runs; ++run) cells.rows.front().push_back(run_letter(run));
  for (const Winners& winners : comparison.winners) {
    auto& row = cells.rows.emplace_back(1, winners.problem);
    for (const auto& labels : winners.labels)
      row.push_back(fmt::format("{}", fmt::join(labels, " = ")));
  }
  return cells;
}

Json matched_case_json(const CaseResult* result, const std::optional<Ratio>& ratio) {
  if (result == nullptr) return nullptr;
  Json json{{"id", result->id}, {"verdict", result->verdict()}};
  if (const auto ns = result->median_ns()) json["median_ns"] = *ns;
  if (const auto share = result->share_of_ceiling()) json["share_of_ceiling"] = *share;
  if (ratio)
    json.update({{"ratio", ratio->value}, {"ratio_low", ratio->low}, {"ratio_high", ratio->high}});
  return json;
}

// The cases for which `applies` holds, the furthest from 1 first, or nothing.
void add_finding(Document& document, const Comparison& comparison, size_t run,
                 std::string_view finding, bool (*applies)(const Ratio&)) {
  std::vector<std::pair<double, std::string>> found;
  size_t timed_in_both = 0;
  for (const Match& match : comparison.matches) {
    timed_in_both += static_cast<size_t>(match.ratios[run].has_value());
    if (const auto& ratio = match.ratios[run]; ratio && applies(*ratio)) {
      const double factor = std::max(ratio->value, 1 / ratio->value);
      found.emplace_back(-factor,
                         fmt::format("{} ({:.{}f}x)", match.name, factor, factor < 1.01 ? 3 : 2));
    }
  }
  std::ranges::sort(found);
  std::vector<std::string> names;
  names.reserve(found.size());
  for (auto& [order, name] : found) names.push_back(std::move(name));
  document.emplace_back(first_few(fmt::format("{} is {} than A in {} of {}", run_letter(run),
                                              finding, names.size(), timed_in_both),
                                  names));
}

Document verdict_document(std::span<const RunResult> runs, const Comparison& comparison) {
  std::vector<std::string> names;
  names.reserve(runs.size());
  for (const RunResult& run : runs)
    names.push_back(fmt::format("{} is {}{}", run_letter(names.size()), run.file,
                                run.is_peer() ? " (CUB)" : ""));
  Document document{Heading{fmt::format("Verdict, where {}", fmt::join(names, ", "))}};
  for (size_t run = 0; run < runs.size(); ++run) {
    std::vector<std::string> wrong;
    for (const CaseResult& each : runs[run].cases) {
      if (each.status == Status::kWrong) wrong.push_back(each.id + ": " + each.reason);
    }
    if (!wrong.empty())
      document.emplace_back(first_few(fmt::format("{} is wrong in {} of {}", run_letter(run),
                                                  wrong.size(), runs[run].cases.size()),
                                      wrong));
  }
  for (size_t run = 1; run < runs.size(); ++run) {
    add_finding(document, comparison, run, "faster",
                [](const Ratio& ratio) { return ratio.high < 1; });
    add_finding(document, comparison, run, "slower",
                [](const Ratio& ratio) { return ratio.low > 1; });
  }
  return document;
}

}  // namespace

Findings comparison_findings(std::span<const RunResult> runs, const Comparison& comparison) {
  Document document = runs_document(runs, comparison.differences);
  for (size_t run = 1; run < runs.size(); ++run) {
    const std::string letter = run_letter(run);
    document.emplace_back(Heading{fmt::format("{0} against A; above 1, {0} takes longer", letter)});
    document.emplace_back(match_cells(comparison, run));
    if (comparison.in_all == 0) continue;
    document.emplace_back(
        Line{fmt::format("Geometric mean of {} / A over the {} cases timed in every run: {:.3f}",
                         letter, comparison.in_all, comparison.geometric_means[run])});
  }
  if (!comparison.winners.empty()) {
    document.emplace_back(Heading{"Fastest variant; = is a tie"});
    document.emplace_back(winner_cells(comparison, runs.size()));
  }
  if (!comparison.unmatched.empty()) {
    Cells cells{{{"case", "why"}}};
    for (const Unmatched& each : comparison.unmatched) cells.rows.push_back({each.name, each.why});
    document.emplace_back(Heading{"Unmatched"});
    document.emplace_back(std::move(cells));
  }
  return {verdict_document(runs, comparison), std::move(document)};
}

Json comparison_json(std::span<const RunResult> runs, const Comparison& comparison) {
  Json matches = Json::array();
  for (const Match& match : comparison.matches) {
    Json cases = Json::array();
    for (size_t run = 0; run < runs.size(); ++run) {
      cases.push_back(matched_case_json(match.cases[run], match.ratios[run]));
      if (const auto ratio = match.ratios_after_launch[run])
        cases.back()["ratio_after_launch"] = *ratio;
    }
    matches.push_back({{"name", match.name}, {"cases", std::move(cases)}});
  }
  Json winners = Json::array();
  for (const Winners& each : comparison.winners) {
    winners.push_back({{"problem", each.problem}, {"variants", each.labels}});
  }
  Json unmatched = Json::array();
  for (const Unmatched& each : comparison.unmatched)
    unmatched.push_back({{"name", each.name}, {"why", each.why}});

  Json json = runs_json(runs, comparison.differences);
  json["geometric_means"] = comparison.geometric_means;
  json["cases_in_means"] = comparison.in_all;
  json["winners"] = std::move(winners);
  json["unmatched"] = std::move(unmatched);
  json["matches"] = std::move(matches);
  return json;
}

}  // namespace gpubench
