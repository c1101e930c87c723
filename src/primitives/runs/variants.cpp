#include "ops/operation.hpp"
#include "ops/runs.hpp"
#include "plan/options.hpp"
#include "primitives/runs/problem.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

// The totals are the library's segmented reduction, over the offsets that the scatter wrote.
Description totals_between(const Description& op, BufferId offsets, BufferId sizes) {
  if (op.most.capacity > kMostSegments)
    throw Unsupported("its last step takes at most {} runs", count_text(kMostSegments));
  Description totals = op;
  totals.operation = Operation::kSegmentedReduce;
  totals.count_on_device = true;
  totals.most = {op.most.count, op.most.capacity};
  totals.usual = {op.usual.count, op.usual.capacity};
  totals.buffers.offsets = offsets;
  totals.buffers.count = totals.buffers.segments = sizes;
  totals.buffers.segments_offset = kWordBytes;
  return totals;
}

void plan_flag_scan_scatter(const ProblemShape& shape, Planner& planner) {
  const Description& op = shape.operation;
  const uint64_t threads = planner.group_size(256);
  planner.tile_edges(threads);
  // The end of the input has a flag too.
  Description scan{{.operation = Operation::kScan, .exclusive = true, .in_place = true}};
  scan.allow({op.most.count + 1});
  scan.buffers.source = scan.buffers.target =
      planner.scratch("numbers", scan.most.count * kWordBytes);
  const BufferId offsets = planner.scratch("offsets", (op.most.capacity + 1) * kWordBytes);
  const BufferId sizes = planner.scratch("sizes", 2 * kWordBytes);
  auto arguments = plan_runs(op, planner);
  arguments.insert(arguments.end(),
                   {{"numbers", scan.buffers.source}, {"offsets", offsets}, {"sizes", sizes}});
  const auto step = [&](std::string label, const std::string& macro, uint64_t elements) {
    planner.dispatch({.label = std::move(label),
                      .source = "runs/flag_scan_scatter.comp",
                      .defines = {{macro, "1"}},
                      .groups = divide_up(elements, threads),
                      .arguments = arguments});
  };
  step("flag", "FLAGS", scan.most.count);
  planner.include("scan", [&](Planner& inner) { plan_operation(scan, inner); });
  step("scatter", "SCATTERS", scan.most.count);
  if (op.operation == Operation::kRunLength) {
    step("lengths", "LENGTHS", op.most.capacity);
  } else {
    planner.include("totals", [&](Planner& inner) {
      plan_operation(totals_between(op, offsets, sizes), inner);
    });
  }
}

}  // namespace

std::vector<Variant> run_variants(Operation operation) {
  return {
      {.name = "flag-scan-scatter",
       .help = "flags each run's start, numbers the runs by a scan, and then writes them",
       .options = {&kGroupSize, &kMaxGroupsX},
       .plan = plan_flag_scan_scatter},
      tuned_variant(
          operation, "single-pass",
          "one dispatch, whose tiles look back for the number of runs and the open run's total"),
  };
}

}  // namespace gpubench
