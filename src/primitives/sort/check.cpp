// Judges a sort without sorting, wherever the output allows that.
#include <atomic>
#include <map>
#include <thread>

#include <boost/sort/parallel_stable_sort/parallel_stable_sort.hpp>

#include "primitives/checks/mismatches.hpp"
#include "primitives/folds/fold.hpp"
#include "primitives/sort/input.hpp"
#include "support/host_memory.hpp"
#include "support/parallel.hpp"

namespace gpubench {
namespace {

constexpr uint64_t kKeysPerTask = uint64_t{1} << 16;

// Reads a port once, from several threads. Calls `visit_block(first, elements)` for each block, and
// `visit(index, previous, own, bad)` for each two neighbours.
template <class T, class VisitBlock, class Visit>
Fault check_neighbours(Outputs& outputs, BufferId port, std::string_view name, uint64_t size,
                       const VisitBlock& visit_block, const Visit& visit) {
  Mismatches all;
  std::mutex mutex;
  std::map<uint64_t, std::pair<T, T>> ends;  // of each block, by its first index
  outputs.read(port, 0, size * sizeof(T), [&](uint64_t offset, std::span<const std::byte> block) {
    const auto elements = view_as<T>(block);
    const uint64_t first = offset / sizeof(T);
    visit_block(first, elements);
    Mismatches::Block bad(all);
    for (uint64_t i = 1; i < elements.size(); ++i)
      visit(first + i, elements[i - 1], elements[i], bad);
    const std::scoped_lock lock(mutex);
    ends[first] = {elements.front(), elements.back()};
  });
  T previous = 0;
  for (const auto& [first, block] : ends) {
    Mismatches::Block bad(all);
    if (first > 0) visit(first, previous, block.first, bad);
    previous = block.second;
  }
  return all.fault(name, size, outputs.tile());
}

template <class Bits>
class SortData final : public DataSet {
 public:
  SortData(const SortProblem& problem, uint32_t variation)
      : input_(problem, variation), buffers_(problem.op.buffers) {}

  void fill(BufferId port, uint64_t offset, std::span<std::byte> block) const override {
    if (port == buffers_.source) {
      uint64_t index = offset / sizeof(Bits);
      for (Bits& key : view_as<Bits>(block)) key = input_.key(index++);
    } else if (input_.op().payload == Payload::kU32) {
      fill_payloads<uint32_t>(offset, block);
    } else {
      fill_payloads<uint64_t>(offset, block);
    }
  }

  [[nodiscard]] Fault check(Outputs& outputs) const override {
    if (input_.op().payload == Payload::kNone) return check_keys_alone(outputs);
    return input_.op().payload == Payload::kU32 ? check_pairs<uint32_t>(outputs)
                                                : check_pairs<uint64_t>(outputs);
  }

  [[nodiscard]] std::string_view trait() const override { return input_.trait(); }

 private:
  template <class Word>
  void fill_payloads(uint64_t offset, std::span<std::byte> block) const {
    uint64_t index = offset / sizeof(Word);
    for (Word& payload : view_as<Word>(block)) payload = input_.template payload<Word>(index++);
  }

  [[nodiscard]] std::string text_of(Bits key) const {
    if (is_poison(key)) return "nothing written";
    const auto bytes = std::bit_cast<std::array<std::byte, sizeof key>>(key);
    return fmt::format("{} ({:#x})", scalar_of(input_.op().fold.type).text(bytes.data()), key);
  }

  // Each payload names its input. If those inputs rise strictly by key and then by index, they are
  // the stable sort. Each must then have its own key beside it.
  template <class Word>
  [[nodiscard]] Fault check_pairs(Outputs& outputs) const {
    constexpr uint64_t kSlice = uint64_t{1} << 23;
    const uint64_t size = input_.size();
    Mismatches bad_payloads;
    Mismatches bad_keys;
    std::vector<Bits> keys(std::min(size, kSlice));
    std::vector<uint32_t> indices(keys.size() + 1);  // after the previous slice's last
    for (uint64_t begin = 0; begin < size; begin += kSlice) {
      const uint64_t end = std::min(begin + kSlice, size);
      indices.front() = indices.back();
      outputs.read(buffers_.target_payload, begin * sizeof(Word), end * sizeof(Word),
                   [&](uint64_t offset, std::span<const std::byte> block) {
                     Mismatches::Block bad(bad_payloads);
                     uint64_t slot = offset / sizeof(Word);
                     for (const Word payload : view_as<Word>(block)) {
                       const uint64_t index = input_.index_of(payload);
                       if (index >= size)
                         bad.add(slot, [&] {
                           return is_poison(payload)
                                      ? std::string("nothing written")
                                      : fmt::format("{} is no input's payload", payload);
                         });
                       indices[slot - begin + 1] = static_cast<uint32_t>(std::min(index, size - 1));
                       keys[slot - begin] = input_.key(indices[slot - begin + 1]);
                       ++slot;
                     }
                   });
      if (Fault fault = bad_payloads.fault("target_payload", 1)) return fault;
      outputs.read(buffers_.target, begin * sizeof(Bits), end * sizeof(Bits),
                   [&](uint64_t offset, std::span<const std::byte> block) {
                     Mismatches::Block bad(bad_keys);
                     uint64_t slot = offset / sizeof(Bits);
                     for (const Bits key : view_as<Bits>(block)) {
                       const uint64_t i = slot - begin;
                       const Bits previous = i > 0 ? keys[i - 1] : input_.key(indices[0]);
                       check_pair(slot++, key, {previous, indices[i]}, {keys[i], indices[i + 1]},
                                  bad);
                     }
                   });
    }
    return bad_keys.fault("target", size, outputs.tile());
  }

  struct Element {
    Bits key;
    uint32_t index;
  };

  void check_pair(uint64_t slot, Bits found, Element previous, Element own,
                  Mismatches::Block& bad) const {
    if (found != own.key) {
      bad.add(slot, [&] {
        return fmt::format("expected {}, whose payload is beside it; found {}", text_of(own.key),
                           text_of(found));
      });
      return;
    }
    const auto order = input_.sort_key(previous.key) <=> input_.sort_key(own.key);
    if (slot == 0 || order < 0 || (order == 0 && previous.index < own.index)) return;
    bad.add(slot, [&] {
      if (order > 0) return out_of_order(previous.key, own.key);
      if (previous.index == own.index) return fmt::format("input {} is doubled", own.index);
      return fmt::format("the sort is not stable: input {} follows input {}, whose key is equal",
                         own.index, previous.index);
    });
  }

  [[nodiscard]] std::string out_of_order(Bits previous, Bits own) const {
    return fmt::format("{} is out of order after {}", text_of(own), text_of(previous));
  }

  // The keys must rise, and have the same sum of hashes as the input. Only keys that are equal but
  // not alike have an order left to get wrong, and only those are sorted here.
  [[nodiscard]] Fault check_keys_alone(Outputs& outputs) const {
    std::atomic<Bits> lowest_tie = ~Bits{0};
    std::atomic<Bits> highest_tie = 0;
    std::atomic<uint64_t> difference = 0;
    Fault fault = check_neighbours<Bits>(
        outputs, buffers_.target, "target", input_.size(),
        [&](uint64_t first, std::span<const Bits> keys) {
          difference += hash_difference(first, keys);
        },
        [&](uint64_t index, Bits previous, Bits own, Mismatches::Block& bad) {
          const Bits key = input_.sort_key(own);
          if (input_.sort_key(previous) > key)
            bad.add(index, [&] { return out_of_order(previous, own); });
          if (previous == own || input_.sort_key(previous) != key) return;
          for (Bits seen = lowest_tie;
               key < seen && !lowest_tie.compare_exchange_weak(seen, key);) {
          }
          for (Bits seen = highest_tie;
               key > seen && !highest_tie.compare_exchange_weak(seen, key);) {
          }
        });
    if (fault) return fault;
    if (difference != 0) {
      constexpr uint64_t kQuicklySorted = uint64_t{1} << 25;
      if (input_.size() <= kQuicklySorted) return compare_with_sorted(outputs, 0, ~Bits{0});
      return "target: its keys are in order, but are not those of the input";
    }
    return lowest_tie <= highest_tie ? compare_with_sorted(outputs, lowest_tie, highest_tie)
                                     : std::nullopt;
  }

  // The sum of the hashes of these keys, less that of the inputs at the same indices.
  [[nodiscard]] uint64_t hash_difference(uint64_t index, std::span<const Bits> keys) const {
    constexpr Random kHash(0);
    uint64_t sum = 0;
    for (const Bits key : keys) sum += kHash.bits(key) - kHash.bits(input_.key(index++));
    return sum;
  }

  // The inputs whose sort keys lie from `low` to `high`, in order. `before` is the number of lower
  // ones.
  [[nodiscard]] std::vector<Bits> sorted_between(Bits low, Bits high,
                                                 std::atomic<uint64_t>& before) const {
    const auto for_each_between = [&](const auto& visit) {
      before = 0;
      parallel_ranges(input_.size(), kKeysPerTask, [&](uint64_t begin, uint64_t end) {
        uint64_t lower = 0;
        for (uint64_t index = begin; index < end; ++index) {
          const Bits key = input_.key(index);
          const Bits rank = input_.sort_key(key);
          lower += static_cast<uint64_t>(rank < low);
          if (rank >= low && rank <= high) visit(begin / kKeysPerTask, key);
        }
        before += lower;
      });
    };
    struct alignas(kLineBytes) Place {
      uint64_t next = 0;
    };
    std::vector<Place> places(divide_up(input_.size(), kKeysPerTask));
    for_each_between([&](uint64_t task, Bits) { ++places[task].next; });
    uint64_t count = 0;
    for (Place& place : places) count += std::exchange(place.next, count);
    require_host_memory(count * sizeof(Bits) * 3 / 2);
    std::vector<Bits> keys(count);
    for_each_between([&](uint64_t task, Bits key) { keys[places[task].next++] = key; });
    boost::sort::parallel_stable_sort(keys.begin(), keys.end(), [this](Bits a, Bits b) {
      return input_.sort_key(a) < input_.sort_key(b);
    });
    return keys;
  }

  [[nodiscard]] Fault compare_with_sorted(Outputs& outputs, Bits low, Bits high) const {
    std::atomic<uint64_t> before = 0;
    const std::vector<Bits> keys = sorted_between(low, high, before);
    const uint64_t first = before;
    Mismatches all;
    outputs.read(buffers_.target, first * sizeof(Bits), (first + keys.size()) * sizeof(Bits),
                 [&](uint64_t offset, std::span<const std::byte> block) {
                   Mismatches::Block bad(all);
                   uint64_t index = offset / sizeof(Bits);
                   for (const Bits found : view_as<Bits>(block)) {
                     const Bits expected = keys[index - first];
                     if (found != expected) {
                       bad.add(index, [&] {
                         const bool is_equal = input_.sort_key(found) == input_.sort_key(expected);
                         return fmt::format("{}expected {}, found {}",
                                            is_equal ? "the sort is not stable: " : "",
                                            text_of(expected), text_of(found));
                       });
                     }
                     ++index;
                   }
                 });
    return all.fault("target", input_.size(), outputs.tile());
  }

  SortInput<Bits> input_;
  Operands buffers_;
};

}  // namespace

std::unique_ptr<DataSet> SortProblem::data(uint32_t variation) const {
  if (op.fold.bytes() == kWordBytes) return std::make_unique<SortData<uint32_t>>(*this, variation);
  return std::make_unique<SortData<uint64_t>>(*this, variation);
}

}  // namespace gpubench
