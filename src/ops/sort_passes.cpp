#include "ops/sort_passes.hpp"

#include <algorithm>

#include "base/numeric.hpp"
#include "plan/planner.hpp"

namespace gpubench {

std::vector<Argument> counted_bit_arguments(const Description& op) {
  return {{"begin_bit", uint64_t{op.begin_bit}},
          {"low_mask", op.counted_bits() & UINT32_MAX},
          {"high_mask", op.counted_bits() >> 32}};
}

std::vector<Argument> plan_keys(const Description& op, Planner& planner) {
  const auto define_words = [&](const std::string& type, const std::string& count, uint64_t bytes) {
    planner.define(type, bytes > kWordBytes ? "uvec2" : "uint");
    planner.define(count, bytes / kWordBytes);
  };
  define_words("Key", "KEY_WORDS", op.fold.bytes());
  define_words("Payload", "PAYLOAD_WORDS", op.payload_bytes());
  planner.define("FLOAT_KEYS", macro_flag(op.fold.is_float()));
  planner.define("SIGNED_KEYS", macro_flag(op.fold.type == ElementType::kI32));
  planner.define("DESCENDING", macro_flag(op.descending));
  planner.define("WHOLE_KEYS", macro_flag(op.sorts_whole_keys()));
  auto arguments = plan_sizes(op, planner);
  std::ranges::move(counted_bit_arguments(op), std::back_inserter(arguments));
  return arguments;
}

SortPasses::SortPasses(const Description& op, Planner& planner, uint64_t passes)
    : has_payload_(op.payload != Payload::kNone),
      passes_(passes),
      source_{op.buffers.source, op.buffers.payload},
      target_{op.buffers.target, op.buffers.target_payload},
      spare_(target_) {
  if (passes == 1) return;
  spare_.keys = planner.scratch("spare keys", op.most.count * op.fold.bytes());
  if (has_payload_)
    spare_.payloads = planner.scratch("spare payloads", op.most.count * op.payload_bytes());
}

std::vector<Argument> SortPasses::with_arrays(std::vector<Argument> others, SortArrays from,
                                              SortArrays to) const {
  others.insert(others.end(), {{"source", from.keys}, {"target", to.keys}});
  if (has_payload_)
    others.insert(others.end(), {{"payload", from.payloads}, {"target_payload", to.payloads}});
  return others;
}

std::vector<Argument> SortPasses::arguments(uint64_t pass, std::vector<Argument> others) const {
  const auto written_by = [&](uint64_t writer) {
    return (passes_ - writer) % 2 == 1 ? target_ : spare_;
  };
  return with_arrays(std::move(others), pass == 0 ? source_ : written_by(pass - 1),
                     written_by(pass));
}

std::vector<Argument> SortPasses::all_arguments(std::vector<Argument> others) const {
  others.push_back({"spare", spare_.keys});
  if (has_payload_) others.push_back({"spare_payload", spare_.payloads});
  return with_arrays(std::move(others), source_, target_);
}

}  // namespace gpubench
