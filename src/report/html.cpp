#include "report/html.hpp"

#include <re2/re2.h>

#include "config/json.hpp"
#include "report/terminal.hpp"
#include "results/sweeps.hpp"
#include "support/embedded.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

// With its sizes as titles have them.
std::string with_short_sizes(std::string_view description) {
  static const RE2 grouped(R"((.*?)(\d{1,3}(?:,\d{3})+))");
  re2::StringPiece rest(description.data(), description.size());
  std::string text;
  for (std::string before, number; RE2::Consume(&rest, grouped, &before, &number);) {
    const auto size = parse_whole(number);
    text += before + (size ? size_text(*size) : number);
  }
  return text + std::string(rest.data(), rest.size());
}

Json page_case(const RankedCase& entry, const SweepIndex& sweeps, const std::string& about) {
  const CaseResult& result = *entry.result;
  const SweepPlace& place = sweeps.place_of(result);
  Json json{{"id", result.id},
            {"problem", result.problem},
            {"title", place.title},
            {"sweep", place.sweep},
            {"axis", place.axis},
            {"size", place.size},
            {"position", place.position},
            {"about", about},
            {"variant", result.variant},
            {"label", result.label},
            {"rank", entry.rank_text()},
            {"verdict", result.verdict()},
            {"reason", result.reason},
            {"work", result.input_fingerprint},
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

std::string page_run(const RunResult& run, const SweepIndex& sweeps) {
  Json cases = Json::array();
  for (const Ranking& ranking : rank_by_problem(run.cases)) {
    const CaseResult& best = *ranking.front().result;
    const std::string about = best.primitive + ", " + with_short_sizes(best.description);
    for (const RankedCase& entry : ranking) cases.push_back(page_case(entry, sweeps, about));
  }
  std::string device = run.device_title();
  if (!run.host.name.empty()) device += fmt::format(" ({})", run.host.name);
  return json_text({{"device", device},
                    {"model", run.device.name},
                    {"uuid", run.device.uuid},
                    {"isPeer", run.is_peer()},
                    {"about", machine_text(run)},
                    {"cache", run.cache()},
                    {"commit", run.tool_commit},
                    {"started", run.start_time},
                    {"counts", status_counts_text(run)},
                    {"cases", std::move(cases)}});
}

// Without a "<", nothing in the data can end its script element.
std::string page_data(std::span<const RunResult> runs, const Catalogue& catalogue) {
  std::vector<const CaseResult*> cases;
  for (const RunResult& run : runs) {
    for (const CaseResult& each : run.cases) cases.push_back(&each);
  }
  const SweepIndex sweeps(cases, catalogue);
  std::string data = "[";
  for (const RunResult& run : runs) {
    if (&run != runs.data()) data += ',';
    for (const char letter : page_run(run, sweeps)) {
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

std::string html_report(std::span<const RunResult> runs, const Catalogue& catalogue) {
  const EmbeddedFiles& page = embedded_page();
  std::string scripts;
  for (const char* name : {"data.js", "view.js", "table.js", "cases.js", "summary.js", "bars.js",
                           "charts.js", "main.js"})
    scripts += page.at(name);
  return fmt::format(fmt::runtime(page.at("page.html")), fmt::arg("style", page.at("style.css")),
                     fmt::arg("library", embedded_charts().at("chart.min.js")),
                     fmt::arg("data", page_data(runs, catalogue)), fmt::arg("scripts", scripts));
}

}  // namespace gpubench
