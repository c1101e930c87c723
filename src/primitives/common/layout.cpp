#include "primitives/common/layout.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "support/text.hpp"

namespace gpubench {

Layout::Layout(std::vector<uint32_t> counts) : offsets_(std::move(counts)) {
  uint32_t total = 0;
  for (uint32_t& entry : offsets_) {
    largest_ = std::max<uint64_t>(largest_, entry);
    zeros_ += static_cast<uint64_t>(entry == 0);
    total += std::exchange(entry, total);
  }
  offsets_.push_back(total);
}

uint64_t Layout::item_at(uint64_t position) const {
  return std::ranges::upper_bound(offsets_, position) - offsets_.begin() - 1;
}

std::vector<uint32_t> Layout::rotated_counts(uint32_t variation) const {
  std::vector<uint32_t> counts;
  counts.reserve(items() + 1);  // the constructor adds one
  const uint64_t first = items() == 0 ? 0 : variation * (items() / 3 + 1) % items();
  for (uint64_t item = first; item < items(); ++item) counts.push_back(count(item));
  for (uint64_t item = 0; item < first; ++item) counts.push_back(count(item));
  return counts;
}

Layout Layout::shrunk(uint64_t factor) const {
  constexpr uint32_t kLong = 4096;
  std::vector<uint32_t> counts;
  for (uint64_t item = 0; item < items(); ++item) {
    if (count(item) > kLong) {
      counts.push_back(static_cast<uint32_t>(count(item) / factor));
    } else if (item < items() / factor) {
      counts.push_back(count(item));
    }
  }
  return Layout(std::move(counts));
}

std::string Layout::text() const {
  const auto divisor = static_cast<double>(std::max<uint64_t>(items(), 1));
  return fmt::format("{} item{}, total {}, mean {:.1f}, max {}, {:.0f}% zeros", count_text(items()),
                     items() == 1 ? "" : "s", count_text(total()),
                     static_cast<double>(total()) / divisor, count_text(largest_),
                     100 * static_cast<double>(zeros_) / divisor);
}

}  // namespace gpubench
