// Pieces that the problems' checks share.
#pragma once

#include <cstdint>
#include <cstring>
#include <mutex>
#include <string>
#include <string_view>

#include "model/problem.hpp"

namespace gpubench {

// Gathers the bad elements of one output from several threads, and describes the first.
class Mismatches {
 public:
  // The part for one block, which describes only its own first bad element.
  class Block {
   public:
    explicit Block(Mismatches& all) : all_(all) {}
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;
    ~Block();

    template <class Describe>
    void add(uint64_t index, const Describe& describe) {
      if (count_++ > 0 && index > first_) return;
      first_ = index;
      description_ = describe();
    }

   private:
    Mismatches& all_;
    uint64_t count_ = 0;
    uint64_t first_ = 0;
    std::string description_;
  };

  [[nodiscard]] uint64_t first() const { return first_; }
  // `place` names the first bad element.
  [[nodiscard]] Fault fault_at(std::string_view place, uint64_t checked) const;
  // "target[512]: expected 7, found 8; 3 of 1,024 are wrong"
  [[nodiscard]] Fault fault(std::string_view port, uint64_t checked, uint64_t tile = 0) const;

 private:
  std::mutex mutex_;
  uint64_t count_ = 0;
  uint64_t first_ = 0;
  std::string description_;
};

template <class T>
bool is_poison(T value) {
  uint32_t word = 0;
  std::memcpy(&word, &value, sizeof word);
  return word == kPoison;
}

template <class T>
std::string mismatch_text(T expected, T found) {
  if (is_poison(found)) return fmt::format("expected {}, found nothing written", expected);
  return fmt::format("expected {}, found {}", expected, found);
}

// "; ...", if the input at `index` is next to the edge between two tiles, or else nothing.
std::string tile_hint(uint64_t index, uint64_t tile);

// Checks that the word at `index` of a port is `expected`.
Fault check_word(Outputs& outputs, BufferId port, std::string_view name, uint64_t index,
                 uint64_t expected);

// Checks that each of the first `count` words of a port is `expected(index)`.
template <class Expected>
Fault check_words(Outputs& outputs, BufferId port, std::string_view name, uint64_t count,
                  const Expected& expected) {
  Mismatches all;
  outputs.read(port, 0, count * kWordBytes, [&](uint64_t offset, std::span<const std::byte> block) {
    Mismatches::Block bad(all);
    uint64_t index = offset / kWordBytes;
    for (const uint32_t found : view_as<uint32_t>(block)) {
      const uint32_t wanted = expected(index);
      if (found != wanted) bad.add(index, [&] { return mismatch_text(wanted, found); });
      ++index;
    }
  });
  return all.fault(name, count);
}

// Checks that the slots [begin, end) of a port still hold the poison.
Fault check_unwritten(Outputs& outputs, BufferId port, std::string_view name, uint64_t slot_bytes,
                      uint64_t begin, uint64_t end, uint32_t poison = kPoison);

}  // namespace gpubench
