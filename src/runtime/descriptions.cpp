#include "runtime/descriptions.hpp"

#include <algorithm>
#include <cmath>

#include "base/numeric.hpp"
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
    {GB_DESCENDING, &Signature::descending, R"("descending": true)"},
});

static_assert(GB_RUN_LENGTH == static_cast<int>(Operation::kRunLength) &&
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
    text += fmt::format(R"(, "type": "{}")", kTypeNames.at(static_cast<size_t>(op.fold.type)));
    if (op.operation != Operation::kSort)
      text += fmt::format(R"(, "op": "{}")", kOpNames.at(static_cast<size_t>(op.fold.op)));
  }
  for (const FlagEntry& flag : kFlagEntries) {
    if (op.*flag.member) text += fmt::format(", {}", flag.in_config);
  }
  if (op.per_item > 1) text += fmt::format(R"(, "per_item": {})", op.per_item);
  if (op.groups_of > 0) text += fmt::format(R"(, "indirect_groups_of": {})", op.groups_of);
  if (op.operation == Operation::kSort) {
    text +=
        fmt::format(R"(, "payload": "{}", "begin_bit": {}, "end_bit": {})",
                    kPayloadNames.at(static_cast<size_t>(op.payload)), op.begin_bit, op.end_bit);
  }
  if (op.bins > 0) text += fmt::format(R"(, "bins": {})", op.bins);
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
  op.operation = at_most<Operation>("primitive", given.primitive, GB_RUN_LENGTH);
  op.fold = {at_most<ElementType>("type", given.type, GB_F64),
             at_most<Op>("op", given.op, GB_OP_XOR)};
  const auto flags =
      at_most<uint32_t>("flags", given.flags, 2 * uint64_t{kFlagEntries.back().bit} - 1);
  for (const FlagEntry& flag : kFlagEntries) op.*flag.member = (flags & flag.bit) != 0;
  op.per_item = std::max(given.per_item, 1U);
  op.groups_of = given.indirect_groups_of;
  op.keep_below = at_most<uint32_t>("keep_below", given.keep_below, INT32_MAX);
  if (given.payload_bytes % kWordBytes != 0)
    throw InputError("payload_bytes: found {}; expected 0, 4 or 8", given.payload_bytes);
  op.payload = static_cast<Payload>(
      at_most<uint32_t>("payload_bytes", given.payload_bytes, 2 * kWordBytes) / kWordBytes);
  const auto width = static_cast<uint32_t>(8 * op.fold.bytes());
  op.end_bit = at_most<uint32_t>("end_bit", given.end_bit, width);
  if (op.operation == Operation::kSort && op.end_bit == 0) op.end_bit = width;
  op.begin_bit = at_most<uint32_t>("begin_bit", given.begin_bit, std::max(op.end_bit, 1U) - 1);
  op.bins = at_most<uint32_t>("bins", given.bins, kMostBins);
  op.allow({at_most<uint64_t>("max_count", given.max_count, kMostElements),
            at_most<uint64_t>("max_segments", given.max_segments, kMostSegments),
            at_most<uint64_t>("capacity", given.capacity, 2 * kMostElements)});
  op.buffers = {BufferId{0},  BufferId{1},  BufferId{2}, BufferId{3}, BufferId{4},
                BufferId{5},  BufferId{6},  BufferId{7}, BufferId{8}, BufferId{9},
                BufferId{10}, BufferId{11}, BufferId{12}};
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
                      .keep_below = op.keep_below,
                      .payload_bytes = static_cast<uint32_t>(op.payload_bytes()),
                      .begin_bit = op.begin_bit,
                      .end_bit = op.end_bit,
                      .bins = op.bins};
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
