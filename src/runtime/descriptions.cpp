#include "runtime/descriptions.hpp"

#include <algorithm>
#include <cmath>

#include "ops/operation.hpp"

namespace gpubench {
namespace {

struct FlagEntry {
  GbFlagBits bit;
  bool Signature::* member;
  std::string_view in_config;
};

constexpr auto kFlagEntries = std::to_array<FlagEntry>({
    {GB_EXCLUSIVE, &Signature::exclusive, R"("mode": "exclusive")"},
    {GB_BACKWARD, &Signature::backward, R"("direction": "backward")"},
    {GB_ORDERED, &Signature::ordered, R"("ordered": true)"},
    {GB_SELECT_BY_FLAGS, &Signature::by_flags, R"("select": "flags")"},
    {GB_EMIT_INDICES, &Signature::emits_indices, R"("emit": "indices")"},
    {GB_VARYING, &Signature::varying, R"("varying": true)"},
    {GB_COUNT_ON_DEVICE, &Signature::count_on_device, R"("count": "device")"},
    {GB_ANY_ALIGNMENT, &Signature::any_alignment, R"("offset": 1)"},
    {GB_IN_PLACE, &Signature::in_place, R"("in_place": true)"},
});

static_assert(GB_SEGMENTED_REDUCE == static_cast<int>(Operation::kSegmentedReduce) &&
              GB_F64 == static_cast<int>(ElementType::kF64) &&
              GB_OP_XOR == static_cast<int>(Op::kXor));

template <class T>
T at_most(std::string_view name, uint64_t value, uint64_t most) {
  if (value > most) throw InputError("{}: found {}; expected at most {}", name, value, most);
  return static_cast<T>(value);
}

std::string workload_text(const Signature& op) {
  std::string text =
      fmt::format(R"("primitive": "{}")", kOperationNames.at(static_cast<size_t>(op.operation)));
  if (op.fold != Fold{}) {
    text += fmt::format(R"(, "type": "{}", "op": "{}")",
                        kTypeNames.at(static_cast<size_t>(op.fold.type)),
                        kOpNames.at(static_cast<size_t>(op.fold.op)));
  }
  for (const FlagEntry& flag : kFlagEntries) {
    if (op.*flag.member) text += fmt::format(", {}", flag.in_config);
  }
  if (op.per_item > 1) text += fmt::format(R"(, "per_item": {})", op.per_item);
  if (op.groups_of > 0) text += fmt::format(R"(, "indirect_groups_of": {})", op.groups_of);
  return text;
}

double size_distance(const Sizes& left, const Sizes& right) {
  double distance = 0;
  for (const auto size : {&Sizes::count, &Sizes::segments, &Sizes::capacity}) {
    distance += std::abs(
        std::log2(static_cast<double>(left.*size + 1) / static_cast<double>(right.*size + 1)));
  }
  return distance;
}

Settings options_in(const GbWorkload& workload, Operation operation) {
  Settings options;
  for (const Parameter* parameter : options_of(operation)) {
    for (const GbOption* option = workload.options; option->name != nullptr; ++option) {
      if (parameter->name != option->name) continue;
      const bool is_flag = std::holds_alternative<Flag>(parameter->domain);
      options.put(parameter->name, is_flag ? Value(option->value != 0) : whole(option->value));
    }
  }
  return options;
}

}  // namespace

Description from_c(const GbDescription& given) {
  Description op;
  op.operation = at_most<Operation>("primitive", given.primitive, GB_SEGMENTED_REDUCE);
  op.fold = {at_most<ElementType>("type", given.type, GB_F64),
             at_most<Op>("op", given.op, GB_OP_XOR)};
  const auto flags =
      at_most<uint32_t>("flags", given.flags, 2 * uint64_t{kFlagEntries.back().bit} - 1);
  for (const FlagEntry& flag : kFlagEntries) op.*flag.member = (flags & flag.bit) != 0;
  op.per_item = std::max(given.per_item, 1U);
  op.groups_of = given.indirect_groups_of;
  op.keep_below = at_most<uint32_t>("keep_below", given.keep_below, INT32_MAX);
  op.allow({at_most<uint64_t>("max_count", given.max_count, kMostElements),
            at_most<uint64_t>("max_segments", given.max_segments, kMostSegments),
            at_most<uint64_t>("capacity", given.capacity, 2 * kMostElements)});
  op.buffers = {BufferId{0}, BufferId{1}, BufferId{2}, BufferId{3},
                BufferId{4}, BufferId{5}, BufferId{6}, BufferId{7}};
  return op;
}

GbDescription to_c(const Description& op) {
  GbDescription given{.primitive = static_cast<GbPrimitive>(op.operation),
                      .type = static_cast<GbType>(op.fold.type),
                      .op = static_cast<GbOp>(op.fold.op),
                      .per_item = op.per_item,
                      .indirect_groups_of = op.groups_of,
                      .max_count = static_cast<uint32_t>(op.most.count),
                      .max_segments = static_cast<uint32_t>(op.most.segments),
                      .capacity = static_cast<uint32_t>(op.most.capacity),
                      .keep_below = op.keep_below};
  for (const FlagEntry& flag : kFlagEntries) {
    if (op.*flag.member) given.flags |= flag.bit;
  }
  return given;
}

Settings match_workload(Description& op, const GbKernels& kernels) {
  if (kernels.version != GB_KERNELS_VERSION)
    throw NotCompiled("the kernels are from another version of gpubench; compile them again");
  const GbWorkload* nearest = nullptr;
  double least_distance = INFINITY;
  for (const GbWorkload& workload : std::span(kernels.workloads, kernels.workload_count)) {
    const Description compiled = from_c(workload.description);
    const double distance = size_distance(compiled.most, op.most);
    if (static_cast<const Signature&>(compiled) != op || distance >= least_distance) continue;
    nearest = &workload;
    least_distance = distance;
    op.usual = compiled.usual;
  }
  if (nearest == nullptr) {
    throw NotCompiled(
        "no compiled kernel matches; add a workload with exactly {} to the config, and compile "
        "again",
        workload_text(op));
  }
  return options_in(*nearest, op.operation);
}

}  // namespace gpubench
