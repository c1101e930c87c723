// First pass of the balanced expansion, for many small counts. A tile stays in registers, so it can be
// far larger than shared memory would allow. A subgroup writes up to OWN_PAIRS pairs itself, or else
// posts its part as a tile of the second pass. The calls hold the barriers.
#version 460
#include "dispatch/kernel.glsl"
#include "expand/pairs.glsl"
#include "expand/counts.glsl"
#define LANE_OUTPUTS 2
#include "expand/parts.glsl"
#include "expand/placement.glsl"

// This lane's two pairs in a step of the window.
uvec4 pairs_in(uint part, uint window, uint step) {
  const uint marks[2] = marks_in(step);
  const uint position = window + place_in_window(step);
  return uvec4(item_of(part, marks[0]), position - start_of(marks[0]),
               item_of(part, marks[1]), position + 1 - start_of(marks[1]));
}

// Positions count from the cache line that holds the first slot.
void write_part(uint part, uint first_slot, uint pairs) {
  const uint lead = lead_of(first_slot);
  [[dont_unroll]] for (uint window = 0; window < lead + pairs; window += WINDOW_OUTPUTS) {
    mark_window(window, lead);
    const uint first = window + place_in_window(0) - lead;
    if (window + WINDOW_OUTPUTS <= lead + pairs) {
      // With no branches between them, the steps overlap.
      uvec4 twos[WINDOW_STEPS];
      [[unroll]] for (uint step = 0; step < WINDOW_STEPS; ++step) twos[step] = pairs_in(part, window, step);
      write_two_pairs(first_slot, first, pairs, twos[0].xy, twos[0].zw);
      OutQuads target = OutQuads(address_of(args.target, int(first_slot + first), 8));
      [[unroll]] for (uint step = 1; step < WINDOW_STEPS; ++step) {
        if (STEP_OUTPUTS >= LINE_BYTES / 8) {
          target.at[step * GB_LANES] = twos[step];
        } else {
          write_two_pairs(first_slot, first + step * STEP_OUTPUTS, pairs, twos[step].xy, twos[step].zw);
        }
      }
    } else {
      [[dont_unroll]] for (uint step = 0; window + step * STEP_OUTPUTS < lead + pairs; ++step) {
        const uvec4 two = pairs_in(part, window, step);
        write_two_pairs(first_slot, first + step * STEP_OUTPUTS, pairs, two.xy, two.zw);
      }
    }
  }
}

void post_part(uint part, uint first_slot, uint end_slot) {
  uint own_job = 0;
  if (gb_lane() == 0) own_job = reserve_jobs(first_slot, end_slot);
  own_job = gb_read_lane(own_job, 0);
  post_jobs(part, first_slot, end_slot, own_job, own_job + 1, gb_lane(), GB_LANES);
}

void run_tile(uint tile) {
  const uint part = tile * (GROUP_SIZE / GB_LANES) + gb_subgroup();
  prepare_place(tile);
  const uvec4 counts[ROWS] = load_part(args.source, part, 0);
#if LOOKS_BACK
  await_ticket();
#endif
  uint own = 0;
  [[unroll]] for (uint row = 0; row < ROWS; ++row) own += keep_counts(row, counts[row]);
  const uint pairs = pairs_whole_reduce(own);
  uint tile_pairs;
  const uint within_tile = pairs_across_subgroups(pairs, tile_pairs);
  claim_place(tile, tile_pairs);
  scan_part();
  const uint first_slot = place_tile(tile, tile_pairs) + within_tile;

  const uint begin = min(first_slot, args.capacity);
  const uint end = min(first_slot + pairs, args.capacity);
  if (begin == end) return;
  // A subgroup with far more than the others would keep its group from making way for the next.
  const uint mean = tile_pairs / (GROUP_SIZE / GB_LANES);
  if (pairs <= min(FEW_PAIRS + mean + mean / 2, OWN_PAIRS)) {
    write_part(part, begin, end - begin);
  } else {
    post_part(part, begin, end);
  }
}

void main() { run_tiles(); }
