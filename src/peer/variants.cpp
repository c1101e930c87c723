#include "peer/variants.hpp"

#include "base/numeric.hpp"
#include "ops/sort_passes.hpp"

namespace gpubench {
namespace {

// Asks CUB how much temporary storage the call needs, so that it is allocated before any timing.
void plan_call(Planner& planner, const std::string& call, std::vector<Argument> arguments,
               bool prepares = false) {
  Launch sizing;
  for (const Argument& argument : arguments) {
    if (const auto* number = std::get_if<uint64_t>(&argument.value)) {
      sizing.values[argument.name] = *number;
    }
  }
  check_cuda(launcher_of(call)(sizing));
  const uint64_t bytes = round_up(sizing.temporary_bytes, kLineBytes);
  arguments.push_back({"temporary", planner.scratch("temporary", bytes)});
  // An argument has 32 bits, and a sort's storage may have more bytes than those can count.
  arguments.push_back({"temporary_lines", bytes / kLineBytes});
  planner.dispatch(
      {.label = call, .source = call, .arguments = std::move(arguments), .prepares = prepares});
}

std::vector<Argument> fold_arguments(const Description& op) {
  return {{"source", op.buffers.source},
          {"target", op.buffers.target},
          {"type", static_cast<uint64_t>(op.fold.type)},
          {"op", static_cast<uint64_t>(op.fold.op)},
          {"exclusive", static_cast<uint64_t>(op.exclusive)},
          {"backward", static_cast<uint64_t>(op.backward)},
          {"size", op.most.count}};
}

void plan_fold_call(const ProblemShape& shape, Planner& planner) {
  const Description& op = shape.operation;
  plan_call(planner, op.scans() ? "DeviceScan" : "DeviceReduce", fold_arguments(op));
}

std::vector<Argument> segment_arguments(const Description& op) {
  auto arguments = fold_arguments(op);
  arguments.insert(arguments.end(),
                   {{"offsets", op.buffers.offsets}, {"segments", op.most.segments}});
  return arguments;
}

void plan_by_offsets(const ProblemShape& shape, Planner& planner) {
  plan_call(planner, "DeviceSegmentedReduce", segment_arguments(shape.operation));
}

// CUB needs a key for each element, and the segment of each run of keys. It gets both free of
// charge.
void plan_by_key(const ProblemShape& shape, Planner& planner) {
  const Description& op = shape.operation;
  auto arguments = segment_arguments(op);
  arguments.insert(
      arguments.end(),
      {{"keys", planner.scratch("keys", round_up(op.most.count, kWordBytes))},
       {"run_segments", planner.scratch("run segments", op.most.segments * kWordBytes)},
       {"runs", planner.scratch("runs", kWordBytes)},
       {"has_empty", static_cast<uint64_t>(shape.has_empty_segments)}});
  plan_call(planner, "keys", arguments, true);
  plan_call(planner, op.scans() ? "DeviceScan by key" : "DeviceReduce by key", arguments);
}

// Of an append or an expansion.
std::vector<Argument> emit_arguments(const Description& op) {
  if (op.groups_of > 0) throw Unsupported("CUB has no indirect dispatch");
  return {{"source", op.buffers.source},
          {"target", op.buffers.target},
          {"total", op.buffers.total},
          {"flags", op.buffers.flags},
          {"size", op.most.count},
          {"capacity", op.most.capacity},
          {"expands", static_cast<uint64_t>(op.operation == Operation::kExpand)},
          {"by_flags", static_cast<uint64_t>(op.by_flags)},
          {"emits_indices", static_cast<uint64_t>(op.emits_indices)},
          {"keep_below", uint64_t{op.keep_below}},
          {"per_item", uint64_t{op.per_item}},
          {"varying", static_cast<uint64_t>(op.varying)}};
}

void plan_select(const ProblemShape& shape, Planner& planner) {
  const Description& op = shape.operation;
  if (op.varying && op.per_item > 1) throw Unsupported("DeviceSelect cannot vary an input's slots");
  plan_call(planner, "DeviceSelect", emit_arguments(op));
}

void plan_scan_then(const std::string& call, const Description& op, Planner& planner) {
  if (op.operation == Operation::kAppend && op.per_item == 1)
    throw Unsupported("DeviceSelect is quicker for one slot an input");
  auto arguments = emit_arguments(op);
  arguments.push_back({"begins", planner.scratch("begins", op.most.count * kWordBytes)});
  plan_call(planner, "DeviceScan, " + call, arguments);
}

void plan_scan_and_copy(const ProblemShape& shape, Planner& planner) {
  plan_scan_then("DeviceCopy", shape.operation, planner);
}

void plan_scan_and_for(const ProblemShape& shape, Planner& planner) {
  constexpr uint64_t kMostForOneThread = 4096;
  if (shape.longest > kMostForOneThread) throw Unsupported("an item is too long for one thread");
  plan_scan_then("DeviceFor", shape.operation, planner);
}

using WayPlan = std::function<void(const ProblemShape&, Planner&)>;

WayPlan sort_by(const std::string& call) {
  return [call](const ProblemShape& shape, Planner& planner) {
    const Description& op = shape.operation;
    if (call == "DeviceRadixSort" && op.fold.is_float() && op.descending && !op.sorts_whole_keys())
      throw Unsupported("descending, CUB takes a zero's bits to be those of -0");
    auto arguments = fold_arguments(op);
    arguments.insert(arguments.end(), {{"payload_bytes", op.payload_bytes()},
                                       {"descending", static_cast<uint64_t>(op.descending)},
                                       {"end_bit", uint64_t{op.end_bit}}});
    std::ranges::move(counted_bit_arguments(op), std::back_inserter(arguments));
    if (op.payload != Payload::kNone)
      arguments.insert(arguments.end(), {{"payload", op.buffers.payload},
                                         {"target_payload", op.buffers.target_payload}});
    plan_call(planner, call, std::move(arguments));
  };
}

WayPlan count_by(const std::string& call, uint64_t most_bins) {
  return [=](const ProblemShape& shape, Planner& planner) {
    const Description& op = shape.operation;
    if (op.bins > most_bins)
      throw Unsupported("{} has a copy of the bins for each block, and these are too many", call);
    auto arguments = fold_arguments(op);
    arguments.push_back({"bins", uint64_t{op.bins}});
    plan_call(planner, call, std::move(arguments));
  };
}

// A scan that follows is told the number of runs free of charge.
WayPlan find_runs_by(const std::string& call) {
  return [call](const ProblemShape& shape, Planner& planner) {
    const Description& op = shape.operation;
    if (shape.runs > op.most.capacity) throw Unsupported("CUB cannot stop at a capacity");
    auto arguments = fold_arguments(op);
    arguments.insert(arguments.end(), {{"total", op.buffers.total},
                                       {"keys", op.buffers.keys},
                                       {"run_keys", op.buffers.run_keys},
                                       {"run_starts", op.buffers.run_starts},
                                       {"runs", shape.runs}});
    plan_call(planner, call, std::move(arguments));
  };
}

Variant way(std::string name, const WayPlan& plan) {
  return {.name = std::move(name), .plan = [plan](const ProblemShape& shape, Planner& planner) {
            if (shape.operation.count_on_device)
              throw Unsupported("CUB takes its counts from the host");
            plan(shape, planner);
          }};
}

}  // namespace

std::vector<Variant> cub_variants(const Primitive& primitive) {
  const auto* name = std::ranges::find(kOperationNames, primitive.name);
  if (name == kOperationNames.end()) {
    return {{.name = "cub",
             .skip_reason = [](const Settings&) { return "CUB has no such device call"; }}};
  }
  switch (static_cast<Operation>(name - kOperationNames.begin())) {
    case Operation::kAppend:
      return {way("cub", plan_select), way("cub-copy", plan_scan_and_copy),
              way("cub-for", plan_scan_and_for)};
    case Operation::kExpand:
      return {way("cub", plan_scan_and_copy), way("cub-for", plan_scan_and_for)};
    case Operation::kSegmentedScan:
      return {way("cub", plan_by_key)};
    case Operation::kSegmentedReduce:
      return {way("cub", plan_by_offsets), way("cub-by-key", plan_by_key)};
    case Operation::kSort:
      return {way("cub", sort_by("DeviceRadixSort")), way("cub-merge", sort_by("DeviceMergeSort"))};
    case Operation::kHistogram:
      return {way("cub", count_by("DeviceHistogram", kMiB)),
              way("cub-for", count_by("DeviceFor with atomics", kMostBins)),
              way("cub-match", count_by("DeviceFor with merged atomics", kMostBins))};
    case Operation::kReduceByKey:
      return {way("cub", find_runs_by("DeviceReduce of runs"))};
    case Operation::kRunLength:
      return {way("cub", find_runs_by("DeviceRunLengthEncode, DeviceScan")),
              way("cub-by-key", find_runs_by("DeviceReduce of indices"))};
    default:
      return {way("cub", plan_fold_call)};
  }
}

Launcher launcher_of(const std::string& source) {
  static const std::map<std::string, Launcher> launchers{
      {"DeviceScan", launch_scan},
      {"DeviceReduce", launch_reduce},
      {"DeviceScan by key", launch_scan_by_key},
      {"DeviceReduce by key", launch_reduce_by_key},
      {"DeviceSegmentedReduce", launch_segmented_reduce},
      {"DeviceSelect", launch_select},
      {"DeviceScan, DeviceCopy", launch_scan_and_copy},
      {"DeviceScan, DeviceFor", launch_scan_and_for},
      {"DeviceRadixSort", launch_radix_sort},
      {"DeviceMergeSort", launch_merge_sort},
      {"DeviceHistogram", launch_histogram},
      {"DeviceFor with atomics", launch_atomic_histogram},
      {"DeviceFor with merged atomics", launch_matching_histogram},
      {"DeviceReduce of runs", launch_run_totals},
      {"DeviceRunLengthEncode, DeviceScan", launch_encode_and_scan},
      {"DeviceReduce of indices", launch_encode_by_key},
      {"keys", launch_segment_keys},
      {"measure/stream.comp", launch_stream},
      {"measure/canary.comp", launch_canary},
      {"measure/write.comp", launch_write},
      {"measure/digest.comp", launch_digest}};
  return launchers.at(source);
}

}  // namespace gpubench
