#include "report/comparison_report.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "report/terminal.hpp"
#include "results/writer.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

Document runs_document(std::span<const RunResult> runs, std::span<const Difference> differences) {
  Document document{Heading{"Runs"}};
  for (size_t run = 0; run < runs.size(); ++run) {
    document.emplace_back(Line{
        fmt::format("{}: {}, {}", run_letter(run), runs[run].file, device_text(runs[run].device))});
  }
  if (!differences.empty()) document.emplace_back(Heading{"What differs"});
  for (const Difference& difference : differences) {
    std::vector<std::string> parts;
    parts.reserve(runs.size());
    for (const std::string& value : difference.values)
      parts.push_back(run_letter(parts.size()) + " " + value);
    document.emplace_back(Line{fmt::format("{}: {}", difference.what, fmt::join(parts, "; "))});
  }
  return document;
}

Json runs_json(std::span<const RunResult> runs, std::span<const Difference> differences) {
  Json json{{"runs", Json::array()}, {"differences", Json::object()}};
  for (const RunResult& run : runs) {
    json["runs"].push_back({{"file", run.file}, {"device", device_json(run.device)}});
  }
  for (const Difference& each : differences) json["differences"][each.what] = each.values;
  return json;
}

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
  if (comparison.best_variants) cells.rows.front().emplace_back("less empty launches");
  for (const Match& match : comparison.matches) {
    if (match.cases[run] == nullptr) continue;
    const CaseResult& base = *match.cases.front();
    const CaseResult& other = *match.cases[run];
    std::string name = match.name;
    if (comparison.best_variants) name += fmt::format(" ({}, {})", base.label, other.label);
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

std::vector<std::string> judgement_row(const Judgement& judgement, const Change& change) {
  return {judgement.id,
          run_letter(judgement.baseline),
          time_text(change.base_ns),
          time_text(change.new_ns),
          fmt::format("{:+.1f}%", 100 * (change.new_ns / change.base_ns - 1)),
          fmt::format("{:.1f}%", 100 * change.noise_ns / change.base_ns),
          fmt::format("{:g}%", 100 * change.threshold),
          fmt::format("{}{}", name_of(judgement.finding), judgement.fails ? ", FAIL" : "")};
}

std::string gate_summary(const Gate& gate) {
  std::vector<std::string> parts;
  for (size_t finding = 0; finding < kFindingNames.size(); ++finding) {
    const auto count =
        std::ranges::count(gate.judgements, static_cast<Finding>(finding), &Judgement::finding);
    if (count > 0) parts.push_back(fmt::format("{} {}", count, kFindingNames.at(finding)));
  }
  if (gate.incomplete) parts.emplace_back("the new run is incomplete");
  const auto failing = std::ranges::count_if(gate.judgements, &Judgement::fails);
  return fmt::format(
      "The gate {}{}: {}", gate.passes() ? "passes" : "FAILS",
      failing > 0 ? fmt::format(" on {} of {} cases", failing, gate.judgements.size()) : "",
      fmt::join(parts, ", "));
}

}  // namespace

Document comparison_document(std::span<const RunResult> runs, const Comparison& comparison) {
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
  return document;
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

Document gate_document(std::span<const RunResult> runs, const Gate& gate) {
  Document document = runs_document(runs, gate.differences);
  Cells changes{
      {{"case", "against", "baseline", "new", "change", "noise", "threshold", "finding"}}};
  Cells broken{{{"case", "against", "why"}}};
  Document commands;
  for (const Judgement& each : gate.judgements) {
    if (each.finding >= Finding::kBroken)
      broken.rows.push_back({each.id, run_letter(each.baseline), each.detail});
    if (each.finding == Finding::kTooNoisy) commands.emplace_back(ShellCommand{each.detail});
    if (each.finding != Finding::kSame && each.change)
      changes.rows.push_back(judgement_row(each, *each.change));
  }
  Cells added{{{"case", "status"}}};
  for (const CaseResult* each : gate.not_judged)
    added.rows.push_back({each->id, std::string(name_of(each->status))});

  for (auto [title, cells] : {std::pair{"Changes", &changes},
                              {"Wrong or broken", &broken},
                              {"Not ok in a baseline, so not judged", &added}}) {
    if (cells->rows.size() == 1) continue;
    document.emplace_back(Heading{title});
    document.emplace_back(std::move(*cells));
  }
  if (std::ranges::count(gate.judgements, Finding::kShifted, &Judgement::finding) > 0) {
    document.emplace_back(
        Line{fmt::format("A shifted case passes: its kernels are unchanged, and an edit to other "
                         "kernels can move a time by up to {}.",
                         time_text(kLargestShiftNs))});
  }
  if (!commands.empty()) document.emplace_back(Heading{"To measure the noisy cases again"});
  document.insert(document.end(), commands.begin(), commands.end());
  document.emplace_back(Heading{gate_summary(gate)});
  return document;
}

Json gate_json(std::span<const RunResult> runs, const Gate& gate) {
  Json cases = Json::array();
  for (const Judgement& each : gate.judgements) {
    Json json{{"id", each.id},
              {"finding", name_of(each.finding)},
              {"fails", each.fails},
              {"baseline", runs[each.baseline].file}};
    if (!each.detail.empty()) json["detail"] = each.detail;
    if (each.change) {
      json.update({{"base_ns", each.change->base_ns},
                   {"new_ns", each.change->new_ns},
                   {"noise_ns", each.change->noise_ns},
                   {"threshold_percent", 100 * each.change->threshold}});
    }
    cases.push_back(std::move(json));
  }
  Json json = runs_json(runs, gate.differences);
  json["passes"] = gate.passes();
  json["incomplete"] = gate.incomplete;
  Json& not_judged = json["not_judged"] = Json::array();
  for (const CaseResult* each : gate.not_judged) not_judged.push_back(each->id);
  json["cases"] = std::move(cases);
  return json;
}

}  // namespace gpubench
