#include "custom/custom_variant.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/numeric.hpp"
#include "plan/options.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

constexpr uint64_t kLargestWord = std::numeric_limits<uint32_t>::max();
constexpr uint64_t kLargestFormula = uint64_t{1} << 50;
constexpr uint64_t kUsualTile = 256;
// A carry that replaces the last one, where it should add to it, is first wrong in the third
// stride.
constexpr uint64_t kStrides = 3;

void add_numeric(const Defines& macros, Variables& variables) {
  for (const auto& [name, text] : macros) {
    if (const auto number = parse_real(text)) variables[name] = *number;
  }
}

Variables variables_of(const Contract& contract) {
  Variables variables{{"size", static_cast<double>(contract.size)}};
  for (const auto& [name, number] : contract.numbers) variables[name] = static_cast<double>(number);
  add_numeric(contract.macros, variables);
  return variables;
}

bool is_run_number(const Formula& formula) { return same_name(formula.text, "run"); }

class CustomPlanner {
 public:
  CustomPlanner(const CustomPasses& custom, const ProblemShape& shape, Planner& planner)
      : custom_(custom),
        planner_(planner),
        contract_(shape.contract),
        ports_(shape.ports),
        variables_(variables_of(contract_)) {}

  void plan() {
    if (planner_.device().features.contains(Feature::kSubgroups)) planner_.require_subgroups();
    take_options();
    bind_buffers();
    if (!custom_.zeroed.empty()) plan_zeroing();
    for (const CustomPass& pass : custom_.passes) plan_pass(pass);
    note_tiles();
  }

 private:
  struct Bound {
    std::string name;
    BufferId id;
    uint64_t bytes;
    uint32_t binding;
    const Port* port = nullptr;  // null for scratch
  };

  void take_options() {
    for (const auto& [name, value] : planner_.given().values()) {
      if (group_of(name) == "defines") {
        contract_.macros[std::string(short_name(name))] = value_text(value);
      } else if (group_of(name) == "constants") {
        const uint64_t number = std::get<uint64_t>(value);
        constants_[std::stoi(std::string(short_name(name)))] = static_cast<uint32_t>(number);
        variables_[name] = static_cast<double>(number);
      }
    }
    if (const auto every = planner_.given().find(kWithholdEvery))
      contract_.macros["GB_WITHHOLD_EVERY"] = std::to_string(*every);
    add_numeric(contract_.macros, variables_);
  }

  void bind_buffers() {
    for (uint32_t index = 0; index < ports_.size(); ++index) {
      const Port& port = ports_[index];
      buffers_.push_back({port.name, static_cast<BufferId>(index), port.bytes,
                          port.binding.value_or(index), &port});
      // In place, the source's binding is the target's buffer as well.
      if (port.starts_as) buffers_.at(static_cast<size_t>(*port.starts_as)).id = buffers_.back().id;
    }
    uint32_t binding = kFirstScratchBinding;
    for (const auto& [name, formula] : custom_.scratch) {
      const uint64_t bytes = round_up(formula.whole(variables_, kLargestFormula), kWordBytes);
      buffers_.push_back({name, planner_.scratch(name, bytes), bytes, binding++});
    }
  }

  // Among the scratch, and the ports that pass the test.
  [[nodiscard]] const Bound& find(const BufferName& wanted, bool (*allows)(const Port&)) const {
    std::vector<std::string_view> names;
    for (const Bound& buffer : buffers_) {
      if (buffer.port != nullptr && !allows(*buffer.port)) continue;
      if (same_name(buffer.name, wanted.name)) return buffer;
      names.emplace_back(buffer.name);
    }
    throw InputError("{}: found \"{}\"; expected {}", wanted.origin, printable(wanted.name),
                     names.empty() ? "a scratch buffer" : expected_names(wanted.name, names));
  }

  void plan_zeroing() {
    std::vector<std::pair<BufferId, uint64_t>> buffers;
    for (const BufferName& name : custom_.zeroed) {
      const Bound& buffer = find(name, [](const Port& port) { return port.role == Role::kOutput; });
      buffers.emplace_back(buffer.id, buffer.bytes);
    }
    planner_.zero(buffers);
  }

  [[nodiscard]] Grid grid_of(const CustomPass& pass, const Formula& groups,
                             const Variables& variables) const {
    const DeviceLimits& limits = planner_.device().limits;
    const uint64_t x = groups.whole(variables, kLargestFormula);
    const uint64_t y = pass.groups_y ? pass.groups_y->whole(variables, kLargestFormula) : 1;
    if (x > limits.groups_x || y > limits.groups_y) {
      throw Unsupported("\"{}\" needs {} by {} groups, and the device allows {} by {}", pass.label,
                        count_text(x), count_text(y), count_text(limits.groups_x),
                        count_text(limits.groups_y));
    }
    return {static_cast<uint32_t>(x), static_cast<uint32_t>(y)};
  }

  [[nodiscard]] BufferId indirect_buffer(const BufferName& name) const {
    // A poisoned output would dispatch enough groups to hang the device.
    const Bound& buffer = find(name, [](const Port& port) { return port.poison == 0; });
    if (buffer.bytes < 3 * kWordBytes) {
      throw InputError("{}: \"{}\" has {} bytes, and dispatch arguments take 12", name.origin,
                       printable(buffer.name), buffer.bytes);
    }
    return buffer.id;
  }

  [[nodiscard]] std::vector<Argument> arguments_of(const CustomPass& pass, uint64_t groups,
                                                   Variables variables) const {
    std::vector<Argument> arguments;
    if (pass.push.empty()) {
      arguments = {{"size", contract_.size}, {"groups", groups}, {"run", RunNumber{}}};
      for (const auto& [name, number] : contract_.numbers) arguments.push_back({name, number});
    }
    variables["groups"] = static_cast<double>(groups);
    for (const Formula& formula : pass.push) {
      Argument& argument = arguments.emplace_back(Argument{formula.text, RunNumber{}});
      if (!is_run_number(formula)) argument.value = formula.whole(variables, kLargestWord);
    }
    return arguments;
  }

  [[nodiscard]] Variables variables_for(const CustomPass& pass) const {
    Variables variables = variables_;
    add_numeric(pass.defines, variables);
    return variables;
  }

  void plan_pass(const CustomPass& custom) {
    const Variables variables = variables_for(custom);
    const Grid grid = custom.groups ? grid_of(custom, *custom.groups, variables) : Grid{0, 0};
    Pass pass{.label = custom.label,
              .kernel = {.source = custom.kernel.string(),
                         .entry = custom.entry,
                         .defines = custom.defines,
                         .specialization = constants_},
              .arguments = arguments_of(custom, uint64_t{grid.x} * grid.y, variables),
              .groups = grid};
    if (custom.indirect) pass.groups = indirect_buffer(*custom.indirect);
    pass.kernel.defines.insert(contract_.macros.begin(), contract_.macros.end());
    BindingLayout& layout = pass.kernel.user_layout.emplace(
        BindingLayout{.constant_words = static_cast<uint32_t>(pass.arguments.size())});
    for (const Bound& buffer : buffers_) {
      layout.bindings[buffer.binding] = buffer.name;
      pass.bindings[buffer.binding] = buffer.id;
    }
    planner_.add(std::move(pass));
  }

  // A pass's tile is the largest size for which it has no more groups than for one input.
  [[nodiscard]] std::optional<uint64_t> tile_of(const CustomPass& pass,
                                                const Formula& groups) const {
    Variables variables = variables_for(pass);
    const auto groups_at = [&](uint64_t size) {
      variables["size"] = static_cast<double>(size);
      return std::ceil(groups.value(variables));
    };
    const double fewest = groups_at(1);
    uint64_t tile = 0;
    for (uint64_t step = kMostElements; step > 0; step /= 2) {
      if (groups_at(tile + step) <= fewest) tile += step;
    }
    return tile > 0 && tile < kMostElements ? std::optional(tile) : std::nullopt;
  }

  // The group's size is in the shader, but a macro or a constant usually sets it.
  [[nodiscard]] uint64_t likely_group_size() const {
    uint64_t threads = kUsualTile;
    for (const auto& [name, value] : variables_) {
      if (name != "size" && (value == 512 || value == 1024))
        threads = std::max(threads, static_cast<uint64_t>(value));
    }
    return threads;
  }

  // Where a pass's groups stop growing with the size, they stride over the input.
  void note_stride(const CustomPass& pass, const Formula& groups) {
    Variables variables = variables_for(pass);
    variables["size"] = kMostElements;
    const double most = std::ceil(groups.value(variables));
    variables["size"] = kMostElements / 2;
    if (most >= 1 && most <= kLargestWord && std::ceil(groups.value(variables)) == most)
      planner_.depth(kStrides * static_cast<uint64_t>(most) * likely_group_size());
  }

  void note_tiles() {
    constexpr uint64_t kLargestTile = 1 << 20;
    constexpr size_t kPassesOfTwoLevels = 3;
    std::vector<uint64_t> tiles;
    for (const CustomPass& pass : custom_.passes) {
      if (!pass.groups) continue;
      note_stride(pass, *pass.groups);
      if (const auto tile = tile_of(pass, *pass.groups)) tiles.push_back(*tile);
    }
    for (const uint64_t tile : tiles.empty() ? std::vector{kUsualTile} : tiles) {
      planner_.edge(tile);
      planner_.edge(tile * tile);  // where the tiles' totals fill a tile
    }
    if (tiles.empty()) return;
    const uint64_t tile = tiles.front();
    planner_.tile_edges(tile);
    if (tile > kLargestTile || custom_.passes.size() == 1) return;
    // A later pass takes the tiles' totals a group or a tile at a time.
    planner_.depth(kStrides * tile * std::min(tile, likely_group_size()));
    if (custom_.passes.size() > kPassesOfTwoLevels) planner_.depth(tile * tile * tile + tile);
  }

  const CustomPasses& custom_;
  Planner& planner_;
  Contract contract_;
  std::vector<Port> ports_;
  Variables variables_;
  std::map<uint32_t, uint32_t> constants_;
  std::vector<Bound> buffers_;
};

// The names that a problem offers do not depend on its settings, so any problem will do.
void check_formulas(const CustomPasses& custom, const Primitive& primitive) {
  Variables known = variables_of(
      primitive.make_problem(primitive.awkward_inputs({}).front(), {})->shape().contract);
  for (const std::string& option : custom.options) {
    known[group_of(option) == "defines" ? std::string(short_name(option)) : option] = 1;
  }
  for (const auto& [name, bytes] : custom.scratch) std::ignore = bytes.value(known);
  for (const CustomPass& pass : custom.passes) {
    Variables variables = known;
    add_numeric(pass.defines, variables);
    for (const auto& groups : {pass.groups, pass.groups_y}) {
      if (groups) std::ignore = groups->value(variables);
    }
    variables["groups"] = 1;
    for (const Formula& formula : pass.push) {
      if (!is_run_number(formula)) std::ignore = formula.value(variables);
    }
  }
}

}  // namespace

Variant custom_variant(std::string name, CustomPasses passes, const Primitive& primitive) {
  check_formulas(passes, primitive);
  // The variant's options point into these, which its function keeps alive.
  const auto custom = std::make_shared<const CustomPasses>(std::move(passes));
  const auto parameters = std::make_shared<std::vector<Parameter>>();
  for (const std::string& option : custom->options) {
    const bool is_macro = group_of(option) == "defines";
    parameters->push_back(
        {option, "", is_macro ? Domain(NumberOrName{true}) : Whole{.most = kLargestWord}});
  }
  Variant variant{.name = std::move(name),
                  .plan =
                      [custom, parameters](const ProblemShape& shape, Planner& planner) {
                        if (shape.operation.any_alignment)
                          throw Unsupported(
                              "your own kernels get descriptors, which cannot start at any offset");
                        CustomPlanner(*custom, shape, planner).plan();
                      },
                  .custom = custom};
  for (const Parameter& parameter : *parameters) variant.options.push_back(&parameter);
  if (std::ranges::count(primitive.parameters, &kSubgroupSize) == 0)
    variant.options.push_back(&kSubgroupSize);
  variant.options.push_back(&kWithholdEvery);
  return variant;
}

}  // namespace gpubench
