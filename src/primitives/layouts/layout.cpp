#include "primitives/layouts/layout.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "base/numeric.hpp"
#include "support/host_memory.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace gpubench {

Layout::Layout(uint64_t items, const std::function<uint32_t(uint64_t)>& count_of) : items_(items) {
  require_host_memory((items + 1) * kWordBytes);
  offsets_ = std::make_unique_for_overwrite<uint32_t[]>(items + 1);  // NOLINT(*-c-arrays)

  constexpr uint64_t kBlockItems = uint64_t{1} << 16;
  struct Block {
    uint32_t total = 0;
    uint32_t zeros = 0;
    uint32_t largest = 0;
    uint64_t largest_item = 0;
  };
  std::vector<Block> blocks(divide_up(items, kBlockItems));
  parallel_ranges(items, kBlockItems, [&](uint64_t begin, uint64_t end) {
    Block block;
    for (uint64_t item = begin; item < end; ++item) {
      const uint32_t count = count_of(item);
      offsets_[item] = std::exchange(block.total, block.total + count);
      block.zeros += static_cast<uint32_t>(count == 0);
      if (count > block.largest) block = {block.total, block.zeros, count, item};
    }
    blocks[begin / kBlockItems] = block;
  });

  uint32_t total = 0;
  for (Block& block : blocks) {
    total += std::exchange(block.total, total);
    zeros_ += block.zeros;
  }
  if (items > 0) largest_item_ = std::ranges::max(blocks, {}, &Block::largest).largest_item;
  offsets_[items] = total;
  parallel_ranges(items, kBlockItems, [&](uint64_t begin, uint64_t end) {
    const uint32_t before = blocks[begin / kBlockItems].total;
    for (uint64_t item = begin; item < end; ++item) offsets_[item] += before;
  });
}

Layout::Layout(std::span<const uint32_t> counts)
    : Layout(counts.size(), [counts](uint64_t item) { return counts[item]; }) {}

uint64_t Layout::item_at(uint64_t position) const {
  const auto all = offsets();
  return std::ranges::upper_bound(all, position) - all.begin() - 1;
}

Layout Layout::rotated(uint32_t variation, bool shortened) const {
  const uint64_t first = items_ == 0 ? 0 : variation * (items_ / 3 + 1) % items_;
  const uint32_t cut = shortened && largest() > 0 ? 1 : 0;
  return {items_, [&](uint64_t item) {
            const uint64_t source = item + first < items_ ? item + first : item + first - items_;
            return count(source) - (source == largest_item_ ? cut : 0);
          }};
}

Layout Layout::without_zeros() const {
  require_host_memory((items_ - zeros_) * kWordBytes);
  std::vector<uint32_t> counts;
  counts.reserve(items_ - zeros_);
  for (uint64_t item = 0; item < items_; ++item) {
    if (count(item) > 0) counts.push_back(count(item));
  }
  Layout layout(counts);
  layout.origin = origin;
  return layout;
}

Layout Layout::shrunk(uint64_t factor) const {
  constexpr uint32_t kLong = 4096;
  const uint64_t kept = items_ / factor;
  std::vector<uint32_t> counts;
  for (uint64_t item = 0; item < (largest() > kLong ? items_ : kept); ++item) {
    if (count(item) > kLong) {
      counts.push_back(static_cast<uint32_t>(count(item) / factor));
    } else if (item < kept) {
      counts.push_back(count(item));
    }
  }
  return Layout(counts);
}

double Layout::per_item(uint64_t amount) const {
  return static_cast<double>(amount) / static_cast<double>(std::max<uint64_t>(items_, 1));
}

std::string Layout::text() const {
  return fmt::format("{} item{}, total {}, mean {:.1f}, max {}, {:.0f}% zeros", count_text(items()),
                     items() == 1 ? "" : "s", count_text(total()), mean(), count_text(largest()),
                     per_item(100 * zeros_));
}

}  // namespace gpubench
