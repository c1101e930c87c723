// The default shapes of the tuned variants, apart from their algorithms.
#pragma once

#include <cstdint>

#include "base/numeric.hpp"
#include "plan/planner.hpp"

namespace gpubench {

inline const Key<uint32_t> kItemsPerThread{{
    .name = "items_per_thread",
    .help = "inputs that a thread holds at once",
    .domain = Whole{.least = 4, .most = 64, .multiple_of = 4},
    .samples = wholes(4, 12, 16, 32),
    .tunings = wholes(4, 8, 12, 16, 24, 32, 36, 48),
}};

inline const Key<bool> kShuffleScans{{
    .name = "shuffle_scans",
    .help = "whole subgroups scan by shuffles, not by their instructions (default on NVIDIA)",
    .domain = Flag{},
    .tunings = {false, true},
}};

enum class TunedKernel : uint8_t {
  kScan,
  kReduce,
  kAppend,
  kOrderedAppend,
  kRepeats,  // an append whose inputs claim several slots
  kOrderedRepeats,
  kPartsAppend,
  kFewTilesExpand,
  kExpand,
  kPartsExpand,
  kOrderedParts,  // of an expansion
  kSegmentedScan,
  kSegmentedReduce,
  kStreamedReduce,
  kWalkedReduce,
  kSharingReduce,
  kKeySort,
  kPairSort,
  kTally,      // a histogram, or the first pass of a radix sort
  kLoneTally,  // where one group reads the whole input
  kCachedTally,
  kReduceByKey,
  kRunLength,
};

// Below this mean length, and from so many bytes, segments are reduced by kStreamedReduce.
constexpr double kStreamedMeanLength = 12;
constexpr uint64_t kStreamedBytes = 2 * kMiB;
// From this one on, and from so many bytes, by kWalkedReduce.
constexpr double kWalkedMeanLength = 256;
constexpr uint64_t kWalkedBytes = 24 * kMiB;

struct TileShape {
  uint32_t group_size = 0;
  uint32_t items_per_thread = 0;

  [[nodiscard]] uint64_t size() const { return uint64_t{group_size} * items_per_thread; }
};

struct ShapeHints {
  double mean_length = 0;        // of the segments, or the most that the counts can have
  bool extra_registers = false;  // which looping over tiles takes, for one
};

// The default for so many elements, each of `element_bytes`.
TileShape tuned_shape(TunedKernel kernel, const DeviceInfo& device, uint64_t size,
                      uint64_t element_bytes, ShapeHints hints = {});

// Settles "group_size" and "items_per_thread" from `preferred`, defines their macros and notes the
// tile's edges. The kernel needs at most so much shared memory for each item, subgroup and thread.
TileShape plan_tile(Planner& planner, TileShape preferred, uint64_t shared_per_item,
                    uint64_t shared_per_subgroup, uint64_t shared_per_thread = 0);

// How many groups of kStreamedReduce's default shape the device runs at once.
uint64_t resident_streams(const DeviceInfo& device);

// No fewer than the groups of so many threads that the device runs at once.
uint64_t resident_groups(const DeviceInfo& device, uint32_t threads);

bool starts_groups_in_order(const DeviceInfo& device);

}  // namespace gpubench
