#include "ops/per_segment.hpp"

#include <algorithm>
#include <bit>

#include "base/numeric.hpp"
#include "ops/merge_path.hpp"
#include "ops/tiles.hpp"

namespace gpubench {
namespace {

bool has_at_most(const Description& op, uint64_t segments, uint64_t elements) {
  return std::max(op.usual.segments, op.most.segments) <= segments &&
         std::max(op.usual.count, op.most.count) <= elements;
}

uint64_t mean_bytes(const Description& op) {
  return op.usual.count * op.fold.bytes() / std::max<uint64_t>(op.usual.segments, 1);
}

// A GPU runs a large group for each of so many segments at once.
constexpr uint64_t kFewSegmentGroups = 1024;

// So small that one group could soon read them all, however the lengths fall.
bool needs_no_sharing(const Description& op, const DeviceInfo& device) {
  return has_at_most(op, kFewSegmentGroups, device.is_software() ? 1 << 12 : 1 << 16);
}

// Small groups lose the least time on segments that are far shorter than the mean.
TileShape segment_group_shape(const Description& op, const DeviceInfo& device) {
  constexpr uint64_t kBytesPerThread = 256;
  constexpr uint64_t kFewestThreads = 64;
  TileShape shape =
      tuned_shape(TunedKernel::kSharingReduce, device, op.usual.count, op.fold.bytes());
  const uint64_t to_fill_device = std::bit_floor(kFewSegmentGroups * shape.group_size /
                                                 std::max<uint64_t>(op.usual.segments, 1));
  const uint64_t threads =
      std::max({kFewestThreads, to_fill_device, std::bit_ceil(mean_bytes(op) / kBytesPerThread)});
  shape.group_size = static_cast<uint32_t>(std::min<uint64_t>(threads, shape.group_size));
  return shape;
}

}  // namespace

// So few that a group for each runs at once, and so short on average that each needs a step or two.
bool suits_scan_per_segment(const Description& op) {
  return has_at_most(op, kFewSegmentGroups, 8192) && op.usual.count <= 64 * op.usual.segments;
}

// Segments must be few, or long enough to keep their groups busy. But groups are slow to share one,
// so they must not be so long that the device would be left idle.
bool suits_reduce_per_segment(const Description& op, const DeviceInfo& device) {
  const bool may_be_far_more =
      op.most.segments > std::max(kFewSegmentGroups, 16 * op.usual.segments);
  if (device.is_software() || may_be_far_more) return false;
  uint64_t least = op.usual.segments <= kFewSegmentGroups ? 256 : 3 * kKiB;
  if (needs_no_sharing(op, device)) least = 0;
  const uint64_t most = std::clamp(256 * op.usual.segments, 32 * kKiB, 128 * kKiB);
  return mean_bytes(op) >= least && mean_bytes(op) <= most;
}

void dispatch_per_segment(Planner& planner, uint64_t longest, std::vector<Argument> arguments) {
  constexpr uint64_t kLoopsPerStep = 16;
  planner.require_loop(divide_up(longest, planner.threads()) * kLoopsPerStep);
  planner.dispatch({.label = "segments",
                    .source = "segmented/group_per_segment.comp",
                    .groups = GroupCount{.per_segment = 1},
                    .arguments = std::move(arguments)});
}

void plan_reduce_per_segment(const Description& op, Planner& planner,
                             std::vector<Argument> arguments) {
  constexpr uint64_t kMostBlocks = 8;
  const TileShape block =
      plan_tile(planner, segment_group_shape(op, planner.device()), 0, op.fold.bytes());
  constexpr uint64_t kMostSoftwareThreads = 1 << 18;
  if (planner.device().is_software() && op.usual.segments * block.group_size > kMostSoftwareThreads)
    throw Unsupported(
        "a software driver could take minutes over a group for each of so many segments");
  if (needs_no_sharing(op, planner.device())) {
    dispatch_per_segment(planner, op.most.count, std::move(arguments));
    return;
  }
  // Sharing a segment costs several microseconds, so tiles leave room for lengths to vary.
  const uint64_t preferred_tile =
      std::max(2 * mean_bytes(op) / op.fold.bytes(), op.usual.count / kFewSegmentGroups);
  const uint64_t blocks =
      planner.option(kBlocksPerTile, static_cast<uint32_t>(std::clamp<uint64_t>(
                                         divide_up(preferred_tile, block.size()), 1, kMostBlocks)));
  const uint64_t tile = blocks * block.size();
  planner.edge(2 * tile);
  const uint64_t most_tiles = divide_up(op.most.count, tile);
  constexpr uint64_t kSearchSteps = 64;
  const uint64_t steps = kSearchSteps + 8 * blocks + most_tiles / block.group_size;
  arguments.push_back({"tile_size", tile});
  arguments.push_back({"records", planner.state("records", (most_tiles + 1) * kQuadBytes)});
  const GroupCount groups{.per_input = 1, .per_segment = tile, .per_group = tile, .overlap = true};
  planner.dispatch({.label = "segments",
                    .source = "segmented/sharing_reduce.comp",
                    .groups = within_looping_groups(op, planner, groups, steps),
                    .arguments = std::move(arguments)});
}

}  // namespace gpubench
