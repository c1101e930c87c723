#include "primitives/segmented/problem.hpp"

#include "primitives/inputs/placement.hpp"
#include "primitives/layouts/large_layouts.hpp"
#include "primitives/layouts/layout_settings.hpp"

namespace gpubench {

SegmentedProblem::SegmentedProblem(const Settings& settings, std::optional<Mode> mode)
    : segments(std::make_shared<const Layout>(make_layout(settings))),
      fold(fold_of(settings)),
      input(settings, fold, segments->total()),
      scan(mode),
      seed(settings.get(kSeed)) {}

ProblemShape SegmentedProblem::shape() const {
  // One offset too many makes a short segment of the source's guard band.
  const auto offset_guard = static_cast<uint32_t>(segments->total() + 4);
  const uint64_t offsets = segments->offsets().size_bytes();
  std::string description = fmt::format("{}, {}", segments->text(), fold.text());
  if (scan) description += fmt::format(", {}", Settings::name_of(kMode, *scan));
  Description op{{.operation = scan ? Operation::kSegmentedScan : Operation::kSegmentedReduce,
                  .fold = fold,
                  .exclusive = scan == Mode::kExclusive}};
  op.allow({segments->total(), segments->items()});
  return {
      .ports = {source_port(fold, segments->total()),
                target_port(fold, scan ? segments->total() : segments->items(), scan.has_value()),
                {.name = "offsets",
                 .bytes = offsets,
                 .least_bytes = offsets,
                 .guard = offset_guard,
                 .element_bytes = kWordBytes}},
      .items = segments->total(),
      .work = segments->total() + segments->items(),
      .host_bytes = offsets + input.host_bytes,
      .description = description + segments->origin + input.origin,
      .operation = op,
      .longest = segments->largest(),
      .has_empty_segments = segments->zeros() > 0,
      .contract = contract()};
}

Contract SegmentedProblem::contract() const {
  return {.size = segments->total(),
          .numbers = {{"segments", segments->items()}},
          .macros =
              with_fold_macros(fold, {{"BENCH_EXCLUSIVE", macro_flag(scan == Mode::kExclusive)}})};
}

std::unique_ptr<DataSet> SegmentedProblem::data(uint32_t variation) const {
  return make_fold_data(
      {.fold = fold,
       .segments = variation == 0 ? segments
                                  : std::make_shared<Layout>(segments->rotated(variation, false)),
       .input = input,
       .seed = seed,
       .variation = variation,
       .scan = scan});
}

std::unique_ptr<Problem> SegmentedProblem::shrunk(uint64_t factor) const {
  auto smaller = std::make_unique<SegmentedProblem>(*this);
  smaller->segments = std::make_shared<const Layout>(segments->shrunk(factor));
  smaller->input.resize(smaller->segments->total());
  return smaller;
}

Primitive segmented_scan_primitive() {
  return {.name = "segmented-scan",
          .help = "a scan that starts again with each segment of a layout",
          .parameters = with_value_file(
              layout_parameters_and({&kType, &kOp, &kMode, &kInPlace, &kValueRange, &kSeed})),
          .validate = validate_folded_layout,
          .make_problem =
              [](const Settings& settings, const DeviceInfo&) {
                return std::make_unique<SegmentedProblem>(settings, settings.get(kMode));
              },
          .awkward_inputs = awkward_layouts,
          .large_inputs = large_layouts,
          .variants = segmented_variants(Operation::kSegmentedScan)};
}

Primitive segmented_reduce_primitive() {
  return {
      .name = "segmented-reduce",
      .help = "the total of each segment of a layout",
      .parameters = with_value_file(layout_parameters_and({&kType, &kOp, &kValueRange, &kSeed})),
      .validate = validate_folded_layout,
      .make_problem =
          [](const Settings& settings, const DeviceInfo&) {
            return std::make_unique<SegmentedProblem>(settings, std::nullopt);
          },
      .awkward_inputs = awkward_layouts,
      .large_inputs = large_layouts,
      .variants = segmented_variants(Operation::kSegmentedReduce)};
}

}  // namespace gpubench
