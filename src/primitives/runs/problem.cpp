#include "primitives/runs/problem.hpp"

#include "primitives/layouts/large_layouts.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

std::shared_ptr<const Layout> runs_of(Layout layout) {
  return std::make_shared<const Layout>(layout.zeros() > 0 ? layout.without_zeros()
                                                           : std::move(layout));
}

std::vector<Settings> awkward_runs(std::span<const uint64_t> edges) {
  std::vector<Settings> inputs = awkward_layouts(edges);
  // Each size is also that of an input whose every element starts a run.
  for (const uint64_t size : sizes_around(edges)) inputs.push_back(pattern_layout({1}, size));
  constexpr uint64_t kRuns = 3000;
  for (const uint64_t capacity : {uint64_t{0}, kRuns / 2, kRuns - 1, kRuns})
    inputs.push_back(pattern_layout({3, 1, 9}, kRuns / 3).set(kCapacity, capacity));
  return inputs;
}

template <Operation operation>
Primitive runs_primitive(std::string_view help, const Parameters& parameters) {
  return {.name = kOperationNames.at(static_cast<size_t>(operation)),
          .help = help,
          .parameters = parameters,
          .validate = validate_folded_layout,
          .make_problem =
              [](const Settings& settings, const DeviceInfo&) {
                return std::make_unique<RunsProblem>(settings, operation);
              },
          .awkward_inputs = awkward_runs,
          .large_inputs = large_layouts,
          .variants = run_variants(operation)};
}

}  // namespace

RunsProblem::RunsProblem(const Settings& settings, Operation kind)
    : operation(kind),
      runs(runs_of(make_layout(settings))),
      fold(fold_of(settings)),
      input(settings, fold, runs->total()),
      capacity(settings.find(kCapacity).value_or(divide_up(runs->items() * 5, 4))),
      seed(settings.get(kSeed)) {}

ProblemShape RunsProblem::shape() const {
  const uint64_t size = runs->total();
  const uint64_t written = std::min(runs->items(), capacity);
  ProblemShape shape{.items = size,
                     .work = size,
                     .host_bytes = runs->offsets().size_bytes() + input.host_bytes,
                     .description = runs->text(),
                     .operation = {{.operation = operation, .fold = fold}},
                     .longest = runs->largest(),
                     .runs = runs->items()};
  shape.operation.allow({.count = size, .capacity = capacity});
  const auto per_run = [&](Port port) {
    port.least_bytes = written * port.element_bytes;
    return port;
  };
  shape.ports = {folds() ? source_port(fold, size) : array_port("source", Role::kInput, size),
                 per_run(target_port(fold, capacity, false)),
                 {"total", Role::kOutput, kWordBytes, kWordBytes},
                 per_run(array_port("run_keys", Role::kOutput, capacity)),
                 folds() ? array_port("keys", Role::kInput, size)
                         : per_run(array_port("run_starts", Role::kOutput, capacity))};
  shape.ports.front().may_be_padded = false;
  shape.contract = {.size = size, .numbers = {{"capacity", capacity}}};
  if (folds()) {
    shape.contract.macros = with_fold_macros(fold, {});
    shape.description += ", " + fold.text();
  }
  if (written < runs->items()) shape.description += ", capacity " + count_text(capacity);
  shape.description += runs->origin + input.origin;
  return shape;
}

std::unique_ptr<Problem> RunsProblem::with_fewer_inputs(uint64_t factor) const {
  auto fewer = std::make_unique<RunsProblem>(*this);
  fewer->runs = runs_of(runs->shrunk(factor));
  fewer->input.resize(fewer->runs->total());
  return fewer;
}

std::unique_ptr<Problem> RunsProblem::shrunk(uint64_t factor) const {
  auto smaller = with_fewer_inputs(factor);
  dynamic_cast<RunsProblem&>(*smaller).capacity = divide_up(capacity, factor);
  return smaller;
}

Primitive reduce_by_key_primitive() {
  return runs_primitive<Operation::kReduceByKey>(
      "the key and the total of each run of equal keys; a layout gives their lengths",
      with_value_file(layout_parameters_and({&kType, &kOp, &kCapacity, &kValueRange, &kSeed})));
}

Primitive run_length_primitive() {
  return runs_primitive<Operation::kRunLength>(
      "the key, start and length of each run of equal keys; a layout gives their lengths",
      layout_parameters_and({&kCapacity, &kSeed}));
}

}  // namespace gpubench
