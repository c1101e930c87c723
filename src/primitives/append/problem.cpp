#include "primitives/append/problem.hpp"

#include <algorithm>

#include "base/numeric.hpp"
#include "primitives/inputs/parameters.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

const Key<double> kKeep{{
    .name = "keep",
    .help = "the share of inputs that pass the test",
    .domain = Real{.most = 1},
    .fallback = 0.5,
    .samples = {0.0, 0.03, 1.0},
}};

const Key<uint32_t> kPerItem{{
    .name = "per_item",
    .help = "slots that a kept input claims",
    .domain = Whole{.least = 1, .most = 256},
    .fallback = whole(1),
    .samples = wholes(3),
}};

const Key<bool> kVarying{{
    .name = "varying",
    .help = "a kept input claims from 1 to per_item slots, according to its value",
    .domain = Flag{},
    .fallback = false,
}};

enum class Select : uint8_t { kThreshold, kFlags };
const Key<Select> kSelect{{
    .name = "select",
    .help = "what decides whether an input is kept: its own value, or a buffer of u32 flags",
    .domain = Choice{{"threshold", "flags"}},
    .fallback = "threshold",
}};

// The highest value stands in for inputs past the end, so no test may keep it.
uint32_t keep_threshold(double keep) {
  return static_cast<uint32_t>(std::min(keep * 0x1p31, 0x1p31 - 1));
}

std::unique_ptr<Problem> counted(AppendProblem problem) {
  problem.total = count_slots(problem, problem.rule);
  if (problem.input.elements) {
    const auto kept = static_cast<double>(count_slots(problem, {problem.rule.keep_below}));
    problem.keep = kept / static_cast<double>(std::max<uint64_t>(problem.input.size, 1));
  }
  return std::make_unique<AppendProblem>(std::move(problem));
}

std::vector<Settings> awkward_appends(std::span<const uint64_t> edges) {
  constexpr uint64_t kAllKept = 20'001;
  std::vector<Settings> inputs = awkward_sizes(edges);
  for (const uint64_t capacity : {uint64_t{0}, kAllKept / 3, kAllKept - 1, kAllKept * 20}) {
    inputs.emplace_back().set(kSize, kAllKept).set(kKeep, 1).set(kCapacity, capacity);
  }
  return inputs;
}

std::vector<Settings> large_appends(uint64_t size) {
  return {Settings().set(kSize, size).set(kKeep, 0.97)};
}

// Where the user's values repeat, so does the number of repeats that lie together.
Leeway leeway_of(const AppendProblem& problem) {
  if (problem.ordered) return Leeway::kNone;
  return problem.rule.per_item > 1 && (problem.emits_indices || !problem.input.elements)
             ? Leeway::kOrderOfRepeats
             : Leeway::kOrderOfWords;
}

PassSpec second_pass(const AppendProblem& problem, uint32_t groups_of) {
  return {.label = "consume",
          .source = "append/consume.comp",
          .defines = {{"GROUP_SIZE", std::to_string(AppendProblem::kConsumers)},
                      {"GROUPS_OF", std::to_string(groups_of)}},
          .groups = divide_up(problem.total, groups_of),
          .indirect = AppendProblem::kDispatch,
          .arguments = {{"total", AppendProblem::kTotal},
                        {"visits", AppendProblem::kVisits},
                        {"most_groups", problem.most_groups() + 1}}};
}

Description description_of(const AppendProblem& problem) {
  Description op{{.operation = Operation::kAppend,
                  .ordered = problem.ordered,
                  .by_flags = problem.by_flags,
                  .emits_indices = problem.emits_indices,
                  .varying = problem.rule.varying,
                  .per_item = problem.rule.per_item,
                  .groups_of = problem.groups_of.value_or(0)}};
  op.allow({.count = problem.input.size, .capacity = problem.capacity});
  if (!problem.by_flags) op.keep_below = problem.rule.keep_below;
  return op;
}

}  // namespace

AppendProblem::AppendProblem(const Settings& settings)
    : input(settings, Fold{}),
      keep(settings.get(kKeep)),
      rule{keep_threshold(keep), settings.get(kPerItem), settings.get(kVarying)},
      capacity(settings.find(kCapacity).value_or(input.size * rule.per_item)),
      groups_of(settings.find(kIndirectGroupsOf)),
      ordered(settings.get(kOrdered)),
      by_flags(settings.get(kSelect) == Select::kFlags),
      emits_indices(settings.get(kEmit) == Emit::kIndices),
      seed(settings.get(kSeed)) {
  if (input.size * rule.per_item > kMostElements) {
    throw BadSetting(
        kPerItem, fmt::format("makes up to {} outputs; expected at most {}",
                              count_text(input.size * rule.per_item), count_text(kMostElements)));
  }
}

uint64_t AppendProblem::most_groups() const {
  return divide_up(input.size * rule.per_item, groups_of.value_or(1));
}

ProblemShape AppendProblem::shape() const {
  constexpr uint32_t kAlwaysKept = 4;
  constexpr uint32_t kFlagsBinding = 5;
  const uint64_t source_bytes = input.size * kWordBytes;
  ProblemShape shape{
      .ports = {{.name = "source",
                 .bytes = source_bytes,
                 .least_bytes = by_flags && emits_indices ? 0 : source_bytes,
                 .guard = kAlwaysKept,
                 .element_bytes = kWordBytes,
                 .may_be_padded = true,
                 .identity = UINT32_MAX},
                {.name = "target",
                 .role = Role::kOutput,
                 .bytes = capacity * kWordBytes,
                 .least_bytes = std::min(total, capacity) * kWordBytes,
                 .leeway = leeway_of(*this),
                 .element_bytes = kWordBytes},
                {"total", Role::kOutput, kWordBytes, kWordBytes}},
      .items = input.size,
      .work = input.size + total,
      .host_bytes = input.host_bytes,
      .description = fmt::format("{} inputs, {:g}% kept", count_text(input.size), keep * 100),
      .operation = description_of(*this),
      .contract = contract()};
  if (rule.per_item > 1) {
    shape.description +=
        fmt::format(", {}{} slots each", rule.varying ? "1 to " : "", rule.per_item);
  }
  if (ordered) shape.description += ", ordered";
  if (total > capacity) shape.description += ", capacity " + count_text(capacity);
  if (groups_of) {
    // The usual poison, left in place by a faulty kernel, would dispatch enough to hang the device.
    shape.ports.push_back({"dispatch", Role::kOutput, 3 * kWordBytes, 3 * kWordBytes, 0});
    shape.ports.push_back({"visits", Role::kOutput, (most_groups() + 1) * kWordBytes, 0});
    shape.indirect_pass = second_pass(*this, *groups_of);
    shape.description += fmt::format(", indirect groups of {}", *groups_of);
  }
  if (by_flags) {
    shape.operation.buffers.flags = static_cast<BufferId>(shape.ports.size());
    shape.ports.push_back({.name = "flags",
                           .bytes = source_bytes,
                           .least_bytes = source_bytes,
                           .guard = kAlwaysKept,
                           .element_bytes = kWordBytes,
                           .binding = kFlagsBinding,
                           .may_be_padded = true});
    shape.description += ", by flags";
  }
  if (emits_indices) shape.description += ", emitting indices";
  shape.description += input.origin;
  return shape;
}

Contract AppendProblem::contract() const {
  return {.size = input.size,
          .numbers = {{"capacity", capacity}, {"keep_below", by_flags ? 0 : rule.keep_below}},
          .macros = {{"BENCH_ORDERED", macro_flag(ordered)},
                     {"BENCH_PER_ITEM", std::to_string(rule.per_item)},
                     {"BENCH_BY_FLAGS", macro_flag(by_flags)},
                     {"BENCH_INDICES", macro_flag(emits_indices)},
                     {"BENCH_VARYING", macro_flag(rule.varying)},
                     {"BENCH_GROUPS_OF", std::to_string(groups_of.value_or(0))}}};
}

std::unique_ptr<Problem> AppendProblem::shrunk(uint64_t factor) const {
  AppendProblem smaller = *this;
  smaller.input.resize(input.size / factor);
  smaller.capacity /= factor;
  return counted(std::move(smaller));
}

std::unique_ptr<Problem> AppendProblem::with_fewer_inputs(uint64_t factor) const {
  AppendProblem fewer = *this;
  fewer.input.resize(input.size / factor);
  return counted(std::move(fewer));
}

Primitive append_primitive() {
  return {.name = "append",
          .help = "stream compaction: writes the u32 inputs that pass a test, and counts them",
          .parameters = with_value_file({&kSize, &kKeep, &kSelect, &kEmit, &kPerItem, &kVarying,
                                         &kIndirectGroupsOf, &kOrdered, &kCapacity, &kSeed}),
          .validate = validate_as<AppendProblem>,
          .make_problem = [](const Settings& settings,
                             const DeviceInfo&) { return counted(AppendProblem(settings)); },
          .awkward_inputs = awkward_appends,
          .large_inputs = large_appends,
          .variants = append_variants()};
}

}  // namespace gpubench
