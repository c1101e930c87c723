#include "gpu/pipelines.hpp"

#include "base/fingerprint.hpp"
#include "gpu/admission.hpp"
#include "gpu/compiler.hpp"
#include "gpu/reflection.hpp"
#include "runtime/commands.hpp"
#include "runtime/execution_modes.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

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

// Whether its code depends on GB_LANES, as all that the library builds on subgroups does.
bool counts_on_its_lanes(Kernel kernel, const Spirv& own,
                         const std::optional<std::filesystem::path>& folder) {
  kernel.defines["GB_LANES"] = std::to_string(kernel.subgroup_size == 4 ? 8 : 4);
  return own != without_names(validated_entry(compile_kernel(kernel, folder), kernel), kernel);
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
    if (kernel.subgroup_size != 0 && pipeline->shader.group_size[0] % kernel.subgroup_size != 0 &&
        counts_on_its_lanes(kernel, spirv, options_.kernel_folder))
      refuse_partial_subgroups(kernel, pipeline->shader, adapter_);
  }
  // The same code has the same fingerprint, whatever the device promises.
  pipeline->fingerprint = hash_of(spirv);
  if (!kernel.is_users) spirv = with_execution_modes(spirv, adapter_.entry().info);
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
  if (!values.empty()) pipeline->fingerprint ^= hash_of(values);
  if (adapter_.has_statistics()) pipeline->statistics = statistics_of(*pipeline->handle);
  return pipeline;
}

std::map<std::string, uint64_t> Pipelines::statistics_of(vk::Pipeline pipeline) const {
  std::map<std::string, uint64_t> statistics;
  if (device_.getPipelineExecutablePropertiesKHR({.pipeline = pipeline}).empty()) return statistics;
  for (const auto& entry : device_.getPipelineExecutableStatisticsKHR({.pipeline = pipeline})) {
    using enum vk::PipelineExecutableStatisticFormatKHR;
    // No real count is so large. NVIDIA 580 gives 2^36 as the local memory, and RADV lists a hash.
    if ((entry.format == eUint64 || entry.format == eInt64) && entry.value.u64 <= UINT32_MAX &&
        lower_case(entry.name.data()).find("hash") == std::string::npos) {
      statistics[entry.name.data()] = entry.value.u64;
    }
  }
  return statistics;
}

}  // namespace gpubench
