#include "gpu/pipelines.hpp"

#include "gpu/compiler.hpp"
#include "support/files.hpp"
#include "support/fingerprint.hpp"

namespace gpubench {
namespace {

constexpr uint32_t kGuaranteedConstantBytes = 128;
constexpr size_t kPipelinesPerGeneration = 256;

vk::raii::PipelineLayout make_pipeline_layout(const vk::raii::Device& device) {
  const vk::PushConstantRange range{.stageFlags = vk::ShaderStageFlagBits::eCompute,
                                    .size = kGuaranteedConstantBytes};
  return {device,
          vk::PipelineLayoutCreateInfo{.pushConstantRangeCount = 1, .pPushConstantRanges = &range}};
}

void dump_spirv(const std::filesystem::path& folder, const Kernel& kernel,
                std::span<const uint32_t> spirv) {
  const auto path =
      folder / fmt::format("{}-{}.spv", std::filesystem::path(kernel.source).stem().string(),
                           fingerprint_text(hash_of(spirv)));
  prepare_output(path);
  replace_file(path, {reinterpret_cast<const char*>(spirv.data()), spirv.size_bytes()});
}

}  // namespace

Pipelines::Pipelines(const Adapter& adapter, const vk::raii::Device& device, DeviceOptions options)
    : adapter_(adapter),
      device_(device),
      options_(std::move(options)),
      layout_(make_pipeline_layout(device)) {}

std::shared_ptr<const Pipeline> Pipelines::get(const Kernel& kernel) {
  std::unique_lock lock(mutex_);
  if (auto node = older_.extract(kernel)) recent_.insert(std::move(node));
  if (const auto found = recent_.find(kernel); found != recent_.end()) return found->second;

  lock.unlock();
  auto pipeline = build(kernel);
  lock.lock();
  if (recent_.size() >= kPipelinesPerGeneration) older_ = std::exchange(recent_, {});
  recent_.emplace(kernel, pipeline);
  return pipeline;
}

std::shared_ptr<const Pipeline> Pipelines::build(const Kernel& kernel) const {
  const std::vector<uint32_t> spirv = compile_kernel(kernel, options_.kernel_folder);
  if (options_.spirv_folder) dump_spirv(*options_.spirv_folder, kernel, spirv);
  const vk::raii::ShaderModule module(
      device_,
      vk::ShaderModuleCreateInfo{.codeSize = std::span(spirv).size_bytes(), .pCode = spirv.data()});

  vk::ComputePipelineCreateInfo create{
      .stage = {.stage = vk::ShaderStageFlagBits::eCompute, .module = *module, .pName = "main"},
      .layout = *layout_};
  const vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo pin{.requiredSubgroupSize =
                                                                      kernel.subgroup_size};
  if (kernel.subgroup_size != 0) {
    if (adapter_.entry().info.limits.can_pin_subgroups()) create.stage.pNext = &pin;
    if (adapter_.can_require_full_subgroups()) {
      create.stage.flags = vk::PipelineShaderStageCreateFlagBits::eRequireFullSubgroups;
    }
  }
  if (adapter_.has_statistics()) create.flags = vk::PipelineCreateFlagBits::eCaptureStatisticsKHR;

  auto pipeline = std::make_shared<VulkanPipeline>();
  pipeline->handle = vk::raii::Pipeline(device_, nullptr, create);
  pipeline->layout = *layout_;
  pipeline->fingerprint = hash_of(spirv);
  if (adapter_.has_statistics()) pipeline->statistics = statistics_of(*pipeline->handle);
  return pipeline;
}

std::map<std::string, uint64_t> Pipelines::statistics_of(vk::Pipeline pipeline) const {
  std::map<std::string, uint64_t> statistics;
  if (device_.getPipelineExecutablePropertiesKHR({.pipeline = pipeline}).empty()) return statistics;
  for (const auto& entry : device_.getPipelineExecutableStatisticsKHR({.pipeline = pipeline})) {
    using enum vk::PipelineExecutableStatisticFormatKHR;
    if (entry.format == eUint64 || (entry.format == eInt64 && entry.value.i64 >= 0)) {
      statistics[entry.name.data()] = entry.value.u64;
    }
  }
  return statistics;
}

}  // namespace gpubench
