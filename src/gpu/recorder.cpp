#include "gpu/recorder.hpp"

#include "gpu/buffer.hpp"
#include "gpu/image.hpp"
#include "gpu/pipelines.hpp"
#include "runtime/commands.hpp"

namespace gpubench {
namespace {

using Stage = vk::PipelineStageFlagBits;
using Access = vk::AccessFlagBits;

class Recorder {
 public:
  explicit Recorder(const RecordingTarget& target) : target_(target), out_(target.buffer) {}

  void barrier(vk::PipelineStageFlags from, vk::AccessFlags written, vk::PipelineStageFlags to,
               vk::AccessFlags used) const {
    out_.pipelineBarrier(
        from, to, {}, vk::MemoryBarrier{.srcAccessMask = written, .dstAccessMask = used}, {}, {});
  }

  void operator()(const command::Fill& fill) const {
    if (fill.target.bytes == 0) return;
    out_.fillBuffer(handle_of(fill.target), fill.target.offset, fill.target.bytes, fill.word);
  }

  void operator()(const command::Upload& upload) const {
    out_.copyBuffer(
        target_.staging, handle_of(upload.target),
        vk::BufferCopy{upload.staging_offset, upload.target.offset, upload.target.bytes});
  }

  void operator()(const command::Download& download) const {
    const Slice& source = download.source;
    out_.copyBuffer(handle_of(source), target_.staging,
                    vk::BufferCopy{source.offset, download.staging_offset, source.bytes});
  }

  void operator()(const command::Copy& copy) const {
    if (copy.source.bytes == 0) return;
    out_.copyBuffer(handle_of(copy.source), handle_of(copy.target),
                    vk::BufferCopy{copy.source.offset, copy.target.offset, copy.source.bytes});
  }

  void operator()(const command::CopyImage& copy) const {
    dynamic_cast<const VulkanImage&>(*copy.image)
        .record_copy(out_, handle_of(copy.texels), copy.texels.offset, copy.into_image);
  }

  void operator()(const command::Dispatch& dispatch) const {
    const auto& pipeline = dynamic_cast<const VulkanPipeline&>(*dispatch.pipeline);
    if (target_.has_labels) out_.beginDebugUtilsLabelEXT({.pLabelName = dispatch.label});
    bind_kernel(*out_.getDispatcher(), *out_, *pipeline.handle, *pipeline.layout,
                dispatch.constants);
    if (!dispatch.descriptors.empty()) bind_resources(pipeline, dispatch.descriptors);
    if (const auto* grid = std::get_if<Grid>(&dispatch.groups)) {
      out_.dispatch(grid->x, grid->y, grid->z);
    } else {
      const auto& arguments = std::get<Slice>(dispatch.groups);
      out_.dispatchIndirect(handle_of(arguments), arguments.offset);
    }
    if (target_.has_labels) out_.endDebugUtilsLabelEXT();
  }

  void operator()(command::Barrier waiting) const {
    if (waiting == command::Barrier::kEverything) {
      barrier(Stage::eAllCommands, Access::eMemoryWrite, Stage::eAllCommands,
              Access::eMemoryRead | Access::eMemoryWrite);
      return;
    }
    record_pass_barrier(*out_.getDispatcher(), *out_,
                        waiting == command::Barrier::kIndirectDispatches);
  }

  void operator()(const command::Stamp& /*stamp*/) {
    out_.writeTimestamp(Stage::eBottomOfPipe, target_.stamps, stamps_++);
  }

 private:
  void bind_resources(const VulkanPipeline& pipeline,
                      std::span<const command::Descriptor> descriptors) const {
    std::vector<vk::DescriptorSet> sets;
    sets.reserve(pipeline.set_layouts.size());
    for (const vk::raii::DescriptorSetLayout& layout : pipeline.set_layouts) {
      sets.push_back(target_.device
                         .allocateDescriptorSets({.descriptorPool = target_.descriptors,
                                                  .descriptorSetCount = 1,
                                                  .pSetLayouts = &*layout})
                         .front()
                         .release());
    }
    auto next = descriptors.begin();
    for (const Resource& resource : pipeline.shader.resources) {
      for (uint32_t element = 0; element < resource.count; ++element)
        write_descriptor(sets[resource.set], resource, element, *next++);
    }
    out_.bindDescriptorSets(vk::PipelineBindPoint::eCompute, *pipeline.layout, 0, sets, {});
  }

  void write_descriptor(vk::DescriptorSet set, const Resource& resource, uint32_t element,
                        const command::Descriptor& descriptor) const {
    vk::DescriptorBufferInfo buffer;
    vk::DescriptorImageInfo image;
    vk::BufferView texels;
    if (descriptor.texels != nullptr) {
      texels = *dynamic_cast<const VulkanTexelView&>(*descriptor.texels).handle;
    } else if (descriptor.image != nullptr) {
      image = dynamic_cast<const VulkanImage&>(*descriptor.image).descriptor(resource);
    } else {
      buffer = vk::DescriptorBufferInfo{handle_of(descriptor.buffer), descriptor.buffer.offset,
                                        descriptor.buffer.bytes};
    }
    target_.device.updateDescriptorSets(
        vk::WriteDescriptorSet{.dstSet = set,
                               .dstBinding = resource.binding,
                               .dstArrayElement = element,
                               .descriptorCount = 1,
                               .descriptorType = descriptor_type(resource),
                               .pImageInfo = &image,
                               .pBufferInfo = &buffer,
                               .pTexelBufferView = &texels},
        {});
  }

  const RecordingTarget& target_;
  const vk::raii::CommandBuffer& out_;
  uint32_t stamps_ = 0;
};

}  // namespace

uint32_t record_commands(const RecordingTarget& target, std::span<const Command> commands) {
  const auto stamps = static_cast<uint32_t>(std::ranges::count_if(
      commands, [](const Command& each) { return std::holds_alternative<command::Stamp>(each); }));
  if (stamps > kMostStamps) throw DeviceError("{} timestamps do not fit one submission", stamps);

  Recorder recorder(target);
  target.buffer.begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
  if (stamps > 0) target.buffer.resetQueryPool(target.stamps, 0, stamps);
  recorder(command::Barrier::kEverything);
  for (const Command& each : commands) std::visit(recorder, each);
  recorder.barrier(Stage::eAllCommands, Access::eMemoryWrite, Stage::eHost, Access::eHostRead);
  target.buffer.end();
  return stamps;
}

}  // namespace gpubench
