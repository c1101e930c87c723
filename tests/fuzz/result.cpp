// Any result is refused, or else can be shown, written, compared and exported.
#include "primitives/catalogue.hpp"
#include "report/comparison_report.hpp"
#include "report/exports.hpp"
#include "report/table.hpp"
#include "results/reader.hpp"
#include "results/writer.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace gpubench;
  try {
    const std::vector runs(2, parse_result({data, size}, "fuzzed.json"));
    result_table(runs[0], false);
    result_text(runs[0]);
    for (const auto convert : {export_csv, export_junit, export_markdown, export_bencher})
      convert(runs[0]);
    export_google_benchmark(runs[0], true);
    as_text(comparison_document(runs, compare_runs(runs, catalogue())));
    as_text(gate_document(runs, gate_runs(runs, {}, catalogue())));
  } catch (const InputError&) {
    return 0;  // a refusal is a right answer
  }
  return 0;
}
