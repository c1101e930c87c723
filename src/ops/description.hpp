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
inline constexpr uint64_t kPairBytes = 8;  // of an expansion's output

enum class Operation : uint8_t {
  kScan,
  kReduce,
  kAppend,
  kExpand,
  kSegmentedScan,
  kSegmentedReduce
};
inline constexpr std::array<std::string_view, 6> kOperationNames{
    "scan", "reduce", "append", "expand", "segmented-scan", "segmented-reduce"};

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
  uint64_t segments_offset = 0;  // in bytes
};

struct Description : Signature {
  // Only `usual` and the options choose kernels and their shapes, so that kernels which were
  // compiled ahead of time serve any `most`.
  Sizes most;
  Sizes usual;
  uint32_t keep_below = 0;  // an append keeps a value if its upper 31 bits are less
  Operands buffers;

  [[nodiscard]] bool is_segmented() const { return operation >= Operation::kSegmentedScan; }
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

}  // namespace gpubench
