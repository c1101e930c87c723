#include "plan/recording.hpp"

#include <algorithm>

#include "base/numeric.hpp"
#include "base/overloaded.hpp"

namespace gpubench {
namespace {

uint64_t value_of(GivenSize size, const Sizes& sizes) {
  return size == GivenSize::kCount ? sizes.count : sizes.segments;
}

}  // namespace

uint64_t GroupCount::at(const Sizes& sizes) const {
  const uint64_t of_inputs = per_input * sizes.count;
  const uint64_t of_segments = per_segment * sizes.segments;
  const uint64_t work =
      fixed + (overlap ? std::max(of_inputs, of_segments) : of_inputs + of_segments);
  return std::clamp<uint64_t>(divide_up(work, per_group), 1, most);
}

PushConstants constants_of(const Pass& pass, const RunValues& values) {
  PushConstants constants;
  const auto push = [&](uint64_t word) {
    constants.storage.at(constants.count++) = static_cast<uint32_t>(word);
  };
  const Sizes& sizes = values.sizes;
  for (const Argument& argument : pass.arguments) {
    std::visit(Overloaded{[&](BufferId id) {
                            const uint64_t address =
                                values.addresses[static_cast<size_t>(id)] + argument.offset;
                            push(address);
                            push(address >> 32);
                          },
                          [&](uint64_t number) { push(number); },
                          [&](GivenSize size) { push(value_of(size, sizes)); },
                          [&](const GroupCount& groups) { push(groups.at(sizes)); },
                          [&](RunNumber) { push(values.run); }},
               argument.value);
  }
  return constants;
}

Grid grid_of(const GroupCount& groups, const Sizes& sizes) {
  const uint64_t count = groups.at(sizes);
  const uint64_t rows = divide_up(count, groups.most_in_row);
  return {static_cast<uint32_t>(divide_up(count, rows)), static_cast<uint32_t>(rows)};
}

void fix_sizes(Pass& pass, const Sizes& sizes) {
  for (Argument& argument : pass.arguments) {
    if (const auto* size = std::get_if<GivenSize>(&argument.value)) {
      argument.value = value_of(*size, sizes);
    } else if (const auto* groups = std::get_if<GroupCount>(&argument.value)) {
      argument.value = groups->at(sizes);
    }
  }
  if (const auto* groups = std::get_if<GroupCount>(&pass.groups))
    pass.groups = grid_of(*groups, sizes);
}

DispatchSize dispatch_size_of(const Pass& pass, const Sizes& sizes) {
  return std::visit(
      Overloaded{[&](const GroupCount& groups) -> DispatchSize { return grid_of(groups, sizes); },
                 [](const auto& fixed) -> DispatchSize { return fixed; }},
      pass.groups);
}

}  // namespace gpubench
