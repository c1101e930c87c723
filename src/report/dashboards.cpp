#include <algorithm>

#include "config/json.hpp"
#include "report/exports.hpp"
#include "report/terminal.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

struct Timed {
  const CaseResult& result;
  const Timing& timing;
};

std::vector<Timed> timed_cases(const RunResult& run) {
  std::vector<Timed> cases;
  for (const CaseResult& result : run.cases) {
    if (result.timing) cases.push_back({result, *result.timing});
  }
  if (cases.empty()) throw InputError("{}: no case has a time to export", run.file);
  return cases;
}

std::string pass_id(const CaseResult& result, const std::string& pass) {
  return result.id + ": " + pass;
}

Json benchmark_row(const CaseResult& result, double ns) {
  // Google's compare.py needs both times, and the device's is the only one that means anything.
  Json row{{"name", result.id},
           {"run_name", result.id},
           {"run_type", "iteration"},
           {"iterations", 1},
           {"threads", 1},
           {"real_time", ns},
           {"cpu_time", ns},
           {"time_unit", "ns"},
           {"bytes_per_second", static_cast<double>(result.bytes) * 1e9 / std::max(ns, 1.0)},
           {"items_per_second", static_cast<double>(result.items) * 1e9 / std::max(ns, 1.0)}};
  if (result.verdict() != "ok") row["label"] = result.verdict();
  // As counters, since further rows would count in compare.py's means.
  for (const auto& [pass, pass_ns] : result.pass_times()) row[pass + "_ns"] = pass_ns;
  return row;
}

// The rounds' medians are independent of one another, as the U test assumes. Where they are too few
// for it, the samples stand in.
std::vector<double> repetitions_of(const Timing& timing) {
  constexpr size_t kRowsForUTest = 9;
  const Samples& samples = timing.samples;
  return samples.round_sizes.size() < kRowsForUTest ? samples.ns : samples.round_medians();
}

// The medians of so many stretches of about equal length.
std::vector<double> condensed(const std::vector<double>& times, size_t count) {
  std::vector<double> medians(count);
  const auto start = [&](size_t stretch) { return times.begin() + stretch * times.size() / count; };
  for (size_t stretch = 0; stretch < count; ++stretch)
    medians[stretch] = median({start(stretch), start(stretch + 1)});
  return medians;
}

}  // namespace

std::string export_google_benchmark(const RunResult& result, bool repetitions) {
  const std::vector<Timed> cases = timed_cases(result);
  // compare.py takes its geometric mean over the rows, so every case needs the same number.
  size_t rows_each = SIZE_MAX;
  for (const Timed& each : cases)
    rows_each = std::min(rows_each, repetitions_of(each.timing).size());
  Json rows = Json::array();
  for (const auto& [each, timing] : cases) {
    const std::vector<double> times = repetitions ? condensed(repetitions_of(timing), rows_each)
                                                  : std::vector{timing.summary.median_ns};
    for (const double ns : times) rows.push_back(benchmark_row(each, ns));
  }
  const Json context{{"date", result.start_time},
                     {"host_name", result.host.name},
                     {"executable", result.tool_name},
                     {"num_cpus", result.host.cores},
                     {"mhz_per_cpu", 0},
                     {"cpu_scaling_enabled", false},
                     {"caches", Json::array()},
                     {"library_build_type", "release"},
                     {"device", device_text(result.device)}};
  return json_text({{"context", context}, {"benchmarks", std::move(rows)}}, 1) + "\n";
}

std::string export_github_action(const RunResult& result) {
  Json rows = Json::array();
  for (const auto& [each, timing] : timed_cases(result)) {
    rows.push_back({{"name", each.id},
                    {"value", timing.summary.median_ns},
                    {"unit", "ns"},
                    {"range", fmt::format("± {:.0f}", timing.summary.margin_ns())},
                    {"extra", fmt::format("{}\n{}", each.verdict(), device_text(result.device))}});
    for (const auto& [pass, ns] : each.pass_times())
      rows.push_back({{"name", pass_id(each, pass)},
                      {"value", ns},
                      {"unit", "ns"},
                      {"extra", each.verdict()}});
  }
  return json_text(rows, 1) + "\n";
}

std::string export_bencher(const RunResult& result) {
  constexpr size_t kLongestBencherName = 1024;
  nlohmann::json rows;  // unordered, since adding to an ordered object searches it
  for (const auto& [each, timing] : timed_cases(result)) {
    if (each.id.size() > kLongestBencherName) {
      throw InputError("{} is longer than the {} bytes that Bencher allows", each.id,
                       kLongestBencherName);
    }
    rows[each.id]["latency"] = {{"value", timing.summary.median_ns},
                                {"lower_value", timing.summary.low_ns},
                                {"upper_value", timing.summary.high_ns}};
    // The format has no place for notes, so the mark is a measure of its own.
    if (each.is_unsteady()) rows[each.id]["unsteady"] = {{"value", 1}};
    if (!each.checked) rows[each.id]["unchecked"] = {{"value", 1}};
    for (const auto& [pass, ns] : each.pass_times())
      rows[pass_id(each, pass)]["latency"] = {{"value", ns}};
  }
  return printable_json(rows.dump(1)) + "\n";
}

}  // namespace gpubench
