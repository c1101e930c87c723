#include "ops/tuning.hpp"

#include <algorithm>
#include <array>

#include "base/numeric.hpp"
#include "ops/device_classes.hpp"

namespace gpubench {
namespace {

struct Condition {
  double from_mean_length = 0;
  uint64_t from_element_bytes = 0;
  bool extra_registers = false;
};

constexpr Condition kWide{.from_element_bytes = 8};
constexpr Condition kWiderPair{.from_element_bytes = 16};
constexpr Condition kExtraRegisters{.extra_registers = true};

struct TuningRow {
  TunedKernel kernel;
  DeviceFamily device;
  uint64_t from_bytes;  // of input
  TileShape shape;      // for 32-bit elements
  Condition only{};
};

using enum TunedKernel;
using enum DeviceFamily;

// The last row that matches wins. The first block was measured on an H100 and an H200.
// clang-format off
constexpr auto kTuning = std::to_array<TuningRow>({
    {kScan,            kNvidia,          0, { 512,  8}},
    {kScan,            kNvidia,   2 * kMiB, { 512, 16}},
    {kScan,            kNvidia,   6 * kMiB, { 256, 36}},
    {kScan,            kNvidia, 256 * kMiB, { 256, 48}},
    {kReduce,          kNvidia,          0, { 512, 16}},
    {kReduce,          kNvidia, 256 * kMiB, {1024, 16}},
    {kAppend,          kNvidia,          0, { 256,  8}},
    {kAppend,          kNvidia,  32 * kMiB, { 512, 12}},
    {kOrderedAppend,   kNvidia,          0, { 512,  8}},
    {kOrderedAppend,   kNvidia,   2 * kMiB, { 512, 16}},
    {kOrderedAppend,   kNvidia,  32 * kMiB, { 512, 28}},
    {kRepeats,         kNvidia,          0, { 256,  8}},
    {kRepeats,         kNvidia,  16 * kMiB, { 512, 16}},
    {kOrderedRepeats,  kNvidia,          0, { 256,  8}},
    {kOrderedRepeats,  kNvidia,   4 * kMiB, { 512, 16}},
    {kPartsAppend,     kNvidia,          0, { 256,  4}},
    {kPartsAppend,     kNvidia, 256 * kKiB, { 256,  8}},
    {kPartsAppend,     kNvidia,   8 * kMiB, { 256, 16}},
    {kPartsAppend,     kNvidia,   8 * kMiB, { 256,  8}, {.from_mean_length = 16}},
    {kFewTilesExpand,  kNvidia,          0, { 256,  4}},
    {kExpand,          kNvidia,          0, { 256,  4}},
    {kPartsExpand,     kNvidia,          0, { 256,  8}},
    {kPartsExpand,     kNvidia,  16 * kMiB, { 256, 16}},
    {kPartsExpand,     kNvidia,  16 * kMiB, { 256,  8}, {.from_mean_length = 1}},
    {kOrderedParts,    kNvidia,          0, { 256,  8}},
    {kOrderedParts,    kNvidia,   3 * kMiB, { 256, 12}},
    {kOrderedParts,    kNvidia,  12 * kMiB, { 256, 16}},
    {kOrderedParts,    kNvidia,  32 * kMiB, { 256, 32}},
    {kOrderedParts,    kNvidia,  32 * kMiB, { 256, 16}, {.from_mean_length = 1}},
    {kSegmentedReduce, kNvidia,          0, { 256,  4}},
    {kSegmentedReduce, kNvidia,   1 * kMiB, { 256, 16}, {.from_mean_length = kStreamedMeanLength}},
    {kSegmentedReduce, kNvidia,  16 * kMiB, { 256, 28}},
    {kStreamedReduce,  kNvidia,          0, {  32, 16}},
    {kStreamedReduce,  kOther,           0, {  64, 12}},
    {kWalkedReduce,    kNvidia,          0, { 512, 24}},
    {kSharingReduce,   kNvidia,          0, { 256, 16}},

    // Timed at only a few sizes. The rows for other devices are estimates.
    {kSegmentedScan,   kNvidia,          0, { 256,  8}},
    {kSegmentedScan,   kNvidia,   4 * kMiB, { 256, 16}},
    {kSegmentedScan,   kNvidia,  32 * kMiB, { 128, 32}},
    {kSegmentedScan,   kNvidia,  16 * kMiB, { 128, 32}, kWide},
    {kSegmentedScan,   kNvidia,  64 * kMiB, { 256, 32}, {.from_mean_length = 64, .from_element_bytes = 8}},
    {kTally,           kNvidia,          0, {1024,  4}},
    {kTally,           kNvidia,   2 * kMiB, {1024,  8}},
    {kTally,           kNvidia,  16 * kMiB, {1024, 16}},
    {kLoneTally,       kNvidia,          0, {1024, 16}},
    {kCachedTally,     kNvidia,          0, { 256,  4}},
    {kCachedTally,     kNvidia,  16 * kMiB, {1024,  4}},
    {kCachedTally,     kNvidia,  64 * kMiB, {1024, 16}},
    // Two groups of 256 fit on a multiprocessor with up to 128 registers a thread. Groups of 512 are
    // no quicker, and the driver often gives them more than the 64 at which two would fit.
    {kKeySort,         kNvidia,          0, { 256,  8}},
    {kKeySort,         kNvidia, 1200 * kKiB, { 256, 12}},
    {kKeySort,         kNvidia, 3200 * kKiB, { 256, 32}},
    {kKeySort,         kNvidia,  32 * kMiB, { 256, 40}, kWide},
    {kKeySort,         kOther,           0, { 256, 16}},
    {kKeySort,         kSoftware,        0, {  64,  8}},
    {kPairSort,        kNvidia,          0, { 256, 16}},
    {kPairSort,        kNvidia, 2400 * kKiB, { 256, 24}},
    {kPairSort,        kNvidia, 6400 * kKiB, { 256, 64}},
    {kPairSort,        kNvidia, 6400 * kKiB, { 256, 48}, kWiderPair},
    {kPairSort,        kNvidia,  12 * kMiB, { 256, 64}},
    {kPairSort,        kNvidia,  48 * kMiB, { 256, 80}, kWiderPair},
    {kPairSort,        kNvidia, 6400 * kKiB, { 256, 48}, kExtraRegisters},
    {kPairSort,        kOther,           0, { 256, 24}},
    {kPairSort,        kSoftware,        0, {  64, 16}},
    {kReduceByKey,     kNvidia,          0, { 256,  8}},
    {kReduceByKey,     kNvidia,   2 * kMiB, { 256, 16}},
    {kReduceByKey,     kNvidia,   4 * kMiB, { 256, 24}},
    {kReduceByKey,     kNvidia,   8 * kMiB, { 256, 32}, kExtraRegisters},
    {kReduceByKey,     kNvidia,   8 * kMiB, { 256, 32}, kWide},
    {kReduceByKey,     kNvidia,   8 * kMiB, { 256, 48}, {.from_element_bytes = 8, .extra_registers = true}},
    {kReduceByKey,     kSoftware,        0, {  64,  8}},
    {kRunLength,       kNvidia,          0, { 256,  8}},
    {kRunLength,       kNvidia,   2 * kMiB, { 256, 16}},
    {kRunLength,       kNvidia,   4 * kMiB, { 256, 32}},
    {kRunLength,       kNvidia,  12 * kMiB, { 512, 32}},
    {kRunLength,       kNvidia,  12 * kMiB, { 256, 32}, kExtraRegisters},
    {kRunLength,       kSoftware,        0, {  64,  8}},

    // Not timed. Each is about the largest tile with which AMD's compiler, for GCN, RDNA 2 and RDNA 3,
    // spills nothing at 32 or 64 lanes, and at 64 fits half the subgroups that a SIMD can hold.
    {kScan,            kAmd,      4 * kMiB, { 256, 32}},
    {kReduce,          kAmd,      4 * kMiB, { 256, 32}},
    {kAppend,          kAmd,      4 * kMiB, { 256, 16}},
    {kOrderedAppend,   kAmd,      4 * kMiB, { 256, 16}},
    {kFewTilesExpand,  kAmd,             0, { 256,  8}},
    {kExpand,          kAmd,             0, { 256,  8}},
    {kSegmentedScan,   kAmd,      4 * kMiB, { 256, 24}},
    {kSegmentedReduce, kAmd,      4 * kMiB, { 256, 24}},
    {kStreamedReduce,  kAmd,             0, {  64, 12}},
    {kWalkedReduce,    kAmd,             0, { 256, 24}},
    {kReduceByKey,     kAmd,             0, { 256,  8}},
    {kRunLength,       kAmd,      4 * kMiB, { 256, 16}},
});
// clang-format on

// Within every device's limits and registers.
constexpr TileShape kGpuShape{256, 12};
// A software driver pays for each barrier by the thread, and compiles long kernels slowly.
constexpr TileShape kSoftwareShape{64, 16};

// A device that does not say is taken to be mid-sized.
uint32_t multiprocessors_of(const DeviceInfo& device) {
  return device.limits.multiprocessors.value_or(48);
}

}  // namespace

TileShape tuned_shape(TunedKernel kernel, const DeviceInfo& device, uint64_t size,
                      uint64_t element_bytes, ShapeHints hints) {
  TileShape shape = device.is_software() ? kSoftwareShape : kGpuShape;
  for (const TuningRow& row : kTuning) {
    if (row.kernel == kernel && row.device == family_of(device) &&
        size * element_bytes >= row.from_bytes && hints.mean_length >= row.only.from_mean_length &&
        element_bytes >= row.only.from_element_bytes &&
        (hints.extra_registers || !row.only.extra_registers)) {
      shape = row.shape;
    }
  }
  // Wider elements fill the same registers with fewer items.
  shape.items_per_thread =
      static_cast<uint32_t>(round_up(shape.items_per_thread * kWordBytes / element_bytes, 4));
  return shape;
}

TileShape plan_tile(Planner& planner, TileShape preferred, uint64_t shared_per_item,
                    uint64_t shared_per_subgroup, uint64_t shared_per_thread) {
  TileShape shape;
  shape.items_per_thread = planner.option(kItemsPerThread, preferred.items_per_thread);
  // A bit mask over the items counts as well.
  const uint64_t per_thread = shared_per_thread + shape.items_per_thread * shared_per_item +
                              divide_up(shape.items_per_thread, 8);
  shape.group_size = planner.group_size(preferred.group_size, per_thread, shared_per_subgroup);
  planner.define("ITEMS_PER_THREAD", shape.items_per_thread);

  if (planner.lanes() > 1 && planner.option(kShuffleScans, family_of(planner.device()) == kNvidia))
    planner.define("SHUFFLE_SCANS", 1);
  planner.tile_edges(shape.size());
  return shape;
}

uint64_t resident_streams(const DeviceInfo& device) {
  // Shared memory allows an NVIDIA multiprocessor 18 to 20.
  constexpr uint64_t kPerMultiprocessor = 18;
  return kPerMultiprocessor * multiprocessors_of(device);
}

uint64_t resident_groups(const DeviceInfo& device, uint32_t threads) {
  constexpr uint64_t kThreadsPerMultiprocessor = 2048;
  return kThreadsPerMultiprocessor / threads * multiprocessors_of(device);
}

bool starts_groups_in_order(const DeviceInfo& device) { return family_of(device) == kNvidia; }

}  // namespace gpubench
