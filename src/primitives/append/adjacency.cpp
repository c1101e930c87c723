#include "primitives/append/adjacency.hpp"

#include <map>
#include <mutex>

#include "base/numeric.hpp"
#include "primitives/checks/mismatches.hpp"

namespace gpubench {
namespace {

// Adjacent slots that hold one value.
struct Repeats {
  uint64_t first = 0;
  uint64_t count = 0;
  uint32_t value = 0;
};

// Equal inputs may lie side by side, so any multiple of one input's slots is right.
void judge_repeats(Repeats repeats, const SlotsOf& slots_of, Mismatches::Block& bad) {
  const uint32_t slots = slots_of(repeats.value);
  if (repeats.count % slots == 0) return;
  bad.add(repeats.first, [&] {
    return fmt::format("the {} slots of the input {} must be adjacent, and {} of them {} here",
                       slots, repeats.value, repeats.count % slots,
                       repeats.count % slots == 1 ? "is" : "are");
  });
}

}  // namespace

Fault check_adjacency(Outputs& outputs, const SlotsOf& slots_of, uint64_t written, bool is_cut) {
  Mismatches all;
  std::mutex mutex;
  std::map<uint64_t, Repeats> at_edges;  // of blocks, where they may go on in the next
  const auto check_block = [&](uint64_t offset, std::span<const std::byte> block) {
    const auto values = view_as<uint32_t>(block);
    Mismatches::Block bad(all);
    for (size_t begin = 0, end = 0; begin < values.size(); begin = end) {
      while (end < values.size() && values[end] == values[begin]) ++end;
      const Repeats repeats{offset / kWordBytes + begin, end - begin, values[begin]};
      if (begin > 0 && end < values.size()) {
        judge_repeats(repeats, slots_of, bad);
      } else {
        const std::scoped_lock lock(mutex);
        at_edges[repeats.first] = repeats;
      }
    }
  };
  outputs.read(AppendProblem::kTarget, 0, written * kWordBytes, check_block);

  std::vector<Repeats> joined;
  for (const auto& [first, repeats] : at_edges) {
    if (!joined.empty() && joined.back().value == repeats.value &&
        joined.back().first + joined.back().count == first) {
      joined.back().count += repeats.count;
    } else {
      joined.push_back(repeats);
    }
  }
  if (is_cut && !joined.empty()) joined.pop_back();
  for (const Repeats repeats : joined) {
    Mismatches::Block bad(all);
    judge_repeats(repeats, slots_of, bad);
  }
  return all.fault("target", 1);
}

}  // namespace gpubench
