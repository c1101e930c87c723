#include "gpu/spirv_module.hpp"

#include <array>
#include <cstring>
#include <functional>
#include <unordered_map>

#include <fmt/ranges.h>
#include <spirv-tools/optimizer.hpp>
#include <spirv_cross/spirv.hpp>

#include "base/spirv_words.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr uint32_t kSpirv16 = 0x10600;

std::string literal_text(std::span<const uint32_t> words) {
  const auto* letters = reinterpret_cast<const char*>(words.data());
  return {letters, strnlen(letters, words.size_bytes())};
}

// The library has no call for a capability's name, but can disassemble one.
std::string capability_name(uint32_t capability) {
  spvtools::SpirvTools tools(SPV_ENV_UNIVERSAL_1_6);
  tools.SetMessageConsumer([](auto&&...) {});
  std::string text;
  if (!tools.Disassemble(
          {spv::MagicNumber, kSpirv16, 0, 1, 0, 2U << 16 | spv::OpCapability, capability}, &text,
          SPV_BINARY_TO_TEXT_OPTION_NO_HEADER))
    return fmt::format("capability {}", capability);
  return std::string(trimmed(text.substr(text.find(' '))));
}

Spirv transformed(const Spirv& spirv, const Kernel& kernel, bool validates,
                  const std::function<void(spvtools::Optimizer&)>& register_passes) {
  std::string complaint;
  spvtools::Optimizer optimizer(spirv.size() > 1 && spirv[1] >= kSpirv16 ? SPV_ENV_VULKAN_1_3
                                                                         : SPV_ENV_VULKAN_1_2);
  optimizer.SetMessageConsumer([&](auto, const char*, const spv_position_t&, const char* message) {
    if (complaint.empty()) complaint = message;
  });
  register_passes(optimizer);
  spvtools::ValidatorOptions rules;
  rules.SetScalarBlockLayout(true);
  rules.SetAllowLocalSizeId(true);
  Spirv result;
  if (!optimizer.Run(spirv.data(), spirv.size(), &result, rules, !validates))
    throw InputError("{}: not valid SPIR-V for Vulkan: {}", kernel.source, trimmed(complaint));
  return result;
}

bool is_compute_entry(uint32_t opcode, std::span<const uint32_t> operands) {
  return opcode == spv::OpEntryPoint && operands.size() > 2 &&
         operands[0] == spv::ExecutionModelGLCompute;
}

// Nothing if the module has no entry point at all, which the validator then explains.
std::optional<uint32_t> entry_function(std::span<const uint32_t> spirv, const Kernel& kernel) {
  std::optional<uint32_t> function;
  std::vector<std::string> names;
  bool has_entries = false;
  for_each_instruction(spirv, [&](uint32_t opcode, std::span<const uint32_t> operands) {
    has_entries |= opcode == spv::OpEntryPoint;
    if (!is_compute_entry(opcode, operands)) return;
    const std::string& name = names.emplace_back(literal_text(operands.subspan(2)));
    if (!function && (kernel.entry.empty() || name == kernel.entry)) function = operands[1];
  });
  if (function || !has_entries) return function;
  if (names.empty()) throw InputError("{}: is not a compute shader", kernel.source);
  throw InputError(R"({}: has no compute entry point "{}", only: {}; set "entry")", kernel.source,
                   kernel.entry, printable(fmt::format("{}", fmt::join(names, ", "))));
}

// The optimizer of SPIRV-Tools 2023.1 turns -(x / 32u) into x / -32u. It leaves 0u - x / 32u alone.
Spirv without_unsigned_negations(std::span<const uint32_t> spirv) {
  constexpr size_t kNextIdWord = 3;
  std::set<uint32_t> negated_types;
  for_each_instruction(spirv, [&](uint32_t opcode, std::span<const uint32_t> operands) {
    if (opcode == spv::OpSNegate) negated_types.insert(operands[0]);
  });
  Spirv result(spirv.begin(), spirv.begin() + kSpirvHeaderWords);
  std::set<uint32_t> unsigned_types;
  std::map<uint32_t, uint32_t> zeros;  // by type
  for_each_instruction(spirv, [&](uint32_t opcode, std::span<const uint32_t> operands) {
    if (opcode == spv::OpSNegate && zeros.contains(operands[0])) {
      append_instruction(result, spv::OpISub,
                         std::array{operands[0], operands[1], zeros[operands[0]], operands[2]});
      return;
    }
    append_instruction(result, opcode, operands);
    if ((opcode == spv::OpTypeInt && operands[2] == 0) ||
        (opcode == spv::OpTypeVector && unsigned_types.contains(operands[1]))) {
      unsigned_types.insert(operands[0]);
      if (!negated_types.contains(operands[0])) return;
      const uint32_t zero = zeros[operands[0]] = result[kNextIdWord]++;
      append_instruction(result, spv::OpConstantNull, std::array{operands[0], zero});
    }
  });
  return result;
}

bool asks_for_unrolling(std::span<const uint32_t> spirv) {
  bool asks = false;
  for_each_instruction(spirv, [&](uint32_t opcode, std::span<const uint32_t> operands) {
    asks |= opcode == spv::OpLoopMerge && (operands[2] & spv::LoopControlUnrollMask) != 0;
  });
  return asks;
}

}  // namespace

Spirv optimized(std::span<const uint32_t> spirv, const Kernel& kernel) {
  Spirv result = transformed(without_unsigned_negations(spirv), kernel, true,
                             [&](spvtools::Optimizer& optimizer) {
                               if (!kernel.is_users)
                                 optimizer.RegisterPass(spvtools::CreateStripDebugInfoPass());
                               optimizer.RegisterPerformancePasses();
                             });
  if (kernel.is_users || !asks_for_unrolling(result)) return result;
  // One round passes over some loops that held others, and their arrays stay out of registers.
  // These passes are quicker than a whole second round.
  return transformed(result, kernel, false, [](spvtools::Optimizer& optimizer) {
    optimizer.RegisterPassesFromFlags(
        {"--loop-unroll", "--simplify-instructions", "--eliminate-dead-branches",
         "--scalar-replacement=0", "--convert-local-access-chains", "--ssa-rewrite",
         "--simplify-instructions", "--eliminate-dead-code-aggressive", "--merge-blocks"});
  });
}

std::set<std::string> declared_features(std::span<const uint32_t> spirv) {
  std::set<std::string> features;
  if (spirv.size() < kSpirvHeaderWords || spirv[0] != spv::MagicNumber) return features;
  features.insert(fmt::format("SPIR-V {}.{}", spirv[1] >> 16, spirv[1] >> 8 & 0xFF));
  for_each_instruction(spirv, [&](uint32_t opcode, std::span<const uint32_t> operands) {
    if (opcode == spv::OpExtension) features.insert(printable(literal_text(operands)));
    if (opcode == spv::OpCapability && !operands.empty())
      features.insert(capability_name(operands[0]));
    if (opcode == spv::OpExecutionModeId) features.insert("LocalSizeId");
  });
  return features;
}

Spirv validated_entry(std::span<const uint32_t> spirv, const Kernel& kernel) {
  const std::optional<uint32_t> entry = entry_function(spirv, kernel);
  Spirv kept(spirv.begin(), spirv.begin() + std::min(kSpirvHeaderWords, spirv.size()));
  auto rest = spirv.subspan(kept.size());
  for_each_instruction(spirv, [&](uint32_t opcode, std::span<const uint32_t> operands) {
    const auto instruction = rest.first(operands.size() + 1);
    rest = rest.subspan(instruction.size());
    // A validator refuses a source language that is newer than itself, as Slang's often is.
    if (opcode == spv::OpSource || opcode == spv::OpSourceContinued) return;
    const bool is_mode = opcode == spv::OpExecutionMode || opcode == spv::OpExecutionModeId;
    if (operands.size() > 1 && (is_mode || opcode == spv::OpEntryPoint) &&
        operands[is_mode ? 0 : 1] != entry)
      return;
    kept.insert(kept.end(), instruction.begin(), instruction.end());
  });
  kept.insert(kept.end(), rest.begin(), rest.end());
  return transformed(kept, kernel, true, [](spvtools::Optimizer& optimizer) {
    optimizer.RegisterPass(spvtools::CreateStripNonSemanticInfoPass())
        .RegisterPass(spvtools::CreateEliminateDeadFunctionsPass());
  });
}

Spirv specialized(const Spirv& spirv, const ConstantBits& constants, const Kernel& kernel) {
  return transformed(spirv, kernel, false, [&](spvtools::Optimizer& optimizer) {
    optimizer
        .RegisterPass(spvtools::CreateSetSpecConstantDefaultValuePass(
            std::unordered_map(constants.begin(), constants.end())))
        .RegisterPass(spvtools::CreateFreezeSpecConstantValuePass())
        .RegisterPass(spvtools::CreateFoldSpecConstantOpAndCompositePass());
  });
}

Spirv without_names(const Spirv& spirv, const Kernel& kernel) {
  return transformed(spirv, kernel, false, [](spvtools::Optimizer& optimizer) {
    optimizer.RegisterPass(spvtools::CreateStripDebugInfoPass())
        .RegisterPass(spvtools::CreateCompactIdsPass());
  });
}

}  // namespace gpubench
