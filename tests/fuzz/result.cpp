// Any result is refused, or else can be shown, written, compared and exported.
#include "primitives/catalogue.hpp"
#include "report/comparison_report.hpp"
#include "report/exports.hpp"
#include "report/gate_report.hpp"
#include "report/html.hpp"
#include "report/table.hpp"
#include "results/merge.hpp"
#include "results/reader.hpp"
#include "results/writer.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace gpubench;
  try {
    const std::vector runs(2, parse_result({data, size}, "fuzzed.json"));
    result_table(runs[0], catalogue(), {});
    export_markdown(runs[0], catalogue());
    html_report(runs, catalogue());
    result_text(merge_results(runs, ""));
    result_text(runs[0]);
    for (const auto convert : {export_csv, export_junit, export_bencher}) convert(runs[0]);
    export_google_benchmark(runs[0], true);
    std::ignore = comparison_findings(runs, compare_runs(runs, catalogue())).text();
    std::ignore = gate_findings(runs, gate_runs(runs, {}, catalogue()), {}).text();
  } catch (const InputError&) {
    return 0;  // a refusal is a right answer
  }
  return 0;
}
