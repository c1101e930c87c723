#include "primitives/reduce/problem.hpp"

#include "support/text.hpp"

namespace gpubench {

ReduceProblem::ReduceProblem(const Settings& settings)
    : size(settings.get(kSize)), fold(Fold::from(settings)), seed(settings.get(kSeed)) {}

ProblemShape ReduceProblem::shape() const {
  const uint64_t bytes = size * fold.bytes();
  return {.ports = {{"source", Role::kInput, bytes, bytes},
                    {"target", Role::kOutput, fold.bytes(), fold.bytes()}},
          .items = size,
          .work = size,
          .description = fmt::format("{} elements, {}", count_text(size), fold.text())};
}

std::unique_ptr<DataSet> ReduceProblem::data(uint32_t variation) const {
  return make_fold_data({.fold = fold,
                         .segments = one_segment(size),
                         .seed = seed,
                         .variation = variation,
                         .placement = Placement::kRotated});
}

uint32_t ReduceProblem::variations() const { return fold.selects() ? 10 : 2; }

std::unique_ptr<Problem> ReduceProblem::shrunk(uint64_t factor) const {
  auto smaller = std::make_unique<ReduceProblem>(*this);
  smaller->size /= factor;
  return smaller;
}

Primitive reduce_primitive() {
  return {.name = "reduce",
          .help = "the total of all elements",
          .parameters = {&kSize, &kType, &kOp, &kSeed},
          .validate = validate_as<ReduceProblem>,
          .make_problem = make_as<ReduceProblem>,
          .awkward_inputs = awkward_sizes,
          .variants = reduce_variants()};
}

}  // namespace gpubench
