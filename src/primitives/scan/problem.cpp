#include "primitives/scan/problem.hpp"

#include "primitives/inputs/placement.hpp"
#include "support/text.hpp"

namespace gpubench {

ScanProblem::ScanProblem(const Settings& settings)
    : fold(fold_of(settings)),
      input(settings, fold),
      mode(settings.get(kMode)),
      direction(settings.get(kDirection)),
      seed(settings.get(kSeed)) {}

ProblemShape ScanProblem::shape() const {
  Description op{{.operation = Operation::kScan,
                  .fold = fold,
                  .exclusive = mode == Mode::kExclusive,
                  .backward = direction == Direction::kBackward}};
  op.allow({input.size});
  return {.ports = {source_port(fold, input.size), target_port(fold, input.size, true)},
          .items = input.size,
          .work = input.size,
          .host_bytes = input.host_bytes,
          .description = fmt::format("{} elements, {}, {}{}", count_text(input.size), fold.text(),
                                     Settings::name_of(kMode, mode),
                                     direction == Direction::kBackward ? ", backward" : "") +
                         input.origin,
          .operation = op,
          .contract = contract()};
}

Contract ScanProblem::contract() const {
  return {.size = input.size,
          .macros = with_fold_macros(
              fold, {{"BENCH_EXCLUSIVE", macro_flag(mode == Mode::kExclusive)},
                     {"BENCH_BACKWARD", macro_flag(direction == Direction::kBackward)}})};
}

std::unique_ptr<DataSet> ScanProblem::data(uint32_t variation) const {
  const bool backward = direction == Direction::kBackward;
  return make_fold_data({.fold = fold,
                         .segments = one_segment(input.size),
                         .input = input,
                         .seed = seed,
                         .variation = variation,
                         .placement = backward ? Placement::kBackward : Placement::kForward,
                         .scan = mode});
}

std::unique_ptr<Problem> ScanProblem::shrunk(uint64_t factor) const {
  auto smaller = std::make_unique<ScanProblem>(*this);
  smaller->input.resize(input.size / factor);
  return smaller;
}

Primitive scan_primitive() {
  return {.name = "scan",
          .help = "the running total at every element",
          .parameters = with_value_file(
              {&kSize, &kType, &kOp, &kMode, &kDirection, &kInPlace, &kValueRange, &kSeed}),
          .validate = validate_as<ScanProblem>,
          .make_problem = make_as<ScanProblem>,
          .awkward_inputs = awkward_sizes,
          .large_inputs = large_sizes,
          .variants = scan_variants()};
}

}  // namespace gpubench
