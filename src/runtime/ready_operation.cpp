#include "runtime/ready_operation.hpp"

#include <algorithm>

#include "ops/device_classes.hpp"
#include "plan/recording.hpp"
#include "runtime/commands.hpp"
#include "runtime/execution_modes.hpp"

namespace gpubench {
namespace {

constexpr size_t kOperands = kOperandAddresses.size();
constexpr size_t kMostScratchBuffers = 8;

void check_vulkan(VkResult result, std::string_view what) {
  if (result == VK_SUCCESS) return;
  throw DeviceError("creating {} failed with VkResult {}", what, static_cast<int>(result));
}

std::span<const uint32_t> spirv_of(const Kernel& kernel, const GbKernels& kernels,
                                   const DeviceInfo& device) {
  const std::span modules(kernels.modules, kernels.module_count);
  const auto module = std::ranges::find(modules, kernel_key(kernel), &GbSpirv::key);
  if (module == modules.end()) {
    throw NotCompiled(R"(the kernels were not compiled for this device, whose family is "{}")",
                      kDeviceFamilyNames.at(static_cast<size_t>(family_of(device))));
  }
  return {module->words, module->bytes / kWordBytes};
}

}  // namespace

ReadyOperation::ReadyOperation(const GbDevice& device, const GbKernels& kernels,
                               const GbDescription& description)
    : device_(device), op_(from_c(description)) {
  // These index their arrays directly, and drivers may compute such offsets in 32 bits.
  if ((op_.operation == Operation::kSort || op_.finds_runs()) &&
      op_.most.count * std::max(op_.fold.bytes(), op_.payload_bytes()) > 4 * kGiB)
    throw Unsupported("max_count: this operation takes at most 2^29 elements of 64 bits");
  const Settings options = match_workload(op_, kernels);
  plan_ = plan_for_class(op_, device_.info, options, kOperands);
  for (const Scratch& scratch : plan_.scratch)
    scratch_offsets_.push_back(scratch_offsets_.back() + round_up(scratch.bytes, kLineBytes));
  for (const Pass& pass : plan_.passes) {
    for (const Argument& argument : pass.arguments) {
      const auto* id = std::get_if<BufferId>(&argument.value);
      if (id != nullptr && static_cast<size_t>(*id) < kOperands)
        alignments_.at(static_cast<size_t>(*id)) = alignment_of(*id);
    }
  }
  try {
    create_objects(kernels);
  } catch (...) {
    destroy_objects();
    throw;
  }
}

uint64_t ReadyOperation::alignment_of(BufferId operand) const {
  if (operand == op_.buffers.payload || operand == op_.buffers.target_payload)
    return op_.payload_bytes();
  if (op_.operation == Operation::kReduceByKey && operand == op_.buffers.keys && !op_.any_alignment)
    return kQuadBytes;
  const bool is_source = operand == op_.buffers.source;
  if (!is_source && operand != op_.buffers.target) return kWordBytes;
  if (is_source && op_.by_flags && op_.emits_indices) return 0;
  if (!op_.any_alignment && (is_source || op_.operation != Operation::kReduce)) return kQuadBytes;
  return !is_source && op_.operation == Operation::kExpand ? kPairBytes : op_.fold.bytes();
}

void ReadyOperation::create_objects(const GbKernels& kernels) {
  const GbDevice& given = device_.given;
  const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .pushConstantRangeCount = 1,
                                          .pPushConstantRanges = &kPushConstantRange};
  check_vulkan(device_.vkCreatePipelineLayout(given.device, &layout, given.allocator, &layout_),
               "a pipeline layout");
  const bool controls_size = (given.features & GB_FEATURE_SUBGROUP_SIZE_CONTROL) != 0;
  for (const auto* passes : {&plan_.passes, &plan_.reset}) {
    for (const Pass& pass : *passes) {
      const uint32_t lanes = pass.kernel.subgroup_size;
      const auto spirv =
          with_execution_modes(spirv_of(pass.kernel, kernels, device_.info), device_.info);
      const PipelineSpec spec{.spirv = spirv,
                              .layout = layout_,
                              .pinned_lanes = device_.info.limits.can_pin_subgroups() ? lanes : 0,
                              .full_subgroups = controls_size && lanes != 0,
                              .cache = given.pipeline_cache,
                              .allocator = given.allocator};
      check_vulkan(create_pipeline(device_, given.device, spec, &pipelines_.emplace_back()),
                   "a pipeline");
    }
  }
}

void ReadyOperation::destroy_objects() const {
  const GbDevice& given = device_.given;
  for (VkPipeline pipeline : pipelines_)
    device_.vkDestroyPipeline(given.device, pipeline, given.allocator);
  device_.vkDestroyPipelineLayout(given.device, layout_, given.allocator);
}

std::optional<BadArgument> ReadyOperation::check_scratch(VkDeviceAddress scratch) const {
  if (scratch_bytes() == 0 || (scratch != 0 && scratch % kQuadBytes == 0)) return std::nullopt;
  return BadArgument{"scratch", "must be an address that is a multiple of 16"};
}

std::optional<BadArgument> ReadyOperation::check(const GbArguments& arguments) const {
  for (size_t operand = 0; operand < kOperands; ++operand) {
    const uint64_t alignment = alignments_.at(operand);
    const VkDeviceAddress address = arguments.*kOperandAddresses.at(operand);
    const std::string_view name = kOperandNames.at(operand);
    if (alignment == 0) continue;
    if (address == 0) return BadArgument{name, "is needed, and is 0"};
    if (address % alignment == 0) continue;
    return BadArgument{name, alignment == kQuadBytes
                                 ? "must be a multiple of 16 without GB_ANY_ALIGNMENT"
                                 : "must be a multiple of the size of its elements"};
  }
  if (alignments_.front() != 0 && arguments.source == arguments.target && !op_.in_place)
    return BadArgument{"target", "equals the source, which only a scan with GB_IN_PLACE allows"};
  if (!op_.count_on_device) {
    if (arguments.count_address != 0)
      return BadArgument{"count_address", "needs GB_COUNT_ON_DEVICE"};
    if (arguments.count > op_.most.count) return BadArgument{"count", "is over max_count"};
    if (arguments.segments > op_.most.segments)
      return BadArgument{"segments", "is over max_segments"};
  }
  return check_scratch(arguments.scratch);
}

void ReadyOperation::record_all(VkCommandBuffer commands, std::span<const Pass> passes,
                                std::span<const VkPipeline> pipelines,
                                const GbArguments& arguments) const {
  std::array<uint64_t, kOperands + kMostScratchBuffers> addresses{};
  for (size_t index = 0; index < kOperands; ++index)
    addresses.at(index) = arguments.*kOperandAddresses.at(index);
  for (size_t index = 0; index < plan_.scratch.size(); ++index)
    addresses.at(kOperands + index) = arguments.scratch + scratch_offsets_[index];
  const Sizes sizes = op_.count_on_device ? op_.most : Sizes{arguments.count, arguments.segments};
  record_passes(
      passes, {addresses, sizes},
      [&](const DispatchSize& /*next*/) { record_pass_barrier(device_, commands, false); },
      [&](size_t pass, const PushConstants& constants, const DispatchSize& size) {
        bind_kernel(device_, commands, pipelines[pass], layout_, constants.words());
        const Grid grid = std::get<Grid>(size);
        device_.vkCmdDispatch(commands, grid.x, grid.y, 1);
      });
}

std::optional<BadArgument> ReadyOperation::record_reset(VkCommandBuffer commands,
                                                        VkDeviceAddress scratch) const {
  const auto bad = check_scratch(scratch);
  if (!bad)
    record_all(commands, plan_.reset, std::span(pipelines_).last(plan_.reset.size()),
               {.scratch = scratch});
  return bad;
}

std::optional<BadArgument> ReadyOperation::record(VkCommandBuffer commands,
                                                  const GbArguments& arguments) const {
  const auto bad = check(arguments);
  if (!bad) record_all(commands, plan_.passes, pipelines_, arguments);
  return bad;
}

}  // namespace gpubench
