#include <algorithm>

#include <fmt/ranges.h>

#include "primitives/checks/claim_mask.hpp"
#include "primitives/checks/mismatches.hpp"
#include "primitives/expand/problem.hpp"

namespace gpubench {
namespace {

struct Pair {
  uint32_t item;
  uint32_t index;
};

// Each item has a mask with a bit for each of its pairs; the masks lie end to end.
class ExpandData final : public DataSet {
 public:
  ExpandData(std::shared_ptr<const Layout> layout, uint64_t capacity, bool ordered)
      : layout_(std::move(layout)), capacity_(capacity), ordered_(ordered) {}

  void fill(BufferId /*port*/, uint64_t offset, std::span<std::byte> block) const override {
    uint64_t item = offset / kWordBytes;
    for (uint32_t& count : view_as<uint32_t>(block)) count = layout_->count(item++);
  }

  [[nodiscard]] Fault check(Outputs& outputs) const override {
    const uint64_t written = std::min(layout_->total(), capacity_);
    Fault fault = check_pairs(outputs, written);
    if (!fault) fault = check_word(outputs, ExpandProblem::kTotal, "total", 0, layout_->total());
    if (fault) return fault;
    return check_unwritten(outputs, ExpandProblem::kPairs, "pairs", sizeof(Pair), written,
                           capacity_);
  }

 private:
  // If every slot claims a bit of its own, as many slots as bits leave every mask full.
  [[nodiscard]] Fault check_pairs(Outputs& outputs, uint64_t written) const {
    ClaimMask masks(layout_->total());
    Mismatches all;
    outputs.read(ExpandProblem::kPairs, 0, written * sizeof(Pair),
                 [&](uint64_t offset, std::span<const std::byte> block) {
                   Mismatches::Block bad(all);
                   uint64_t slot = offset / sizeof(Pair);
                   for (const Pair pair : view_as<Pair>(block))
                     check_pair(pair, slot++, masks, bad);
                 });
    Fault fault = all.fault("pairs", written);
    if (fault && written == layout_->total())
      *fault += first_incomplete_item(masks, outputs.tile());
    return fault;
  }

  void check_pair(Pair pair, uint64_t slot, ClaimMask& masks, Mismatches::Block& bad) const {
    const auto reject = [&](std::string_view why) {
      bad.add(slot, [&] {
        if (pair.item == kPoison && pair.index == kPoison) return std::string("nothing written");
        if (pair.index == kPoison) return fmt::format("item {} has no index written", pair.item);
        return fmt::format("index {} of item {} {}", pair.index, pair.item, why);
      });
    };
    if (pair.item >= layout_->items() || pair.index >= layout_->count(pair.item)) {
      reject("is out of range");
      return;
    }
    const uint64_t rank = layout_->begin(pair.item) + pair.index;
    if (!masks.claim(rank)) {
      reject("is doubled");
    } else if (ordered_ && rank != slot) {
      reject("is out of order");
    }
  }

  [[nodiscard]] std::string first_incomplete_item(const ClaimMask& masks, uint64_t tile) const {
    constexpr size_t kListed = 5;
    uint64_t rank = 0;
    while (rank < layout_->total() && masks.is_claimed(rank)) ++rank;
    if (rank == layout_->total()) return "";
    const uint64_t item = layout_->item_at(rank);
    std::vector<uint64_t> listed;
    uint64_t missing = 0;
    for (; rank < layout_->end(item); ++rank) {
      if (masks.is_claimed(rank)) continue;
      if (missing++ < kListed) listed.push_back(rank - layout_->begin(item));
    }
    return fmt::format("; item {} is missing {} {}{}", item, missing == 1 ? "index" : "indices",
                       fmt::join(listed, ", "),
                       missing > kListed ? fmt::format(" and {} more", missing - kListed) : "") +
           tile_hint(item, tile);
  }

  std::shared_ptr<const Layout> layout_;
  uint64_t capacity_;
  bool ordered_;
};

}  // namespace

std::unique_ptr<DataSet> make_expand_data(std::shared_ptr<const Layout> layout, uint64_t capacity,
                                          bool ordered) {
  return std::make_unique<ExpandData>(std::move(layout), capacity, ordered);
}

}  // namespace gpubench
