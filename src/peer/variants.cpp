#include "peer/variants.hpp"

#include "primitives/append/problem.hpp"
#include "primitives/expand/problem.hpp"
#include "primitives/reduce/problem.hpp"
#include "primitives/scan/problem.hpp"
#include "primitives/segmented/problem.hpp"
#include "support/numeric.hpp"

namespace gpubench {
namespace {

// Asks CUB how much temporary storage the call needs, so that it is allocated before any timing.
void plan_call(Planner& planner, const std::string& call, std::vector<Argument> arguments) {
  Launch sizing;
  for (const Argument& argument : arguments) {
    if (const auto* number = std::get_if<uint64_t>(&argument.value)) {
      sizing.values[argument.name] = *number;
    }
  }
  const cudaError_t error = launcher_of(call)(sizing);
  if (error == cudaErrorNotSupported) {
    throw Unsupported("gpubench-cub has this call only for the common operators");
  }
  check_cuda(error);
  const uint64_t bytes = round_up(sizing.temporary_bytes, kWordBytes);
  arguments.push_back({"temporary", planner.scratch("temporary", bytes)});
  arguments.push_back({"temporary_bytes", bytes});
  planner.dispatch({.label = call, .source = call, .arguments = std::move(arguments)});
}

std::vector<Argument> fold_arguments(Fold fold, uint64_t size, std::vector<Argument> more = {}) {
  more.insert(more.end(), {{"source", FoldPorts::kSource},
                           {"target", FoldPorts::kTarget},
                           {"type", static_cast<uint64_t>(fold.type)},
                           {"op", static_cast<uint64_t>(fold.op)},
                           {"size", size}});
  return more;
}

void plan_cub_scan(const ScanProblem& problem, Planner& planner) {
  plan_call(planner, "DeviceScan",
            fold_arguments(problem.fold, problem.input.size,
                           {{"exclusive", static_cast<uint64_t>(problem.mode)},
                            {"backward", static_cast<uint64_t>(problem.direction)}}));
}

void plan_cub_reduce(const ReduceProblem& problem, Planner& planner) {
  plan_call(planner, "DeviceReduce", fold_arguments(problem.fold, problem.input.size));
}

void plan_cub_segments(const SegmentedProblem& problem, Planner& planner) {
  const uint64_t size = problem.segments->total();
  auto arguments =
      fold_arguments(problem.fold, size,
                     {{"offsets", FoldPorts::kOffsets}, {"segments", problem.segments->items()}});
  if (!problem.scan) {
    plan_call(planner, "DeviceSegmentedReduce", arguments);
    return;
  }
  // CUB scans by a key for each element. It gets them free of charge.
  arguments.push_back({"keys", planner.scratch("keys", size * kWordBytes)});
  arguments.push_back({"exclusive", static_cast<uint64_t>(*problem.scan)});
  planner.dispatch({.label = "keys", .source = "keys", .arguments = arguments, .prepares = true});
  plan_call(planner, "DeviceScan by key", arguments);
}

void plan_cub_append(const AppendProblem& problem, Planner& planner) {
  if (problem.rule.per_item > 1 || problem.groups_of || problem.capacity < problem.input.size) {
    throw Unsupported("DeviceSelect has no per_item, indirect_groups_of or capacity");
  }
  plan_call(planner, "DeviceSelect",
            {{"source", AppendProblem::kSource},
             {"target", AppendProblem::kTarget},
             {"total", AppendProblem::kTotal},
             {"size", problem.input.size},
             {"keep_below", uint64_t{problem.rule.keep_below}}});
}

void plan_cub_expand(const ExpandProblem& problem, Planner& planner) {
  const uint64_t items = problem.layout->items();
  plan_call(planner, "DeviceScan, DeviceCopy",
            {{"counts", ExpandProblem::kCounts},
             {"pairs", ExpandProblem::kPairs},
             {"total", ExpandProblem::kTotal},
             {"begins", planner.scratch("begins", items * kWordBytes)},
             {"items", items},
             {"capacity", problem.capacity}});
}

}  // namespace

Variant cub_variant(const Primitive& primitive) {
  static const std::map<std::string_view, decltype(Variant::plan)> plans{
      {"scan", planned_by(plan_cub_scan)},
      {"reduce", planned_by(plan_cub_reduce)},
      {"segmented-scan", planned_by(plan_cub_segments)},
      {"segmented-reduce", planned_by(plan_cub_segments)},
      {"append", planned_by(plan_cub_append)},
      {"expand", planned_by(plan_cub_expand)}};
  if (plans.contains(primitive.name)) return {.name = "cub", .plan = plans.at(primitive.name)};
  return {.name = "cub",
          .objection = [](const Settings&) { return "CUB has no such device call"; }};
}

Launcher launcher_of(const std::string& source) {
  static const std::map<std::string, Launcher> launchers{
      {"DeviceScan", launch_scan},
      {"DeviceReduce", launch_reduce},
      {"DeviceScan by key", launch_scan_by_key},
      {"DeviceSegmentedReduce", launch_segmented_reduce},
      {"DeviceSelect", launch_select},
      {"DeviceScan, DeviceCopy", launch_expand},
      {"keys", launch_segment_keys},
      {"measure/stream.comp", launch_stream},
      {"measure/canary.comp", launch_canary},
      {"measure/digest.comp", launch_digest}};
  return launchers.at(source);
}

}  // namespace gpubench
