#include "report/html.hpp"

#include "config/json.hpp"
#include "report/terminal.hpp"
#include "results/ranking.hpp"
#include "support/embedded.hpp"

namespace gpubench {
namespace {

Json page_case(const RankedCase& entry) {
  const CaseResult& result = *entry.result;
  Json json{{"id", result.id},
            {"workload", result.workload},
            {"problem", result.problem},
            {"about", result.primitive + ", " + result.description},
            {"label", result.label},
            {"rank", entry.rank_text()},
            {"verdict", result.verdict()},
            {"reason", result.reason},
            {"items", result.items},
            {"bytes", result.bytes}};
  if (result.ceiling_ns) json["ceiling"] = *result.ceiling_ns;
  if (result.timing) {
    json["median"] = result.timing->summary.median_ns;
    json["margin"] = result.timing->summary.margin_ns();
    Json& samples = json["samples"];
    for (const double ns : result.timing->samples.ns) samples.push_back(std::llround(ns));
  }
  return json;
}

std::string page_run(const RunResult& run) {
  Json cases = Json::array();
  for (const Ranking& ranking : rank_by_problem(run.cases)) {
    for (const RankedCase& entry : ranking) cases.push_back(page_case(entry));
  }
  std::string device = run.is_peer() ? "CUB on " + run.device.name : run.device.name;
  if (!run.host.name.empty()) device += fmt::format(" ({})", run.host.name);
  return json_text({{"device", device},
                    {"about", machine_text(run)},
                    {"cache", run.cache()},
                    {"commit", run.tool_commit},
                    {"started", run.start_time},
                    {"counts", status_counts_text(run)},
                    {"cases", std::move(cases)}});
}

// Without a "<", nothing in the data can end its script element.
std::string page_data(std::span<const RunResult> runs) {
  std::string data = "[";
  for (const RunResult& run : runs) {
    if (&run != runs.data()) data += ',';
    for (const char letter : page_run(run)) {
      if (letter == '<') {
        data += "\\u003c";
      } else {
        data += letter;
      }
    }
  }
  return data + "]";
}

}  // namespace

std::string html_report(std::span<const RunResult> runs) {
  const EmbeddedFiles& page = embedded_page();
  std::string scripts;
  for (const char* name : {"data.js", "charts.js", "table.js", "main.js"}) scripts += page.at(name);
  return fmt::format(fmt::runtime(page.at("page.html")), fmt::arg("style", page.at("style.css")),
                     fmt::arg("library", embedded_charts().at("chart.min.js")),
                     fmt::arg("data", page_data(runs)), fmt::arg("scripts", scripts));
}

}  // namespace gpubench
