#include "report/gate_report.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "report/remeasuring.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

std::string change_text(const Change& change) {
  return fmt::format("{:+.1f}%", 100 * (change.new_ns / change.base_ns - 1));
}

std::vector<std::string> judgement_row(const Judgement& judgement, const Change& change) {
  return {judgement.id,
          run_letter(judgement.baseline),
          time_text(change.base_ns),
          time_text(change.new_ns),
          change_text(change),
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
      "The gate {}{}. In all: {}", gate.passes() ? "passes" : "FAILS",
      failing > 0 ? fmt::format(" on {} of {} cases", failing, gate.judgements.size()) : "",
      fmt::join(parts, ", "));
}

// The cases that fail, the worst kind first.
Document verdict_document(const Gate& gate) {
  Document document{Heading{gate_summary(gate)}};
  for (const Finding finding :
       {Finding::kWrong, Finding::kBroken, Finding::kSlower, Finding::kTooNoisy}) {
    std::vector<std::string> names;
    for (const Judgement& each : gate.judgements) {
      if (each.fails && each.finding == finding)
        names.push_back(each.change ? fmt::format("{} ({})", each.id, change_text(*each.change))
                                    : each.id);
    }
    if (!names.empty())
      document.emplace_back(
          first_few(std::string(finding == Finding::kTooNoisy ? "slower, but too noisy to be sure"
                                                              : name_of(finding)),
                    names));
  }
  return document;
}

void add_advice(Document& document, std::span<const RunResult> runs, const Gate& gate,
                std::span<const std::string> options) {
  const std::vector<std::string> commands = remeasuring_commands(runs, gate, options);
  if (commands.empty()) return;
  document.emplace_back(Heading{"To measure the noisy cases again"});
  for (const std::string& command : commands) document.emplace_back(ShellCommand{command});
  std::vector<std::string> names;
  for (const Judgement& each : gate.judgements) {
    if (each.is_baselines_noise) names.push_back(each.id);
  }
  if (!names.empty())
    document.emplace_back(first_few(
        "For these, the baseline is the noisier run, and may need measuring again too", names));
}

}  // namespace

Findings gate_findings(std::span<const RunResult> runs, const Gate& gate,
                       std::span<const std::string> options) {
  Document document = runs_document(runs, gate.differences);
  Cells changes{
      {{"case", "against", "baseline", "new", "change", "noise", "threshold", "finding"}}};
  Cells broken{{{"case", "against", "why"}}};
  Cells retuned{{{"case", "against", "its case there"}}};
  for (const Judgement& each : gate.judgements) {
    if (each.finding >= Finding::kBroken)
      broken.rows.push_back({each.id, run_letter(each.baseline), each.detail});
    if (!each.baseline_id.empty())
      retuned.rows.push_back({each.id, run_letter(each.baseline), each.baseline_id});
    if (each.finding != Finding::kSame && each.change)
      changes.rows.push_back(judgement_row(each, *each.change));
  }
  Cells added{{{"case", "status"}}};
  for (const CaseResult* each : gate.not_judged)
    added.rows.push_back({each->id, std::string(name_of(each->status))});

  for (auto [title, cells] : {std::pair{"Changes", &changes},
                              {"Wrong or broken", &broken},
                              {"Compared across options", &retuned},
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
  add_advice(document, runs, gate, options);
  return {verdict_document(gate), std::move(document)};
}

Json gate_json(std::span<const RunResult> runs, const Gate& gate,
               std::span<const std::string> options) {
  Json cases = Json::array();
  for (const Judgement& each : gate.judgements) {
    Json json{{"id", each.id},
              {"finding", name_of(each.finding)},
              {"fails", each.fails},
              {"baseline", runs[each.baseline].file}};
    if (!each.detail.empty()) json["detail"] = each.detail;
    if (!each.baseline_id.empty()) json["baseline_id"] = each.baseline_id;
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
  json["remeasure"] = remeasuring_commands(runs, gate, options);
  Json& not_judged = json["not_judged"] = Json::array();
  for (const CaseResult* each : gate.not_judged) not_judged.push_back(each->id);
  json["cases"] = std::move(cases);
  return json;
}

}  // namespace gpubench
