#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace gpubench {

// A count for each item, kept as offsets: item i has the positions [begin(i), end(i)).
class Layout {
 public:
  // The counts must total less than 2^32.
  explicit Layout(std::vector<uint32_t> counts);

  [[nodiscard]] uint64_t items() const { return offsets_.size() - 1; }
  [[nodiscard]] uint64_t total() const { return offsets_.back(); }
  [[nodiscard]] uint64_t largest() const { return largest_; }
  [[nodiscard]] uint32_t begin(uint64_t item) const { return offsets_[item]; }
  [[nodiscard]] uint32_t end(uint64_t item) const { return offsets_[item + 1]; }
  [[nodiscard]] uint32_t count(uint64_t item) const { return end(item) - begin(item); }
  [[nodiscard]] std::span<const uint32_t> offsets() const { return offsets_; }

  // The item that holds `position`, which is below the total.
  [[nodiscard]] uint64_t item_at(uint64_t position) const;

  // The counts, starting from another item for each variation.
  [[nodiscard]] std::vector<uint32_t> rotated_counts(uint32_t variation) const;

  // About 1/factor of the total and of each long item, since either can decide a kernel's time.
  [[nodiscard]] Layout shrunk(uint64_t factor) const;

  // "59,150 items, total 24,293,750, mean 411, max 770, 0% zeros"
  [[nodiscard]] std::string text() const;

 private:
  std::vector<uint32_t> offsets_;
  uint64_t largest_ = 0;
  uint64_t zeros_ = 0;
};

}  // namespace gpubench
