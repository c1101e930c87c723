#include "gpu/shader_interface.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/ranges.h>
#include <spirv-tools/optimizer.hpp>

#include "base/error.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

// Validates the module and gives its text, with every specialization constant worked out.
std::string specialized_text(std::span<const uint32_t> spirv, const Kernel& kernel) {
  std::unordered_map<uint32_t, std::vector<uint32_t>> constants;
  for (const auto& [id, value] : kernel.specialization) constants[id] = {value};
  std::string complaint;
  spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_2);
  optimizer.SetMessageConsumer([&](auto, const char*, const spv_position_t&, const char* message) {
    if (complaint.empty()) complaint = message;
  });
  optimizer.RegisterPass(spvtools::CreateStripDebugInfoPass())
      .RegisterPass(spvtools::CreateSetSpecConstantDefaultValuePass(constants))
      .RegisterPass(spvtools::CreateFreezeSpecConstantValuePass())
      .RegisterPass(spvtools::CreateFoldSpecConstantOpAndCompositePass());
  spvtools::ValidatorOptions rules;
  rules.SetScalarBlockLayout(true);
  std::vector<uint32_t> specialized;
  std::string text;
  if (!optimizer.Run(spirv.data(), spirv.size(), &specialized, rules, false) ||
      !spvtools::SpirvTools(SPV_ENV_VULKAN_1_2)
           .Disassemble(specialized, &text, SPV_BINARY_TO_TEXT_OPTION_NO_HEADER)) {
    throw InputError("{}: not valid SPIR-V for Vulkan 1.2: {}", kernel.source, trimmed(complaint));
  }
  return text;
}

using Id = std::string_view;

// "%7 = OpVariable %6 Workgroup"
struct Instruction {
  Id result;
  std::string_view name;
  std::vector<std::string_view> operands;
};

class ShaderModule {
 public:
  ShaderModule(std::string_view text, const Kernel& kernel) : kernel_(kernel) {
    for (const std::string_view line : split(text, '\n')) {
      std::vector<std::string_view> words = split(trimmed(line), ' ');
      const bool has_result = words.size() > 2 && words[1] == "=";
      const auto name = words.begin() + (has_result ? 2 : 0);
      note({has_result ? words[0] : "", *name, {name + 1, words.end()}});
    }
  }

  ShaderInterface interface() && {
    const auto entry = entries_.find(kernel_.entry);
    if (entry == entries_.end()) {
      std::vector<std::string_view> names;
      names.reserve(entries_.size());
      for (const auto& [name, id] : entries_) names.push_back(name);
      throw InputError(R"({}: has no compute entry point "{}", only: {}; set "entry")",
                       kernel_.source, kernel_.entry,
                       printable(fmt::format("{}", fmt::join(names, ", "))));
    }
    // The built-in constant overrides the execution mode.
    const auto& size = size_constant_.empty() ? local_sizes_[entry->second]
                                              : definitions_[size_constant_].operands;
    if (size.size() < 3) throw InputError("{}: declares no workgroup size", kernel_.source);
    std::transform(size.end() - 3, size.end(), found_.group_size.begin(),
                   [&](std::string_view each) { return number(each); });

    for (const Id id : reached_from(entry->second)) {
      const auto definition = definitions_.find(id);
      if (definition != definitions_.end() && definition->second.name == "OpVariable") {
        note_variable(definition->second);
      }
    }
    return std::move(found_);
  }

 private:
  static std::string_view unquoted(std::string_view word) {
    return word.starts_with('"') ? word.substr(1, word.size() - 2) : word;
  }

  void note(Instruction each) {
    const auto& operands = each.operands;
    if (each.name == "OpFunction") function_ = each.result;
    if (!function_.empty()) {
      references_[function_].insert(operands.begin(), operands.end());
      found_.asks_lengths |= each.name == "OpArrayLength";
    } else if (each.name == "OpCapability" || each.name == "OpExtension") {
      found_.features.emplace(unquoted(operands[0]));
    } else if (each.name == "OpEntryPoint" && operands[0] == "GLCompute") {
      entries_[unquoted(operands[2])] = operands[1];
    } else if (each.name.starts_with("OpExecutionMode") &&
               (operands[1] == "LocalSize" || operands[1] == "LocalSizeId")) {
      local_sizes_[operands[0]] = operands;
      if (operands[1] == "LocalSizeId") found_.features.emplace("LocalSizeId");
    } else if (each.name == "OpDecorate") {
      decorations_[{operands[0], operands[1]}] = operands.back();
      if (operands.back() == "WorkgroupSize") size_constant_ = operands[0];
    } else if (each.name == "OpMemberDecorate" && operands[2] == "Offset") {
      offsets_[{operands[0], number(operands[1])}] = number(operands[3]);
    } else if (!each.result.empty()) {
      if (each.name.starts_with("OpType")) bytes_[each.result] = bytes_of(each);
      definitions_[each.result] = std::move(each);
    }
  }

  // A literal, or the constant that an id names.
  [[nodiscard]] uint64_t number(std::string_view word) const {
    const auto constant = definitions_.find(word);
    if (constant != definitions_.end() && constant->second.name == "OpConstant") {
      word = constant->second.operands.back();
    }
    return parse_whole(word).value_or(0);
  }

  [[nodiscard]] std::optional<uint64_t> decoration(Id id, std::string_view name) const {
    const auto found = decorations_.find({id, name});
    return found == decorations_.end() ? std::nullopt : std::optional(number(found->second));
  }

  // Types are defined before their use, so their parts' sizes are known.
  uint64_t bytes_of(const Instruction& type) {
    constexpr uint64_t kBeyondAnyLimit = uint64_t{1} << 31;
    const auto& parts = type.operands;
    if (type.name == "OpTypeBool") return 4;
    if (type.name == "OpTypePointer") return 8;
    if (type.name == "OpTypeInt" || type.name == "OpTypeFloat") return number(parts[0]) / 8;
    if (type.name == "OpTypeVector" || type.name == "OpTypeMatrix" || type.name == "OpTypeArray") {
      const uint64_t stride = decoration(type.result, "ArrayStride").value_or(bytes_[parts[0]]);
      return std::min(stride * std::min(number(parts[1]), kBeyondAnyLimit), kBeyondAnyLimit);
    }
    uint64_t end = 0;
    for (uint64_t member = 0; type.name == "OpTypeStruct" && member < parts.size(); ++member) {
      const auto offset = offsets_.find({type.result, member});
      end =
          std::max(end, (offset == offsets_.end() ? end : offset->second) + bytes_[parts[member]]);
    }
    return std::min(end, kBeyondAnyLimit);
  }

  // Everything that the function names, and that those which it calls name.
  std::set<Id> reached_from(Id function) {
    std::set<Id> reached;
    for (std::vector<Id> waiting{function}; !waiting.empty();) {
      const auto body = references_.find(waiting.back());
      waiting.pop_back();
      if (body == references_.end()) continue;
      std::ranges::copy_if(body->second, std::back_inserter(waiting),
                           [&](Id id) { return reached.insert(id).second; });
    }
    return reached;
  }

  void note_variable(const Instruction& variable) {
    const std::string_view storage = variable.operands[1];
    const Id type = definitions_.at(variable.operands[0]).operands.back();
    if (storage == "Workgroup") found_.shared_bytes += bytes_[type];
    if (storage == "PushConstant") found_.constant_bytes = bytes_[type];
    const auto binding = decoration(variable.result, "Binding");
    if (!binding) return;
    const uint64_t set = decoration(variable.result, "DescriptorSet").value_or(0);
    // Before SPIR-V 1.3, a storage buffer is a uniform with a mark.
    const bool is_storage = storage == "StorageBuffer" || decoration(type, "BufferBlock");
    if (set != 0 || !is_storage || definitions_.at(type).name != "OpTypeStruct") {
      throw InputError(
          "{}: uses set {}, binding {}; expected only single storage buffers in set 0, "
          "with numbers as push constants",
          kernel_.source, set, *binding);
    }
    found_.bindings.insert(static_cast<uint32_t>(*binding));
  }

  const Kernel& kernel_;
  ShaderInterface found_;
  Id function_;
  Id size_constant_;
  std::map<std::string_view, Id> entries_;
  std::map<Id, std::vector<std::string_view>> local_sizes_;
  std::map<Id, Instruction> definitions_;
  std::map<Id, uint64_t> bytes_;
  std::map<Id, std::set<Id>> references_;
  std::map<std::pair<Id, std::string_view>, std::string_view> decorations_;
  std::map<std::pair<Id, uint64_t>, uint64_t> offsets_;
};

}  // namespace

ShaderInterface inspect_shader(std::span<const uint32_t> spirv, const Kernel& kernel) {
  const std::string text = specialized_text(spirv, kernel);
  return ShaderModule(text, kernel).interface();
}

}  // namespace gpubench
