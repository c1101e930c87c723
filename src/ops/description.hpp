// All that a planner knows of a problem. It holds no data.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "ops/fold.hpp"
#include "plan/planner.hpp"

namespace gpubench {

inline constexpr uint64_t kMostElements = uint64_t{1} << 30;
inline constexpr uint64_t kMostSegments = uint64_t{1} << 28;
inline constexpr uint64_t kMostBins = uint64_t{1} << 24;
inline constexpr uint64_t kPairBytes = 8;  // of an expansion's output

enum class Operation : uint8_t {
  kScan,
  kReduce,
  kAppend,
  kExpand,
  kSegmentedScan,
  kSegmentedReduce,
  kSort,
  kHistogram,
  kReduceByKey,
  kRunLength,
};
inline constexpr std::array<std::string_view, 10> kOperationNames{
    "scan", "reduce",    "append",        "expand",    "segmented-scan", "segmented-reduce",
    "sort", "histogram", "reduce-by-key", "run-length"};

// What a sort moves along with each key. Its number is its size in words.
enum class Payload : uint8_t { kNone, kU32, kU64 };
inline constexpr std::array<std::string_view, 3> kPayloadNames{"none", "u32", "u64"};

// What is computed, and from where. A kernel serves one signature, at any size.
struct Signature {
  Operation operation = Operation::kScan;
  Fold fold;
  bool exclusive = false;
  bool backward = false;
  bool ordered = false;

  bool by_flags = false;  // an append tests a buffer of flags, and not the values
  bool emits_indices = false;
  bool varying = false;
  uint32_t per_item = 1;
  uint32_t groups_of = 0;  // outputs for each group of the dispatch that it writes; 0 writes none

  Payload payload = Payload::kNone;  // a sort's keys have the fold's type
  bool descending = false;
  uint32_t begin_bit = 0;
  uint32_t end_bit = 0;
  uint32_t bins = 0;

  bool count_on_device = false;
  bool any_alignment = false;  // arrays start at any element, and not at a multiple of 16 bytes
  bool in_place = false;

  bool operator==(const Signature&) const = default;
};

// Which of the plan's buffers is which. An operation uses only those that it needs.
struct Operands {
  BufferId source{0};
  BufferId target{1};
  BufferId total{2};
  BufferId offsets{2};
  BufferId flags{};
  BufferId dispatch{3};
  BufferId count{};  // these two with `count_on_device`
  BufferId segments{};
  BufferId payload{2};
  BufferId target_payload{3};
  BufferId keys{4};  // of a reduction by key; those of a run-length encoding are its source
  BufferId run_keys{3};
  BufferId run_starts{4};
  uint64_t segments_offset = 0;  // in bytes
};

struct Description : Signature {
  // Only `usual` and the options choose kernels and their shapes, so that kernels which were
  // compiled ahead of time serve any `most`.
  Sizes most;
  Sizes usual;
  uint32_t keep_below = 0;  // an append keeps a value if its upper 31 bits are less
  Operands buffers;

  [[nodiscard]] bool is_segmented() const {
    return operation == Operation::kSegmentedScan || operation == Operation::kSegmentedReduce;
  }
  [[nodiscard]] bool finds_runs() const {
    return operation == Operation::kReduceByKey || operation == Operation::kRunLength;
  }
  [[nodiscard]] uint64_t payload_bytes() const {
    return static_cast<uint64_t>(payload) * sizeof(uint32_t);
  }
  [[nodiscard]] uint64_t counted_bits() const {
    return UINT64_MAX >> (64 - end_bit) & UINT64_MAX << begin_bit;
  }
  [[nodiscard]] bool sorts_whole_keys() const { return end_bit - begin_bit == 8 * fold.bytes(); }
  [[nodiscard]] bool scans() const {
    return operation == Operation::kScan || operation == Operation::kSegmentedScan;
  }
  // Sets both sizes.
  void allow(const Sizes& sizes);
};

// Engines size their buffers generously, so a count on the device is taken to be so many times
// less than its maximum.
inline constexpr uint64_t kUsualHeadroom = 4;

// Defines the macros that say where the arrays and their sizes are. Returns the arguments `source`
// and `target`, and those of kernels/dispatch/sizes.glsl.
std::vector<Argument> plan_operands(const Description& op, Planner& planner);
// The same without `source` and `target`, for passes that each have their own.
std::vector<Argument> plan_sizes(const Description& op, Planner& planner);

}  // namespace gpubench
