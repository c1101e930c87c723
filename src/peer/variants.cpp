#include "peer/variants.hpp"

#include "base/numeric.hpp"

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

std::vector<Argument> fold_arguments(const Description& op) {
  return {{"source", op.buffers.source},
          {"target", op.buffers.target},
          {"type", static_cast<uint64_t>(op.fold.type)},
          {"op", static_cast<uint64_t>(op.fold.op)},
          {"exclusive", static_cast<uint64_t>(op.exclusive)},
          {"backward", static_cast<uint64_t>(op.backward)},
          {"size", op.most.count}};
}

void plan_cub_segments(const Description& op, Planner& planner) {
  auto arguments = fold_arguments(op);
  arguments.insert(arguments.end(),
                   {{"offsets", op.buffers.offsets}, {"segments", op.most.segments}});
  if (!op.scans()) {
    plan_call(planner, "DeviceSegmentedReduce", arguments);
    return;
  }
  // CUB scans by a key for each element. It gets them free of charge.
  arguments.push_back({"keys", planner.scratch("keys", op.most.count * kWordBytes)});
  planner.dispatch({.label = "keys", .source = "keys", .arguments = arguments, .prepares = true});
  plan_call(planner, "DeviceScan by key", arguments);
}

void plan_cub_append(const Description& op, Planner& planner) {
  if (op.per_item > 1 || op.groups_of > 0 || op.most.capacity < op.most.count) {
    throw Unsupported("DeviceSelect has no per_item, indirect_groups_of or capacity");
  }
  plan_call(planner, "DeviceSelect",
            {{"source", op.buffers.source},
             {"target", op.buffers.target},
             {"total", op.buffers.total},
             {"flags", op.buffers.flags},
             {"size", op.most.count},
             {"by_flags", static_cast<uint64_t>(op.by_flags)},
             {"emits_indices", static_cast<uint64_t>(op.emits_indices)},
             {"keep_below", uint64_t{op.keep_below}}});
}

void plan_cub_expand(const Description& op, Planner& planner) {
  plan_call(planner, "DeviceScan, DeviceCopy",
            {{"counts", op.buffers.source},
             {"pairs", op.buffers.target},
             {"total", op.buffers.total},
             {"begins", planner.scratch("begins", op.most.count * kWordBytes)},
             {"items", op.most.count},
             {"capacity", op.most.capacity}});
}

void plan_cub(const ProblemShape& shape, Planner& planner) {
  const Description& op = shape.operation;
  if (op.count_on_device) throw Unsupported("CUB takes its counts from the host");
  if (op.is_segmented()) {
    plan_cub_segments(op, planner);
  } else if (op.operation == Operation::kAppend) {
    plan_cub_append(op, planner);
  } else if (op.operation == Operation::kExpand) {
    plan_cub_expand(op, planner);
  } else {
    plan_call(planner, op.scans() ? "DeviceScan" : "DeviceReduce", fold_arguments(op));
  }
}

}  // namespace

Variant cub_variant(const Primitive& primitive) {
  if (std::ranges::count(kOperationNames, primitive.name) > 0)
    return {.name = "cub", .plan = plan_cub};
  return {.name = "cub",
          .skip_reason = [](const Settings&) { return "CUB has no such device call"; }};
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
