#include "report/html.hpp"

#include <fmt/ranges.h>

#include "config/json.hpp"
#include "report/terminal.hpp"
#include "results/ranking.hpp"
#include "support/embedded.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

// The problem's id, without the settings of one role.
std::string problem_without(ParameterRole role, const CaseResult& result,
                            const Catalogue& catalogue) {
  const auto primitive = std::ranges::find(catalogue, result.primitive, &Primitive::name);
  if (primitive == catalogue.end() || !result.problem.starts_with(result.workload + "/"))
    return result.problem;
  auto settings = split(std::string_view(result.problem).substr(result.workload.size() + 1), ',');
  // Any number of a user's own problem may be its size.
  if (result.primitive == kCustomPrimitive && role == ParameterRole::kSize)
    std::erase_if(settings, [](std::string_view text) { return !text.starts_with("seed="); });
  for (const Parameter* parameter : primitive->parameters) {
    if (parameter->role != role) continue;
    const std::string key = fmt::format("{}=", short_name(parameter->name));
    std::erase_if(settings, [&](std::string_view text) { return text.starts_with(key); });
  }
  if (settings.empty()) return result.workload;
  return fmt::format("{}/{}", result.workload, fmt::join(settings, ","));
}

Json page_case(const RankedCase& entry, const Catalogue& catalogue) {
  const CaseResult& result = *entry.result;
  Json json{{"id", result.id},
            {"workload", result.workload},
            {"problem", result.problem},
            // Problems that differ only in size belong to one curve.
            {"family", problem_without(ParameterRole::kSize, result, catalogue)},
            {"title", problem_without(ParameterRole::kLayout, result, catalogue)},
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

std::string page_run(const RunResult& run, const Catalogue& catalogue) {
  Json cases = Json::array();
  for (const Ranking& ranking : rank_by_problem(run.cases)) {
    for (const RankedCase& entry : ranking) cases.push_back(page_case(entry, catalogue));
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
std::string page_data(std::span<const RunResult> runs, const Catalogue& catalogue) {
  std::string data = "[";
  for (const RunResult& run : runs) {
    if (&run != runs.data()) data += ',';
    for (const char letter : page_run(run, catalogue)) {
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
  for (const char* name : {"data.js", "charts.js", "table.js", "main.js"}) scripts += page.at(name);
  return fmt::format(fmt::runtime(page.at("page.html")), fmt::arg("style", page.at("style.css")),
                     fmt::arg("library", embedded_charts().at("chart.min.js")),
                     fmt::arg("data", page_data(runs, catalogue)), fmt::arg("scripts", scripts));
}

}  // namespace gpubench
