#include "runtime/execution_modes.hpp"

#include <array>
#include <cstring>
#include <memory>

#include "base/numeric.hpp"
#include "base/spirv_words.hpp"

namespace gpubench {
namespace {

// From the SPIR-V specification. The engine library depends on no package for them.
constexpr uint32_t kOpExtension = 10;
constexpr uint32_t kOpEntryPoint = 15;
constexpr uint32_t kOpExecutionMode = 16;
constexpr uint32_t kOpCapability = 17;
constexpr uint32_t kOpTypeFloat = 22;
constexpr uint32_t kGroupNonUniformCapability = 61;
constexpr uint32_t kPreserveCapability = 4466;
constexpr uint32_t kPreserveMode = 4461;
constexpr uint32_t kReconvergenceMode = 4421;

struct ModuleOutline {
  size_t after_capabilities = 0;
  size_t after_entry = 0;
  uint32_t entry = 0;
  bool has_subgroups = false;
  std::vector<uint32_t> float_widths;
};

ModuleOutline outline_of(std::span<const uint32_t> spirv) {
  ModuleOutline outline;
  for_each_instruction(spirv, [&](uint32_t opcode, std::span<const uint32_t> operands) {
    const size_t next = std::to_address(operands.end()) - spirv.data();
    if (opcode == kOpCapability) {
      outline.after_capabilities = next;
      outline.has_subgroups |= operands[0] == kGroupNonUniformCapability;
    } else if (opcode == kOpEntryPoint) {
      outline.after_entry = next;
      outline.entry = operands[1];
    } else if (opcode == kOpTypeFloat) {
      outline.float_widths.push_back(operands[1]);
    }
  });
  return outline;
}

}  // namespace

std::vector<uint32_t> with_execution_modes(std::span<const uint32_t> spirv,
                                           const DeviceInfo& device) {
  const ModuleOutline outline = outline_of(spirv);
  std::vector<uint32_t> declarations;
  std::vector<uint32_t> modes;
  for (const uint32_t width : outline.float_widths) {
    if (device.features.contains(width == 32 ? Feature::kFloat32Infinities
                                             : Feature::kFloat64Infinities))
      append_instruction(modes, kOpExecutionMode, std::array{outline.entry, kPreserveMode, width});
  }
  if (!modes.empty())
    append_instruction(declarations, kOpCapability, std::array{kPreserveCapability});
  if (outline.has_subgroups && device.features.contains(Feature::kReconvergence)) {
    constexpr std::string_view kExtension = "SPV_KHR_subgroup_uniform_control_flow";
    std::array<uint32_t, kExtension.size() / kWordBytes + 1> name{};
    std::memcpy(name.data(), kExtension.data(), kExtension.size());
    append_instruction(declarations, kOpExtension, name);
    append_instruction(modes, kOpExecutionMode, std::array{outline.entry, kReconvergenceMode});
  }
  std::vector<uint32_t> words(spirv.begin(), spirv.end());
  words.insert(words.begin() + static_cast<ptrdiff_t>(outline.after_entry), modes.begin(),
               modes.end());
  words.insert(words.begin() + static_cast<ptrdiff_t>(outline.after_capabilities),
               declarations.begin(), declarations.end());
  return words;
}

}  // namespace gpubench
