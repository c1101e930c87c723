#include "gpu/reflection.hpp"

#include <algorithm>
#include <cstring>

#include "base/numeric.hpp"
#include "base/spirv_words.hpp"
#include "gpu/block_layout.hpp"
#include "gpu/compiler.hpp"
#include "support/compile_watchdog.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

// By the values of spv::ImageFormat.
constexpr auto kSpirvFormatNames =
    std::to_array<std::string_view>({"",          "rgba32f",      "rgba16f",
                                     "r32f",      "rgba8",        "rgba8_snorm",
                                     "rg32f",     "rg16f",        "r11f_g11f_b10f",
                                     "r16f",      "rgba16",       "rgb10_a2",
                                     "rg16",      "rg8",          "r16",
                                     "r8",        "rgba16_snorm", "rg16_snorm",
                                     "rg8_snorm", "r16_snorm",    "r8_snorm",
                                     "rgba32i",   "rgba16i",      "rgba8i",
                                     "r32i",      "rg32i",        "rg16i",
                                     "rg8i",      "r16i",         "r8i",
                                     "rgba32ui",  "rgba16ui",     "rgba8ui",
                                     "r32ui",     "rgb10_a2ui",   "rg32ui",
                                     "rg16ui",    "rg8ui",        "r16ui",
                                     "r8ui",      "r64ui",        "r64i"});

class Reflector {
 public:
  Reflector(const Spirv& spirv, const Kernel& kernel) : module_(spirv), kernel_(kernel) {
    for_each_instruction(spirv, [&](uint32_t opcode, std::span<const uint32_t> operands) {
      note(opcode, operands);
    });
  }

  ShaderInterface reflect() && {
    found_.entry = module_.get_entry_points_and_stages().front().name;
    for (uint32_t axis = 0; axis < 3; ++axis)
      found_.group_size.at(axis) =
          module_.get_execution_mode_argument(spv::ExecutionModeLocalSize, axis);
    for (const uint32_t variable : shared_variables_) {
      if (!used_members_.contains(variable) && !used_whole_.contains(variable)) continue;
      const auto pointee = module_.get_type_from_variable(variable).parent_type;
      found_.shared_bytes += packed_bytes(module_, module_.get_type(pointee));
    }

    const auto all = module_.get_shader_resources(module_.get_active_interface_variables());
    using enum ResourceKind;
    for (const auto& [list, kind] : {std::pair{&all.storage_buffers, kStorageBuffer},
                                     {&all.uniform_buffers, kUniformBuffer},
                                     {&all.storage_images, kStorageImage},
                                     {&all.separate_images, kSampledImage},
                                     {&all.sampled_images, kImageWithSampler},
                                     {&all.separate_samplers, kSampler}}) {
      for (const spirv_cross::Resource& each : *list) add(describe(each, kind));
    }
    std::ranges::sort(found_.resources, {},
                      [](const Resource& each) { return std::pair(each.set, each.binding); });
    found_.asks_lengths |=
        asks_extents_ && std::ranges::any_of(found_.resources, &Resource::is_texel_buffer);
    if (!all.push_constant_buffers.empty())
      found_.push_constants = describe(all.push_constant_buffers.front(), kPushConstants);
    return std::move(found_);
  }

 private:
  // The module holds only code that the entry point reaches.
  void note(uint32_t opcode, std::span<const uint32_t> operands) {
    found_.asks_lengths |= opcode == spv::OpArrayLength;
    asks_extents_ |= opcode == spv::OpImageQuerySize;
    found_.has_loops |= opcode == spv::OpLoopMerge;
    if (opcode == spv::OpVariable && operands[2] == spv::StorageClassWorkgroup) {
      shared_variables_.push_back(operands[1]);
    } else if (opcode == spv::OpConstant) {
      words_[operands[1]] = operands[2];
    } else if (opcode == spv::OpAccessChain || opcode == spv::OpInBoundsAccessChain) {
      if (operands.size() > 3 && words_.contains(operands[3])) {
        used_members_[operands[2]].insert(words_[operands[3]]);
      } else {
        used_whole_.insert(operands[2]);
      }
    } else if (opcode == spv::OpLoad || opcode == spv::OpCopyObject ||
               opcode == spv::OpFunctionCall) {
      used_whole_.insert(operands.begin() + 2,
                         opcode == spv::OpLoad ? operands.begin() + 3 : operands.end());
    } else if (opcode == spv::OpCopyMemory) {
      used_whole_.insert(operands[1]);
    }
  }

  [[noreturn]] void refuse(const Resource& resource, std::string_view what) const {
    throw InputError("{}: {}, is {}, which gpubench cannot bind", kernel_.source, resource.text(),
                     what);
  }

  [[nodiscard]] Resource describe(const spirv_cross::Resource& variable, ResourceKind kind) const {
    Resource resource{.kind = kind,
                      .set = module_.get_decoration(variable.id, spv::DecorationDescriptorSet),
                      .binding = module_.get_decoration(variable.id, spv::DecorationBinding),
                      .names = {module_.get_name(variable.id)}};
    const spirv_cross::SPIRType& type = module_.get_type(variable.type_id);
    if (resource.has_texels()) {
      describe_texels(variable, resource);
    } else if (kind != ResourceKind::kSampler) {
      describe_buffer(variable, resource);
    }
    std::erase(resource.names, "");
    if (resource.has_texels() && !resource.is_buffer())
      resource.view = view_of(type.image, resource);
    if (!type.array.empty()) {
      resource.count = static_cast<uint32_t>(length_of(module_, type));
      if (type.array.size() > 1 || resource.count == 0)
        refuse(resource, "an array with no one size");
    }
    return resource;
  }

  void describe_buffer(const spirv_cross::Resource& variable, Resource& resource) const {
    const auto used = used_members_.find(variable.id);
    const bool uses_all = used == used_members_.end() || used_whole_.contains(variable.id);
    describe_block(module_, module_.get_type(variable.base_type_id),
                   uses_all ? nullptr : &used->second, resource);
    resource.names.push_back(module_.get_name(variable.base_type_id));
    if (resource.kind != ResourceKind::kStorageBuffer) return;
    // GLSL knows a buffer of one array by that array's name.
    if (module_.get_type(variable.base_type_id).member_types.size() == 1)
      resource.names.push_back(module_.get_member_name(variable.base_type_id, 0));
    note_access(module_.get_buffer_block_flags(variable.id), resource);
  }

  void describe_texels(const spirv_cross::Resource& variable, Resource& resource) const {
    using enum ResourceKind;
    const auto& image = module_.get_type(variable.type_id).image;
    const bool stores = resource.kind == kStorageImage;
    if (image.dim == spv::DimBuffer)
      resource.kind = stores ? kStorageTexelBuffer : kUniformTexelBuffer;
    resource.element = scalar_type_of(module_, module_.get_type(image.type));
    resource.format = kSpirvFormatNames.at(image.format);
    note_access(module_.get_decoration_bitset(variable.id), resource);
    resource.is_written &= stores;
  }

  [[nodiscard]] ViewType view_of(const spirv_cross::SPIRType::ImageType& image,
                                 const Resource& resource) const {
    if (image.ms) refuse(resource, "multisampled");
    if (image.dim == spv::Dim2D) return image.arrayed ? ViewType::kArray : ViewType::k2D;
    if (image.arrayed || (image.dim != spv::Dim3D && image.dim != spv::DimCube))
      refuse(resource, "no 2D, 3D, 2D array or cube image");
    return image.dim == spv::Dim3D ? ViewType::k3D : ViewType::kCube;
  }

  static void note_access(const spirv_cross::Bitset& decorations, Resource& resource) {
    resource.is_read = !decorations.get(spv::DecorationNonReadable);
    resource.is_written = !decorations.get(spv::DecorationNonWritable);
  }

  // Declarations at one binding are views of one resource.
  void add(Resource resource) {
    const auto known = std::ranges::find(found_.resources, resource.place(), &Resource::place);
    if (known == found_.resources.end()) {
      found_.resources.push_back(std::move(resource));
      return;
    }
    if (known->kind == ResourceKind::kSampledImage && resource.kind == ResourceKind::kSampler) {
      known->kind = ResourceKind::kImageWithSampler;
    } else if (known->kind != resource.kind) {
      refuse(resource, "also " + known->text());
    }
    known->names.insert(known->names.end(), resource.names.begin(), resource.names.end());
    known->is_read |= resource.is_read;
    known->is_written |= resource.is_written;
  }

  spirv_cross::Compiler module_;
  const Kernel& kernel_;
  ShaderInterface found_;
  bool asks_extents_ = false;
  std::vector<uint32_t> shared_variables_;
  std::map<uint32_t, uint32_t> words_;  // of the constants
  std::map<uint32_t, std::set<uint32_t>> used_members_;
  std::set<uint32_t> used_whole_;
};

std::map<uint32_t, SpecializationConstant> specialization_constants(const Spirv& spirv) {
  const spirv_cross::Compiler module(spirv);
  std::map<uint32_t, SpecializationConstant> constants;
  for (const auto& each : module.get_specialization_constants()) {
    const spirv_cross::SPIRConstant& constant = module.get_constant(each.id);
    const ScalarType type = scalar_type_of(module, module.get_type(constant.constant_type));
    const uint64_t bits = constant.scalar_u64();
    constants[each.constant_id] = {module.get_name(each.id), type,
                                   type.load(std::as_bytes(std::span(&bits, 1)).data())};
  }
  std::array<spirv_cross::SpecializationConstant, 3> axes{};
  module.get_work_group_size_specialization_constants(axes[0], axes[1], axes[2]);
  for (size_t axis = 0; axis < axes.size(); ++axis) {
    if (uint32_t{axes.at(axis).id} != 0) constants[axes.at(axis).constant_id].group_axis = axis;
  }
  return constants;
}

}  // namespace

ConstantBits constant_bits(const Kernel& kernel,
                           const std::map<uint32_t, SpecializationConstant>& constants) {
  ConstantBits bits;
  for (const auto& [id, value] : kernel.specialization) {
    const auto constant = constants.find(id);
    if (constant == constants.end()) continue;
    ScalarType type = constant->second.type;
    if (!type.holds(value)) {
      throw InputError("{}: constant {} is given {}, which does not fit its {}", kernel.source, id,
                       value, type.name());
    }
    // In SPIR-V, a short integer's sign fills its word.
    if (!type.is_float()) type.bytes = std::max<uint32_t>(type.bytes, kWordBytes);
    std::vector<uint32_t>& words = bits[id] =
        std::vector<uint32_t>(divide_up(type.bytes, kWordBytes));
    type.store(value, std::as_writable_bytes(std::span(words)).data());
  }
  return bits;
}

ShaderInterface inspect_file(const Kernel& kernel) {
  const CompileWatchdog watchdog(kernel.source, {});
  return reflect_shader(validated_entry(compile_kernel(kernel, std::nullopt), kernel), kernel);
}

ShaderInterface reflect_shader(const Spirv& spirv, const Kernel& kernel) {
  try {
    const auto constants = specialization_constants(spirv);
    ShaderInterface shader =
        Reflector(specialized(spirv, constant_bits(kernel, constants), kernel), kernel).reflect();
    shader.constants = constants;
    shader.features = declared_features(spirv);
    return shader;
  } catch (const spirv_cross::CompilerError& error) {
    throw InputError("{}: its resources cannot be read: {}", kernel.source,
                     printable(error.what()));
  }
}

}  // namespace gpubench
