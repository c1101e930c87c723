#include "ops/description.hpp"

#include "base/numeric.hpp"

namespace gpubench {

void Description::allow(const Sizes& sizes) {
  most = sizes;
  const uint64_t headroom = count_on_device ? kUsualHeadroom : 1;
  usual = {divide_up(sizes.count, headroom), divide_up(sizes.segments, headroom), sizes.capacity};
}

std::vector<Argument> plan_sizes(const Description& op, Planner& planner) {
  planner.allow_sizes(op.most);
  planner.define("COUNT_ON_DEVICE", macro_flag(op.count_on_device));
  planner.define("SEGMENTED", macro_flag(op.is_segmented()));
  planner.define("ANY_ALIGNMENT", macro_flag(op.any_alignment));
  planner.define("IN_PLACE", macro_flag(op.in_place));

  std::vector<Argument> arguments{{"size", GivenSize::kCount}};
  if (op.count_on_device) arguments.push_back({"size_address", op.buffers.count});
  if (op.is_segmented()) {
    arguments.push_back({"offsets", op.buffers.offsets});
    arguments.push_back({"segments", GivenSize::kSegments});
    if (op.count_on_device)
      arguments.push_back({"segments_address", op.buffers.segments, op.buffers.segments_offset});
  }
  return arguments;
}

std::vector<Argument> plan_operands(const Description& op, Planner& planner) {
  auto arguments = plan_sizes(op, planner);
  arguments.insert(arguments.begin(),
                   {{"source", op.buffers.source}, {"target", op.buffers.target}});
  return arguments;
}

}  // namespace gpubench
