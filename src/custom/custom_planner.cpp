#include "custom/custom_planner.hpp"

#include <algorithm>

#include "custom/operation_pass.hpp"
#include "custom/tile_guesses.hpp"
#include "ops/operation.hpp"
#include "plan/options.hpp"
#include "support/numbers.hpp"

namespace gpubench {
namespace {

class CustomPlanner {
 public:
  CustomPlanner(const CustomPasses& custom, const ProblemShape& shape, Planner& planner)
      : custom_(custom),
        planner_(planner),
        shape_(shape),
        macros_(shape.contract.macros),
        variables_(variables_of(shape.contract)),
        buffers_(shape.ports) {}

  void plan() {
    if (shape_.operation.any_alignment)
      throw Unsupported(
          "an offset does not work with your own kernels, since a descriptor must be aligned");
    if (planner_.device().features.contains(Feature::kSubgroups)) planner_.require_subgroups();
    take_options();
    plan_limits();
    for (const auto& [name, bytes] : custom_.scratch)
      buffers_.add_scratch(name, round_up(bytes.whole(variables_, kLargestFormula), kWordBytes),
                           planner_);
    if (!custom_.zeroed.empty()) plan_zeroing();
    for (const CustomPass& pass : custom_.passes)
      std::visit([&](const auto& work) { plan_pass(pass.label, work); }, pass.work);
    if (!shape_.contract.is_custom) guess_tiles(custom_, variables_, planner_);
  }

 private:
  void take_options() {
    for (const auto& [name, value] : planner_.given().values()) {
      const std::string text = value_text(value);
      if (group_of(name) == "defines") {
        macros_[std::string(short_name(name))] = text;
      } else if (group_of(name) == "constants") {
        std::optional<double> number = parse_real(text);
        if (text == "true" || text == "false") number = text == "true" ? 1 : 0;
        if (!number)
          throw InputError("{}: found \"{}\"; expected a number, true or false", name, text);
        variables_[name] = constants_[std::stoi(std::string(short_name(name)))] = *number;
      }
    }
    if (const auto every = planner_.given().find(kWithholdEvery))
      macros_["GB_WITHHOLD_EVERY"] = std::to_string(*every);
    variables_ = with_macros(std::move(variables_), macros_);
  }

  void plan_limits() {
    constexpr uint64_t kMostPadding = 1 << 16;
    const auto& [multiple, largest, padding] = custom_.limits;
    SizeLimits limits;
    if (multiple)
      limits.multiple = std::max<uint64_t>(multiple->whole(variables_, kMostElements), 1);
    if (largest) limits.largest = largest->whole(variables_, kLargestFormula);
    if (padding) {
      limits.padding = std::max<uint64_t>(padding->whole(variables_, kMostPadding), 1);
      if (std::ranges::none_of(shape_.ports, &Port::may_be_padded))
        throw InputError(
            "{}: {}", padding->origin,
            shape_.contract.is_custom
                ? R"(does not work with your own buffers; round their "count" up instead)"
                : R"(padding would change this primitive's answer; use "size_multiple")");
      if (shape_.operation.count_on_device)
        throw Unsupported("its input cannot be padded, since the count is on the device");
    }
    planner_.limit_sizes(limits);
  }

  void plan_zeroing() {
    std::vector<std::pair<BufferId, uint64_t>> buffers;
    for (const BufferName& name : custom_.zeroed) {
      const NamedBuffer& buffer = buffers_.require(name, is_output_buffer);
      buffers.emplace_back(buffer.id, buffer.bytes);
    }
    planner_.zero(buffers);
  }

  [[nodiscard]] Grid grid_of(const std::string& label, const ShaderPass& pass,
                             const Variables& variables) const {
    const DeviceLimits& limits = planner_.device().limits;
    const std::array<uint64_t, 3> most{limits.groups_x, limits.groups_y, UINT16_MAX};
    std::array<uint64_t, 3> groups{};
    std::ranges::transform(pass.groups, groups.begin(), [&](const std::optional<Formula>& formula) {
      return formula ? formula->whole(variables, kLargestFormula) : 1;
    });
    if (!std::ranges::equal(groups, most, std::less_equal{})) {
      const auto text = [](const auto& sizes) {
        return fmt::format("{} by {} by {}", count_text(sizes[0]), count_text(sizes[1]),
                           count_text(sizes[2]));
      };
      throw Unsupported("\"{}\" needs {} groups, and the device allows {}", label, text(groups),
                        text(most));
    }
    return {static_cast<uint32_t>(groups[0]), static_cast<uint32_t>(groups[1]),
            static_cast<uint32_t>(groups[2])};
  }

  [[nodiscard]] BufferId indirect_buffer(const BufferName& name) const {
    // A poisoned output would dispatch enough groups to hang the device.
    const NamedBuffer& buffer =
        buffers_.require(name, [](const Port& port) { return port.poison == 0; });
    if (buffer.bytes < 3 * kWordBytes) {
      throw InputError("{}: \"{}\" has {} bytes, and dispatch arguments take 12", name.origin,
                       printable(buffer.name), buffer.bytes);
    }
    return buffer.id;
  }

  [[nodiscard]] std::vector<Argument> arguments_of(const ShaderPass& pass, uint64_t groups,
                                                   const Variables& variables) const {
    const Contract& contract = shape_.contract;
    std::vector<Argument> arguments;
    if (pass.push.empty() && !contract.is_custom) {
      arguments = {{"size", contract.size}, {"groups", groups}, {"run", RunNumber{}}};
      for (const auto& [name, number] : contract.numbers) arguments.push_back({name, number});
    }
    for (const Formula& formula : pass.push) {
      Argument& argument = arguments.emplace_back(Argument{formula.text, RunNumber{}});
      if (!is_run_number(formula)) argument.value = formula.whole(variables, UINT32_MAX);
    }
    return arguments;
  }

  [[nodiscard]] UniformValue uniform_value(const Formula& formula,
                                           const Variables& variables) const {
    if (variables.contains(formula.text)) return formula.value(variables);
    if (is_run_number(formula)) return RunNumber{};
    const NamedBuffer* buffer = buffers_.find(formula.text);
    if (buffer != nullptr && !buffer->image) return buffer->id;
    return formula.value(variables);
  }

  [[nodiscard]] ShaderSupply supply_for(const ShaderPass& pass, const Variables& variables) const {
    ShaderSupply supply{.buffers = buffers_.all(), .variables = variables};
    for (const auto& [key, names] : pass.bind) {
      for (const BufferName& name : names)
        supply.bind[key].push_back(buffers_.require(name, is_any_port));
    }
    for (const auto& [key, formulas] : pass.uniforms) {
      for (const Formula& formula : formulas)
        supply.uniforms[key].push_back(uniform_value(formula, variables));
    }
    return supply;
  }

  void plan_pass(const std::string& label, const ShaderPass& custom) {
    Variables variables = with_macros(variables_, custom.defines);
    const Grid grid = custom.indirect ? Grid{0, 0, 0} : grid_of(label, custom, variables);
    const uint64_t groups = uint64_t{grid.x} * grid.y * grid.z;
    variables["groups"] = static_cast<double>(groups);
    Pass pass{.label = label,
              .kernel = Kernel{.source = custom.kernel.string(),
                               .is_users = true,
                               .entry = custom.entry,
                               .defines = custom.defines,
                               .specialization = constants_},
              .arguments = arguments_of(custom, groups, variables),
              .supply = std::make_shared<const ShaderSupply>(supply_for(custom, variables)),
              .groups = grid};
    if (custom.indirect) pass.groups = indirect_buffer(*custom.indirect);
    pass.kernel.defines.insert(macros_.begin(), macros_.end());
    planner_.add(std::move(pass));
  }

  void plan_pass(const std::string& label, const OperationPass& custom) {
    const Description op = describe_operation(custom, buffers_, variables_);
    planner_.include(label, [&](Planner& inner) { plan_operation(op, inner); });
  }

  const CustomPasses& custom_;
  Planner& planner_;
  const ProblemShape& shape_;
  Defines macros_;
  Variables variables_;
  std::map<uint32_t, double> constants_;
  BufferScope buffers_;
};

}  // namespace

void plan_custom(const CustomPasses& custom, const ProblemShape& shape, Planner& planner) {
  CustomPlanner(custom, shape, planner).plan();
}

}  // namespace gpubench
