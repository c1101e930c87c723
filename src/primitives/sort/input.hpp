// A sort's keys and payloads, by index, and the order of keys. Both are handled as their bits.
#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "primitives/sort/problem.hpp"

namespace gpubench {

template <class Bits>
class SortInput {
  static constexpr Bits kAll = ~Bits{0};
  static constexpr Bits kSign = ~(kAll >> 1);
  static constexpr uint64_t kOdd = 0x9E3779B97F4A7C15;
  static constexpr uint64_t kInverseOfOdd = 0xF1DE83E19937733D;

  // After the timed input.
  enum class Variation : uint8_t { kTimed, kEdges, kSomeBytes, kOneDiffers };

 public:
  SortInput(const SortProblem& problem, uint32_t variation)
      : op_(problem.op),
        values_(problem.input),
        given_(values_.given<std::byte>(variation)),
        variation_(static_cast<Variation>(variation)),
        is_ordered_(problem.keys == KeyDistribution::kSorted ||
                    problem.keys == KeyDistribution::kReversed),
        random_(Random(problem.seed).fork(variation)),
        drawn_(problem.keys, random_, size()),
        counted_(static_cast<Bits>(op_.counted_bits())),
        shared_(random_.fork(size())) {}

  [[nodiscard]] uint64_t size() const { return values_.size; }
  [[nodiscard]] const Description& op() const { return op_; }

  [[nodiscard]] Bits key(uint64_t index) const {
    if (given_ != nullptr) {
      Bits bits = 0;
      std::memcpy(&bits, given_ + index * sizeof bits, sizeof bits);
      return bits;
    }
    if (variation_ == Variation::kTimed)
      return is_ordered_ ? unordered(drawn_[index]) : drawn_[index];
    if (variation_ == Variation::kEdges) return edge_key(index);
    // Passes may be skipped where all keys agree: here in some bytes, or in all but for one key.
    const auto usual = static_cast<Bits>(shared_.bits(0));
    if (variation_ == Variation::kOneDiffers)
      return index == shared_.below(size(), 1) ? ~usual : usual;
    const auto varying = static_cast<Bits>((shared_.bits(2) & 0x0101010101010101) * 0xFF);
    return usual ^ (static_cast<Bits>(random_.bits(index)) & varying);
  }

  // It tells its index, but is not the index itself, which a kernel could make up.
  template <class Word>
  [[nodiscard]] Word payload(uint64_t index) const {
    return static_cast<Word>((index + shared_.bits(3)) * kOdd);
  }

  template <class Word>
  [[nodiscard]] uint64_t index_of(Word payload) const {
    return static_cast<Word>(payload * kInverseOfOdd - shared_.bits(3));
  }

  // What keys are compared by.
  [[nodiscard]] Bits sort_key(Bits key) const {
    if (op_.fold.is_float() && key > kSign) {
      key = ~key;
    } else if (op_.fold.is_float()) {
      key |= kSign;
    } else if (op_.fold.type == ElementType::kI32) {
      key ^= kSign;
    }
    return (op_.descending ? ~key : key) & counted_;
  }

  [[nodiscard]] std::string_view trait() const {
    constexpr std::array<std::string_view, 4> kTraits{"", "extreme keys, zeros and NaNs",
                                                      "keys that agree in some bytes",
                                                      "equal keys but for one"};
    return kTraits.at(static_cast<size_t>(variation_));
  }

 private:
  // The key whose place among all keys is `rank`.
  [[nodiscard]] Bits unordered(Bits rank) const {
    if (op_.fold.is_float()) return rank >= kSign ? rank ^ kSign : ~rank;
    return op_.fold.type == ElementType::kI32 ? rank ^ kSign : rank;
  }

  // A quarter of the keys are those that sorts confuse with their padding or with each other.
  // Another quarter differ from those in one bit.
  [[nodiscard]] Bits edge_key(uint64_t index) const {
    constexpr auto kInfinity =
        static_cast<Bits>(sizeof(Bits) == 4 ? 0x7F800000 : 0x7FF0000000000000);
    constexpr std::array<Bits, 8> kEdges{0, kSign,   kAll, kAll >> 1, kInfinity, kInfinity | kSign,
                                         1, kAll - 1};
    const uint64_t choice = random_.bits(~index);
    const Bits edge = kEdges.at(choice / 4 % kEdges.size());
    if (choice % 4 == 0) return edge;
    if (choice % 4 == 1) return edge ^ Bits { 1 } << (choice >> 8) % (8 * sizeof(Bits));
    return static_cast<Bits>(random_.bits(index));
  }

  Description op_;
  InputValues values_;
  const std::byte* given_;
  Variation variation_;
  bool is_ordered_;
  Random random_;
  DrawnKeys<Bits> drawn_;
  Bits counted_;
  Random shared_;  // for what all keys have in common
};

}  // namespace gpubench
