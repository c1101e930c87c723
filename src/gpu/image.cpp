#include "gpu/image.hpp"

#include <fmt/ranges.h>

#include "gpu/buffer.hpp"

namespace gpubench {
namespace {

constexpr vk::ImageSubresourceRange kWholeImage{vk::ImageAspectFlagBits::eColor, 0, 1, 0,
                                                VK_REMAINING_ARRAY_LAYERS};

vk::Format vulkan_format(const ImageFormat& format) {
  using enum vk::Format;
  static const std::map<std::string, vk::Format> formats{{"r8", eR8Unorm},
                                                         {"r8ui", eR8Uint},
                                                         {"r8i", eR8Sint},
                                                         {"r16", eR16Unorm},
                                                         {"r16ui", eR16Uint},
                                                         {"r16i", eR16Sint},
                                                         {"r16f", eR16Sfloat},
                                                         {"r32ui", eR32Uint},
                                                         {"r32i", eR32Sint},
                                                         {"r32f", eR32Sfloat},
                                                         {"rg8", eR8G8Unorm},
                                                         {"rg8ui", eR8G8Uint},
                                                         {"rg8i", eR8G8Sint},
                                                         {"rg16", eR16G16Unorm},
                                                         {"rg16ui", eR16G16Uint},
                                                         {"rg16i", eR16G16Sint},
                                                         {"rg16f", eR16G16Sfloat},
                                                         {"rg32ui", eR32G32Uint},
                                                         {"rg32i", eR32G32Sint},
                                                         {"rg32f", eR32G32Sfloat},
                                                         {"rgba8", eR8G8B8A8Unorm},
                                                         {"rgba8ui", eR8G8B8A8Uint},
                                                         {"rgba8i", eR8G8B8A8Sint},
                                                         {"rgba16", eR16G16B16A16Unorm},
                                                         {"rgba16ui", eR16G16B16A16Uint},
                                                         {"rgba16i", eR16G16B16A16Sint},
                                                         {"rgba16f", eR16G16B16A16Sfloat},
                                                         {"rgba32ui", eR32G32B32A32Uint},
                                                         {"rgba32i", eR32G32B32A32Sint},
                                                         {"rgba32f", eR32G32B32A32Sfloat}};
  return formats.at(format.name());
}

vk::SamplerCreateInfo sampler_of(const ImageShape& shape) {
  using enum vk::SamplerAddressMode;
  constexpr std::array kModes{eClampToEdge, eRepeat, eMirroredRepeat, eClampToBorder};
  const vk::SamplerAddressMode mode = kModes.at(static_cast<size_t>(shape.address));
  const auto filter = shape.filter == Filter::kLinear ? vk::Filter::eLinear : vk::Filter::eNearest;
  return {.magFilter = filter,
          .minFilter = filter,
          .addressModeU = mode,
          .addressModeV = mode,
          .addressModeW = mode,
          .borderColor = shape.format.kind_in_shader() == ScalarType::Kind::kFloat
                             ? vk::BorderColor::eFloatTransparentBlack
                             : vk::BorderColor::eIntTransparentBlack};
}

}  // namespace

VulkanImage::VulkanImage(const vk::raii::PhysicalDevice& physical, const vk::raii::Device& device,
                         const ImageShape& shape)
    : extent_{shape.extent.at(0), shape.extent.at(1),
              shape.plain_view() == ViewType::k3D ? shape.extent[2] : 1},
      layers_(shape.is_layered ? shape.extent[2] : 1) {
  using Can = vk::FormatFeatureFlagBits;
  using Usage = vk::ImageUsageFlagBits;
  const vk::Format format = vulkan_format(shape.format);
  const vk::FormatFeatureFlags features =
      physical.getFormatProperties(format).optimalTilingFeatures;
  can_store = static_cast<bool>(features & Can::eStorageImage);
  can_sample =
      static_cast<bool>(features & (shape.filter == Filter::kLinear ? Can::eSampledImageFilterLinear
                                                                    : Can::eSampledImage));
  const bool is_flat = shape.plain_view() != ViewType::k3D;
  const vk::PhysicalDeviceLimits limits = physical.getProperties().limits;
  if (!(can_store || can_sample) || layers_ > limits.maxImageArrayLayers ||
      std::max({extent_.width, extent_.height, extent_.depth}) >
          (is_flat ? limits.maxImageDimension2D : limits.maxImageDimension3D)) {
    throw Unsupported("the device has no images of {} in {}", fmt::join(shape.extent, " x "),
                      shape.format.name());
  }

  vk::ImageUsageFlags usage = Usage::eTransferSrc | Usage::eTransferDst;
  if (can_store) usage |= Usage::eStorage;
  if (can_sample) usage |= Usage::eSampled;
  vk::ImageCreateFlags flags;
  if (shape.has_view(ViewType::kCube)) flags = vk::ImageCreateFlagBits::eCubeCompatible;
  image_ = vk::raii::Image(
      device, vk::ImageCreateInfo{.flags = flags,
                                  .imageType = is_flat ? vk::ImageType::e2D : vk::ImageType::e3D,
                                  .format = format,
                                  .extent = extent_,
                                  .mipLevels = 1,
                                  .arrayLayers = layers_,
                                  .usage = usage});
  memory_ = allocate_memory(physical, device, image_.getMemoryRequirements(), Residence::kDevice,
                            {.image = *image_});
  image_.bindMemory(*memory_, 0);
  using enum vk::ImageViewType;
  for (const auto& [type, vulkan_type] : {std::pair{ViewType::k2D, e2D},
                                          {ViewType::k3D, e3D},
                                          {ViewType::kArray, e2DArray},
                                          {ViewType::kCube, eCube}}) {
    if (!shape.has_view(type)) continue;
    views_.try_emplace(type, device,
                       vk::ImageViewCreateInfo{.image = *image_,
                                               .viewType = vulkan_type,
                                               .format = format,
                                               .subresourceRange = kWholeImage});
  }
  sampler_ = vk::raii::Sampler(device, sampler_of(shape));
}

void VulkanImage::record_copy(const vk::raii::CommandBuffer& commands, vk::Buffer texels,
                              uint64_t offset, bool into_image) const {
  const vk::BufferImageCopy region{
      .bufferOffset = offset,
      .imageSubresource = {vk::ImageAspectFlagBits::eColor, 0, 0, layers_},
      .imageExtent = extent_};
  if (!into_image) {
    commands.copyImageToBuffer(*image_, vk::ImageLayout::eGeneral, texels, region);
    return;
  }
  // Every texel is replaced, so the earlier layout does not matter.
  commands.pipelineBarrier(
      vk::PipelineStageFlagBits::eAllCommands, vk::PipelineStageFlagBits::eTransfer, {}, {}, {},
      vk::ImageMemoryBarrier{.srcAccessMask = vk::AccessFlagBits::eMemoryWrite,
                             .dstAccessMask = vk::AccessFlagBits::eTransferWrite,
                             .newLayout = vk::ImageLayout::eGeneral,
                             .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                             .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                             .image = *image_,
                             .subresourceRange = kWholeImage});
  commands.copyBufferToImage(texels, *image_, vk::ImageLayout::eGeneral, region);
}

VulkanTexelView::VulkanTexelView(const vk::raii::PhysicalDevice& physical,
                                 const vk::raii::Device& device, Slice slice,
                                 const ImageFormat& format, bool stores) {
  using enum vk::FormatFeatureFlagBits;
  const uint64_t texel_bytes = uint64_t{format.channels} * format.stored.bytes;
  // A view cannot be empty.
  const uint64_t texels = std::max<uint64_t>(slice.bytes / texel_bytes, 1);
  const uint32_t most = physical.getProperties().limits.maxTexelBufferElements;
  if (!(physical.getFormatProperties(vulkan_format(format)).bufferFeatures &
        (stores ? eStorageTexelBuffer : eUniformTexelBuffer)))
    throw Unsupported("the device has no such texel buffers of {}", format.name());
  if (texels > most)
    throw Unsupported("a texel buffer needs {} texels, and the limit here is {}", texels, most);
  handle = vk::raii::BufferView(device, vk::BufferViewCreateInfo{.buffer = handle_of(slice),
                                                                 .format = vulkan_format(format),
                                                                 .offset = slice.offset,
                                                                 .range = texels * texel_bytes});
}

}  // namespace gpubench
