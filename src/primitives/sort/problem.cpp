#include "primitives/sort/problem.hpp"

#include "primitives/folds/fold.hpp"
#include "primitives/inputs/parameters.hpp"
#include "support/text.hpp"

namespace gpubench {

void read_sort_order(const Settings& settings, Signature& op) {
  const auto width = static_cast<uint32_t>(8 * op.fold.bytes());
  op.payload = settings.get(kPayload);
  op.descending = settings.get(kDescending);
  op.begin_bit = settings.get(kBeginBit);
  op.end_bit = settings.find(kEndBit).value_or(width);
  if (op.end_bit > width)
    throw BadSetting(
        kEndBit, fmt::format("found {}; expected at most the key's width, {}", op.end_bit, width));
  if (op.begin_bit >= op.end_bit)
    throw BadSetting(kBeginBit, fmt::format("found {}; expected less than end_bit, {}",
                                            op.begin_bit, op.end_bit));
}

SortProblem::SortProblem(const Settings& settings)
    : op{{.operation = Operation::kSort, .fold = {settings.get(kType)}}},
      input(settings, op.fold, std::nullopt, true),
      keys(settings.get(kKeys)),
      seed(settings.get(kSeed)) {
  read_sort_order(settings, op);
  if (input.elements && keys != KeyDistribution::kUniform)
    throw BadSetting(kKeys, R"(does not go with "values", which gives the keys)");
}

ProblemShape SortProblem::shape() const {
  ProblemShape shape{.items = input.size,
                     .work = input.size,
                     .host_bytes = input.host_bytes,
                     .operation = op,
                     .contract = contract()};
  shape.operation.allow({input.size});
  const ScalarType key = scalar_of(op.fold.type);
  shape.ports = {array_port("source", Role::kInput, input.size, key),
                 array_port("target", Role::kOutput, input.size, key)};
  std::string& text = shape.description;
  text = fmt::format("{} {} keys", count_text(input.size), key.name());
  if (!input.elements) text += fmt::format(", {}", Settings::name_of(kKeys, keys));
  if (op.payload != Payload::kNone) {
    const ScalarType payload{.bytes = static_cast<uint32_t>(op.payload_bytes())};
    shape.ports.push_back(array_port("source_payload", Role::kInput, input.size, payload));
    shape.ports.push_back(array_port("target_payload", Role::kOutput, input.size, payload));
    text += fmt::format(", {} payload", payload.name());
  }
  if (op.descending) text += ", descending";
  if (!op.sorts_whole_keys()) text += fmt::format(", bits {} to {}", op.begin_bit, op.end_bit - 1);
  text += input.origin;
  return shape;
}

Contract SortProblem::contract() const {
  return {.size = input.size,
          .macros = {{"BENCH_TYPE", glsl_type(op.fold.type, 1)},
                     {"BENCH_BYTES", std::to_string(op.fold.bytes())},
                     {"BENCH_PAYLOAD_BYTES", std::to_string(op.payload_bytes())},
                     {"BENCH_DESCENDING", macro_flag(op.descending)},
                     {"BENCH_BEGIN_BIT", std::to_string(op.begin_bit)},
                     {"BENCH_END_BIT", std::to_string(op.end_bit)}}};
}

std::unique_ptr<Problem> SortProblem::shrunk(uint64_t factor) const {
  auto smaller = std::make_unique<SortProblem>(*this);
  smaller->input.resize(input.size / factor);
  return smaller;
}

Primitive sort_primitive() {
  return {.name = "sort",
          .help = "the stable sort of keys, each with a payload or not",
          .parameters = with_value_file(
              {&kSize, &kType, &kPayload, &kDescending, &kBeginBit, &kEndBit, &kKeys, &kSeed}),
          .validate = validate_as<SortProblem>,
          .make_problem = make_as<SortProblem>,
          .awkward_inputs = awkward_sizes,
          .large_inputs = large_sizes,
          .variants = sort_variants()};
}

}  // namespace gpubench
