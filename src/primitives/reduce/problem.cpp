#include "primitives/reduce/problem.hpp"

#include "support/text.hpp"

namespace gpubench {

ReduceProblem::ReduceProblem(const Settings& settings)
    : fold(fold_of(settings)), input(settings, fold), seed(settings.get(kSeed)) {}

ProblemShape ReduceProblem::shape() const {
  Description op{{.operation = Operation::kReduce, .fold = fold}};
  op.allow({input.size});
  return {.ports = {source_port(fold, input.size), target_port(fold, 1, false)},
          .items = input.size,
          .work = input.size,
          .host_bytes = input.host_bytes,
          .description =
              fmt::format("{} elements, {}", count_text(input.size), fold.text()) + input.origin,
          .operation = op,
          .contract = contract()};
}

Contract ReduceProblem::contract() const {
  return {.size = input.size, .macros = with_fold_macros(fold, {})};
}

std::unique_ptr<DataSet> ReduceProblem::data(uint32_t variation) const {
  return make_fold_data({.fold = fold,
                         .segments = one_segment(input.size),
                         .input = input,
                         .seed = seed,
                         .variation = variation,
                         .placement = Placement::kRotated});
}

// Where one element decides, only further inputs can put it into further tiles.
uint32_t ReduceProblem::variations(Thoroughness thoroughness) const {
  return pattern_count(fold) + (fold.selects() && thoroughness == Thoroughness::kVerify ? 6 : 0);
}

std::unique_ptr<Problem> ReduceProblem::shrunk(uint64_t factor) const {
  auto smaller = std::make_unique<ReduceProblem>(*this);
  smaller->input.resize(input.size / factor);
  return smaller;
}

Primitive reduce_primitive() {
  return {.name = "reduce",
          .help = "the total of all elements",
          .parameters = with_value_file({&kSize, &kType, &kOp, &kValueRange, &kSeed}),
          .validate = validate_as<ReduceProblem>,
          .make_problem = make_as<ReduceProblem>,
          .awkward_inputs = awkward_sizes,
          .large_inputs = large_sizes,
          .variants = reduce_variants()};
}

}  // namespace gpubench
