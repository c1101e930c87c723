#include <algorithm>
#include <numeric>
#include <utility>

#include "primitives/append/adjacency.hpp"
#include "primitives/append/problem.hpp"
#include "primitives/append/values.hpp"
#include "primitives/checks/claim_mask.hpp"
#include "primitives/checks/mismatches.hpp"
#include "support/parallel.hpp"

namespace gpubench {
namespace {

constexpr uint64_t kInputsPerBlock = uint64_t{1} << 14;

// The first slot of each block of inputs, and the total at the end.
std::vector<uint64_t> block_starts(const AppendProblem& problem, AppendValues values,
                                   SlotRule rule) {
  std::vector<uint64_t> starts(divide_up(problem.input.size, kInputsPerBlock) + 1);
  parallel_ranges(problem.input.size, kInputsPerBlock, [&](uint64_t begin, uint64_t end) {
    uint64_t slots = 0;
    for (uint64_t index = begin; index < end; ++index) slots += rule.slots(values.at(index));
    starts[begin / kInputsPerBlock + 1] = slots;
  });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  return starts;
}

class AppendData final : public DataSet {
 public:
  AppendData(AppendProblem problem, uint32_t variation)
      : problem_(std::move(problem)),
        values_(problem_, variation),
        starts_(block_starts(problem_, values_, problem_.rule)),
        total_(starts_.back()) {}

  void fill(BufferId port, uint64_t offset, std::span<std::byte> block) const override {
    uint64_t index = offset / kWordBytes;
    for (uint32_t& word : view_as<uint32_t>(block)) {
      const uint32_t value = values_.at(index++);
      word = port == AppendProblem::kSource ? value : flag_of(value);
    }
  }

  [[nodiscard]] Fault check(Outputs& outputs) const override {
    const uint64_t written = std::min(total_, problem_.capacity);
    Fault fault = problem_.ordered || problem_.emits_indices || values_.are_distinct()
                      ? check_values(outputs, written)
                      : check_sorted(outputs, written);
    if (!fault) fault = check_word(outputs, AppendProblem::kTotal, "total", 0, total_);
    if (!fault && !problem_.ordered && problem_.rule.per_item > 1) {
      const auto slots_of = [&](uint32_t output) {
        return problem_.rule.slots(problem_.emits_indices ? values_.at(output) : output);
      };
      fault = check_adjacency(outputs, slots_of, written, written < total_);
    }
    if (!fault) {
      fault = check_unwritten(outputs, AppendProblem::kTarget, "target", kWordBytes, written,
                              problem_.capacity);
    }
    if (!fault && problem_.groups_of) fault = check_second_pass(outputs, *problem_.groups_of);
    return fault;
  }

  [[nodiscard]] std::string_view trait() const override { return values_.trait(); }

 private:
  // Any word but zero keeps its input. This one also claims the same slots as the value.
  [[nodiscard]] uint32_t flag_of(uint32_t value) const {
    if (problem_.rule.slots(value) == 0) return 0;
    return value != 0 ? value : problem_.rule.per_item;
  }

  [[nodiscard]] Fault check_values(Outputs& outputs, uint64_t written) const {
    ClaimMask masks(problem_.ordered ? 0 : problem_.input.size * problem_.rule.per_item);
    Mismatches all;
    outputs.read(AppendProblem::kTarget, 0, written * kWordBytes,
                 [&](uint64_t offset, std::span<const std::byte> block) {
                   Mismatches::Block bad(all);
                   if (problem_.ordered) {
                     compare_in_order(view_as<uint32_t>(block), offset / kWordBytes, bad);
                   } else {
                     claim_all(view_as<uint32_t>(block), offset / kWordBytes, masks, bad);
                   }
                 });
    return all.fault("target", written);
  }

  [[nodiscard]] Fault check_sorted(Outputs& outputs, uint64_t written) const {
    std::vector<uint32_t> found(written);
    outputs.read(AppendProblem::kTarget, 0, written * kWordBytes,
                 [&](uint64_t offset, std::span<const std::byte> block) {
                   std::ranges::copy(view_as<uint32_t>(block), &found[offset / kWordBytes]);
                 });
    std::vector<uint32_t> kept;
    kept.reserve(total_);
    for (uint64_t index = 0; index < problem_.input.size; ++index) {
      kept.insert(kept.end(), problem_.rule.slots(values_.at(index)), values_.at(index));
    }
    std::ranges::sort(found);
    std::ranges::sort(kept);
    std::vector<uint32_t> extra;
    std::ranges::set_difference(found, kept, std::back_inserter(extra));
    if (extra.empty()) return std::nullopt;
    return fmt::format("target: {} appears too often; {} of {} slots are wrong",
                       is_poison(extra[0]) ? "an unwritten slot" : std::to_string(extra[0]),
                       extra.size(), written);
  }

  // If every slot claims a bit of its own, as many slots as bits leave nothing missing.
  void claim_all(std::span<const uint32_t> found, uint64_t slot, ClaimMask& masks,
                 Mismatches::Block& bad) const {
    // Within a run of one value, the search for a free bit goes on where it stopped.
    uint32_t copy = 0;
    uint32_t previous = 0;
    for (const uint32_t value : found) {
      if (std::exchange(previous, value) != value) copy = 0;
      const uint64_t index = problem_.emits_indices ? value : values_.index_of(value);
      const uint32_t slots =
          index < problem_.input.size ? problem_.rule.slots(values_.at(index)) : 0;
      while (copy < slots && !masks.claim(index * problem_.rule.per_item + copy)) ++copy;
      if (copy == slots) {
        bad.add(slot, [&] {
          if (slots > 0) return fmt::format("input {} appears too often", index);
          if (value == kPoison) return std::string("nothing written");
          return fmt::format("found {}, which is no kept input", value);
        });
      }
      ++slot;
    }
  }

  void compare_in_order(std::span<const uint32_t> found, uint64_t first,
                        Mismatches::Block& bad) const {
    const uint64_t block = std::ranges::upper_bound(starts_, first) - starts_.begin() - 1;
    const uint64_t end = first + found.size();
    uint64_t slot = starts_[block];
    for (uint64_t index = block * kInputsPerBlock; slot < end; ++index) {
      const uint32_t input = values_.at(index);
      const uint32_t value = problem_.emits_indices ? static_cast<uint32_t>(index) : input;
      const uint64_t next = slot + problem_.rule.slots(input);
      for (uint64_t own = std::max(slot, first); own < std::min(next, end); ++own) {
        const uint32_t actual = found[own - first];
        if (actual != value) bad.add(own, [&] { return mismatch_text(value, actual); });
      }
      slot = next;
    }
  }

  [[nodiscard]] Fault check_second_pass(Outputs& outputs, uint64_t groups_of) const {
    const uint64_t groups = divide_up(total_, groups_of);
    Fault fault = check_word(outputs, AppendProblem::kDispatch, "dispatch x", 0, groups);
    if (!fault) fault = check_word(outputs, AppendProblem::kDispatch, "dispatch y", 1, 1);
    if (!fault) fault = check_word(outputs, AppendProblem::kDispatch, "dispatch z", 2, 1);
    if (fault) return fault;

    Mismatches all;
    outputs.read(AppendProblem::kVisits, 0, groups * kWordBytes,
                 [&](uint64_t offset, std::span<const std::byte> block) {
                   Mismatches::Block bad(all);
                   uint64_t group = offset / kWordBytes;
                   for (const uint32_t found : view_as<uint32_t>(block)) {
                     const auto own =
                         static_cast<uint32_t>(std::min(total_ - group * groups_of, groups_of));
                     if (found != own) bad.add(group, [&] { return mismatch_text(own, found); });
                     ++group;
                   }
                 });
    if (fault = all.fault("visits", groups); fault) return fault;
    return check_unwritten(outputs, AppendProblem::kVisits, "visits", kWordBytes, groups,
                           problem_.most_groups() + 1);
  }

  AppendProblem problem_;
  AppendValues values_;
  std::vector<uint64_t> starts_;
  uint64_t total_;
};

}  // namespace

uint64_t count_slots(const AppendProblem& problem, SlotRule rule) {
  return block_starts(problem, AppendValues(problem, 0), rule).back();
}

uint32_t AppendProblem::variations(Thoroughness /*thoroughness*/) const {
  return AppendValues::kVariations;
}

std::unique_ptr<DataSet> AppendProblem::data(uint32_t variation) const {
  return std::make_unique<AppendData>(*this, variation);
}

}  // namespace gpubench
