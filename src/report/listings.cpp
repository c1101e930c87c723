#include <fmt/ranges.h>
#include <re2/re2.h>

#include "base/numeric.hpp"
#include "report/document.hpp"
#include "report/exports.hpp"
#include "report/sweep_table.hpp"
#include "report/terminal.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

std::string csv_text(std::string_view text) {
  std::string field = "\"";
  // A spreadsheet would take this for a formula, quoted or not.
  if (trimmed(text).find_first_of("=+-@") == 0) field += '\'';
  for (const char letter : printable(text)) field.append(letter == '"' ? 2 : 1, letter);
  return field + '"';
}

std::string csv_number(std::optional<double> number) {
  return number ? fmt::format("{:.10g}", *number) : "";
}

std::string csv_row(const RunResult& run, const CaseResult& result) {
  std::vector<std::string> fields;
  for (const std::string& text :
       {result.id, result.workload, result.primitive, result.variant, result.params.text(),
        run.device.name, std::string(name_of(result.status)), result.verdict(), result.reason}) {
    fields.push_back(csv_text(text));
  }
  fields.push_back(fmt::format("{},{}", result.items, result.bytes));
  if (result.timing) {
    const Summary& times = result.timing->summary;
    for (const double number :
         {times.median_ns, times.q1_ns, times.q3_ns, times.low_ns, times.high_ns,
          static_cast<double>(result.bytes) / times.median_ns}) {
      fields.push_back(csv_number(number));
    }
  } else {
    fields.resize(fields.size() + 6);
  }
  fields.push_back(csv_number(result.ceiling_ns));
  fields.push_back(csv_number(result.share_of_ceiling()));
  std::vector<std::string> passes;
  for (const auto& [pass, ns] : result.pass_times()) passes.push_back(pass + "=" + csv_number(ns));
  fields.push_back(csv_text(fmt::format("{}", fmt::join(passes, "; "))));
  return fmt::format("{}\r\n", fmt::join(fields, ","));
}

std::string xml_text(std::string_view text) {
  // XML has no way to write these two, not even as references.
  static const RE2 forbidden(R"([\x{FFFE}\x{FFFF}])");
  std::string allowed = printable(text);
  RE2::GlobalReplace(&allowed, forbidden, "\xEF\xBF\xBD");
  std::string escaped;
  for (const char letter : allowed) {
    const bool is_markup = std::string_view("<>&\"'").find(letter) != std::string_view::npos;
    escaped += is_markup ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return escaped;
}

// Which element, if any, says that a test did not pass.
std::string_view junit_outcome(const CaseResult& result) {
  if (result.status == Status::kOk) return "";
  if (result.status == Status::kSkipped || result.expected_failure) return "skipped";
  return result.status == Status::kWrong ? "failure" : "error";
}

std::string junit_case(const CaseResult& result) {
  std::string inner;
  if (const std::string_view outcome = junit_outcome(result); !outcome.empty()) {
    inner = fmt::format("<{} message=\"{}\"/>", outcome, xml_text(result.reason));
  } else if (result.verdict() != "ok" || !result.pass_times().empty()) {
    std::string notes = result.verdict();
    for (const auto& [pass, ns] : result.pass_times())
      notes += fmt::format("; {}: {}", pass, time_text(ns));
    inner = fmt::format("<system-out>{}</system-out>", xml_text(notes));
  }
  return fmt::format("    <testcase classname=\"{}\" name=\"{}\" time=\"{:.9f}\">{}</testcase>\n",
                     xml_text(result.primitive), xml_text(result.id),
                     result.median_ns().value_or(0) / kNsPerSecond, inner);
}

std::vector<std::string> markdown_row(const RankedCase& entry) {
  const CaseResult& result = *entry.result;
  const auto ns = result.median_ns();
  const auto share = result.share_of_ceiling();
  return {result.problem,
          entry.rank_text(),
          result.label,
          ns ? time_text(*ns) : "",
          ns && share ? fmt::format("{:.1f}", static_cast<double>(result.bytes) / *ns) : "",
          share ? fmt::format("{:.1f}%", 100 * *share) : "",
          result.reason.empty() ? result.verdict() : result.verdict() + ": " + result.reason};
}

}  // namespace

std::string export_csv(const RunResult& result) {
  std::string text =
      "id,workload,primitive,variant,params,device,status,verdict,reason,items,bytes,median_ns,q1_"
      "ns,"
      "q3_ns,interval_low_ns,interval_high_ns,gb_per_s,ceiling_ns,share_of_ceiling,passes_ns\r\n";
  for (const CaseResult& each : result.cases) text += csv_row(result, each);
  return text;
}

std::string export_junit(const RunResult& result) {
  std::vector<CaseResult> cases = result.cases;
  if (!result.complete) {
    cases.emplace_back(CaseResult{.id = "the whole run", .primitive = result.tool_name})
        .fail(Status::kError, "the run is incomplete");
  }
  const auto count = [&](std::string_view outcome) {
    return std::ranges::count(cases, outcome, junit_outcome);
  };
  std::string text = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n",
      xml_text(result.device.name), cases.size(), count("failure"), count("error"),
      count("skipped"));
  for (const CaseResult& each : cases) text += junit_case(each);
  return text + "  </testsuite>\n</testsuites>\n";
}

std::string export_markdown(const RunResult& result, const Catalogue& catalogue) {
  Document document{Heading{machine_text(result)}, Line{status_counts_text(result)}};
  for (const SweepRows& rows : sweeps_of(result.cases, catalogue)) {
    if (!suits_one_table(rows)) continue;
    document.emplace_back(Heading{sweep_title(rows)});
    std::ranges::move(sweep_document(rows), std::back_inserter(document));
  }
  if (document.size() > 2) document.emplace_back(Heading{"Every case"});
  Cells cells{{{"Workload", "Rank", "Variant", "Median", "GB/s", "Of ceiling", "Verdict"}}};
  for (const Ranking& ranking : rank_by_problem(result.cases)) {
    for (const RankedCase& entry : ranking) {
      cells.rows.push_back(markdown_row(entry));
      for (const auto& [pass, ns] : entry.result->pass_times())
        cells.rows.push_back(
            {"", "", entry.result->variant + ": " + pass, time_text(ns), "", "", ""});
    }
  }
  document.emplace_back(std::move(cells));
  return as_markdown(document);
}

}  // namespace gpubench
