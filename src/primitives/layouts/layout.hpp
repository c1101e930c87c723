#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>

namespace gpubench {

// A count for each item, kept as offsets: item i has the positions [begin(i), end(i)).
class Layout {
 public:
  // Calls `count_of` for each item, from several threads. The counts must total less than 2^32.
  Layout(uint64_t items, const std::function<uint32_t(uint64_t item)>& count_of);
  explicit Layout(std::span<const uint32_t> counts);

  [[nodiscard]] uint64_t items() const { return items_; }
  [[nodiscard]] uint64_t total() const { return offsets_[items_]; }
  [[nodiscard]] uint64_t zeros() const { return zeros_; }
  [[nodiscard]] double mean() const { return per_item(total()); }
  [[nodiscard]] uint64_t largest() const { return items_ == 0 ? 0 : count(largest_item_); }
  [[nodiscard]] uint32_t begin(uint64_t item) const { return offsets_[item]; }
  [[nodiscard]] uint32_t end(uint64_t item) const { return offsets_[item + 1]; }
  [[nodiscard]] uint32_t count(uint64_t item) const { return end(item) - begin(item); }
  [[nodiscard]] std::span<const uint32_t> offsets() const { return {offsets_.get(), items_ + 1}; }

  // The item that holds `position`, which is below the total.
  [[nodiscard]] uint64_t item_at(uint64_t position) const;

  // The same counts, starting from another item for each variation. With `shortened`, one of the
  // largest is one less.
  [[nodiscard]] Layout rotated(uint32_t variation, bool shortened) const;

  [[nodiscard]] Layout without_zeros() const;

  // About 1/factor of the total and of each long item, since either can decide a kernel's time.
  [[nodiscard]] Layout shrunk(uint64_t factor) const;

  // "59,150 items, total 24,293,750, mean 411, max 770, 0% zeros"
  [[nodiscard]] std::string text() const;

  std::string origin;  // to end a description: ", from FILE (how it was read)", or nothing

 private:
  [[nodiscard]] double per_item(uint64_t amount) const;

  uint64_t items_;
  // Not a vector, so that its pages are first touched by the threads that fill them.
  std::unique_ptr<uint32_t[]> offsets_;  // NOLINT(modernize-avoid-c-arrays)
  uint64_t largest_item_ = 0;
  uint64_t zeros_ = 0;
};

}  // namespace gpubench
