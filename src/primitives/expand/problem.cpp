#include "primitives/expand/problem.hpp"

#include <algorithm>

#include "base/numeric.hpp"
#include "primitives/inputs/parameters.hpp"
#include "primitives/layouts/large_layouts.hpp"
#include "primitives/layouts/layout_settings.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

std::vector<Settings> awkward_expansions(std::span<const uint64_t> edges) {
  std::vector<Settings> inputs = awkward_layouts(edges);
  for (const Settings& layout : {pattern_layout({3, 0, 1, 2}, 3000), pattern_layout({900, 7}, 30),
                                 pattern_layout({40, 0}, 4500)}) {
    const uint64_t total = make_layout(layout).total();
    for (const uint64_t capacity : {uint64_t{0}, total / 2, total - 1, total, total * 9}) {
      inputs.push_back(Settings(layout).set(kCapacity, capacity));
    }
  }
  return inputs;
}

}  // namespace

ExpandProblem::ExpandProblem(const Settings& settings)
    : layout(std::make_shared<const Layout>(make_layout(settings))),
      capacity(settings.find(kCapacity).value_or(divide_up(layout->total() * 5, 4))),
      ordered(settings.get(kOrdered)) {}

ProblemShape ExpandProblem::shape() const {
  const uint64_t written = std::min(layout->total(), capacity);
  const uint64_t count_bytes = layout->items() * kWordBytes;
  std::string description = layout->text();
  if (ordered) description += ", ordered";
  if (written < layout->total()) description += ", capacity " + count_text(capacity);
  Description op{{.operation = Operation::kExpand, .ordered = ordered}};
  op.allow({.count = layout->items(), .capacity = capacity});
  return {.ports = {{.name = "counts",
                     .bytes = count_bytes,
                     .least_bytes = count_bytes,
                     .guard = 1,
                     .element_bytes = kWordBytes,
                     .may_be_padded = true},
                    {.name = "pairs",
                     .role = Role::kOutput,
                     .bytes = capacity * kPairBytes,
                     .least_bytes = written * kPairBytes,
                     .leeway = ordered ? Leeway::kNone : Leeway::kOrderOfPairs,
                     .element_bytes = kPairBytes,
                     .shape = {capacity, 2}},
                    {"total", Role::kOutput, kWordBytes, kWordBytes}},
          .items = written,
          .work = layout->total() + layout->items(),
          .host_bytes = count_bytes,
          .description = description + layout->origin,
          .operation = op,
          .longest = layout->largest(),
          .contract = contract()};
}

Contract ExpandProblem::contract() const {
  return {.size = layout->items(),
          .numbers = {{"capacity", capacity}},
          .macros = {{"BENCH_ORDERED", macro_flag(ordered)}}};
}

std::unique_ptr<DataSet> ExpandProblem::data(uint32_t variation) const {
  if (variation == 0) return make_expand_data(layout, capacity, ordered);
  // One pair fewer changes the total and the offsets, even where all counts are equal.
  return make_expand_data(std::make_shared<const Layout>(layout->rotated(variation, true)),
                          capacity, ordered);
}

std::unique_ptr<Problem> ExpandProblem::shrunk(uint64_t factor) const {
  auto smaller = std::make_unique<ExpandProblem>(*this);
  smaller->layout = std::make_shared<const Layout>(layout->shrunk(factor));
  smaller->capacity /= factor;
  return smaller;
}

std::unique_ptr<Problem> ExpandProblem::with_fewer_inputs(uint64_t factor) const {
  auto fewer = std::make_unique<ExpandProblem>(*this);
  fewer->layout = std::make_shared<const Layout>(layout->shrunk(factor));
  return fewer;
}

Primitive expand_primitive() {
  return {.name = "expand",
          .help = "each item of a layout emits as many (item, index) pairs as its count",
          .parameters = layout_parameters_and({&kOrdered, &kCapacity, &kSeed}),
          .validate = validate_layout,
          .make_problem = make_as<ExpandProblem>,
          .awkward_inputs = awkward_expansions,
          .large_inputs = large_layouts,
          .variants = expand_variants()};
}

}  // namespace gpubench
