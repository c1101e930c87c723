#include "gpu/pipelines.hpp"

#include "base/fingerprint.hpp"
#include "gpu/admission.hpp"
#include "gpu/compiler.hpp"
#include "gpu/reflection.hpp"
#include "runtime/commands.hpp"
#include "support/files.hpp"

namespace gpubench {
namespace {

constexpr size_t kPipelinesPerGeneration = 256;

void make_layouts(const vk::raii::Device& device, VulkanPipeline& pipeline) {
  const ShaderInterface& shader = pipeline.shader;
  std::vector<std::vector<vk::DescriptorSetLayoutBinding>> sets(
      shader.resources.empty() ? 0 : shader.resources.back().set + 1);
  for (const Resource& each : shader.resources) {
    sets[each.set].push_back(
        {each.binding, descriptor_type(each), each.count, vk::ShaderStageFlagBits::eCompute});
  }
  std::vector<vk::DescriptorSetLayout> handles;
  for (const auto& bindings : sets) {
    const vk::DescriptorSetLayoutCreateInfo set{
        .bindingCount = static_cast<uint32_t>(bindings.size()), .pBindings = bindings.data()};
    handles.push_back(*pipeline.set_layouts.emplace_back(device, set));
  }
  const uint64_t pushed =
      shader.push_constants ? round_up(shader.push_constants->bytes, kWordBytes) : 0;
  const vk::PushConstantRange range{
      vk::ShaderStageFlagBits::eCompute, 0,
      std::max(kPushConstantRange.size, static_cast<uint32_t>(pushed))};
  pipeline.layout = vk::raii::PipelineLayout(
      device, vk::PipelineLayoutCreateInfo{.setLayoutCount = static_cast<uint32_t>(handles.size()),
                                           .pSetLayouts = handles.data(),
                                           .pushConstantRangeCount = 1,
                                           .pPushConstantRanges = &range});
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
    : adapter_(adapter), device_(device), options_(std::move(options)) {}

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
  std::optional<CompileWatchdog> watchdog;
  if (kernel.is_users || options_.kernel_folder)
    watchdog.emplace(kernel.source, options_.compile_limits);
  Spirv spirv = compile_kernel(kernel, options_.kernel_folder);
  auto pipeline = std::make_shared<VulkanPipeline>();
  bool whole_subgroups = kernel.subgroup_size != 0;
  if (kernel.is_users) {
    admit_features(kernel, declared_features(spirv), adapter_);
    spirv = validated_entry(spirv, kernel);
    pipeline->shader = reflect_shader(spirv, kernel);
    admit_shader(kernel, pipeline->shader, adapter_);
    whole_subgroups = fills_subgroups(pipeline->shader, kernel.subgroup_size);
    spirv = without_names(spirv, kernel);
  }
  if (options_.spirv_folder) dump_spirv(*options_.spirv_folder, kernel, spirv);

  std::vector<vk::SpecializationMapEntry> entries;
  std::vector<uint32_t> values;
  for (const auto& [id, words] : constant_bits(kernel, pipeline->shader.constants)) {
    entries.push_back({id, static_cast<uint32_t>(values.size() * kWordBytes),
                       pipeline->shader.constants.at(id).type.bytes});
    values.insert(values.end(), words.begin(), words.end());
  }
  const vk::SpecializationInfo specialization{static_cast<uint32_t>(entries.size()), entries.data(),
                                              values.size() * kWordBytes, values.data()};

  make_layouts(device_, *pipeline);
  const bool pins = whole_subgroups && adapter_.entry().info.limits.can_pin_subgroups();
  PipelineSpec spec{.spirv = spirv,
                    .layout = *pipeline->layout,
                    .entry = kernel.entry.c_str(),
                    .specialization = &static_cast<const VkSpecializationInfo&>(specialization),
                    .pinned_lanes = pins ? kernel.subgroup_size : 0,
                    .full_subgroups = whole_subgroups && adapter_.can_require_full_subgroups()};
  if (adapter_.has_statistics()) spec.flags = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;
  VkPipeline handle = VK_NULL_HANDLE;
  const VkResult result = create_pipeline(*device_.getDispatcher(), *device_, spec, &handle);
  if (result != VK_SUCCESS) {
    throw DeviceError("the driver cannot build {}: {}", kernel.source,
                      vk::to_string(static_cast<vk::Result>(result)));
  }
  pipeline->handle = vk::raii::Pipeline(device_, handle);
  pipeline->fingerprint = hash_of(spirv) ^ (values.empty() ? 0 : hash_of(values));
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
