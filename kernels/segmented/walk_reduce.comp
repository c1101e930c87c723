// Folds every segment, where they are long. Each subgroup walks its own strip of the merge path, with
// a running total in each lane, and folds the lanes only where a segment ends. Subgroups meet once, to
// complete their first segments, and look-back brings in what lies in earlier tiles.
// Assumes a commutative operator. The calls hold the barriers.
#version 460
#include "dispatch/kernel.glsl"
#include "dispatch/tiles.glsl"
#include "fold/chunks.glsl"
#include "segmented/extent.glsl"
#include "segmented/first_total.glsl"
#include "segmented/tails.glsl"

const uint ROW_SIZE = GB_LANES * CHUNK_SIZE;

uint element;  // the first that the subgroup has yet to fold
VALUE running;

// Folds the elements up to `stop`. The first `ended` lanes each give the end of a segment, and get back
// its total.
VALUE walk(uint own_end, uint ended, uint stop) {
  VALUE own_total = fold_identity();
  if (input_size == 0) return own_total;  // not even one chunk may be read
  uint folded = 0;
  uint end = ended > 0 ? gb_read_lane(own_end, 0) : ~0u;
  const uint last_chunk = (max(stop, 1) - 1) / CHUNK_SIZE;
  while (element < stop || folded < ended) {
    const uint origin = element - element % min(ALIGNMENT, ROW_SIZE);
    const uint first_chunk = origin / CHUNK_SIZE + gb_lane();
    Chunk rows[ROWS];
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      rows[row] = source_chunk(min(first_chunk + row * GB_LANES, last_chunk));
    }
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      const uint row_end = clamp(origin + (row + 1) * ROW_SIZE, element, stop);
      // SwiftShader loses what a lane read in its last turn of a loop, if others take more turns.
      const Chunk values = rows[row];
      for (;;) {
        const uint reach = min(end, row_end);
        running = fold_combine(running, fold_chunk(clip(values, first_chunk + row * GB_LANES, element, reach)));
        element = reach;
        if (end > row_end) break;
        const VALUE total = fold_whole_reduce(running);
        running = fold_identity();
        own_total = mix(own_total, total, gb_lane() == folded++);
        end = mix(~0u, gb_read_lane(own_end, folded % GB_LANES), folded < ended);
      }
    }
  }
  return own_total;
}

void run_tile(uint index) {
  fold_prefetch_slot(index);
  const uint strip_steps = TILE_STEPS / (GROUP_SIZE / GB_LANES);
  const uint begin_steps = min(index * TILE_STEPS + gb_subgroup() * strip_steps, path_steps());
  const uint end_steps = min(begin_steps + strip_steps, path_steps());
  const uint first_segment = search_cut(begin_steps, GB_LANES);
  element = source_begin() + elements_within(begin_steps, first_segment);
  running = fold_identity();

  // Each turn takes a segment a lane, of which some may end after the strip.
  VALUE first_total = fold_identity();  // in lane 0
  uint segment = first_segment;
  for (uint ended = GB_LANES; ended == GB_LANES; segment += ended) {
    const uint own = segment + gb_lane();
    const uint own_end = start_of(min(own + 1, segment_count));
    const bool ends = own < segment_count && own_end - source_begin() + (own + 1) * END_STEPS <= end_steps;
    ended = gb_ballot_count(gb_ballot(ends));
    const uint stop = min(gb_read_lane(own_end, min(ended, GB_LANES - 1)),
                          source_begin() + end_steps - (segment + ended) * END_STEPS);
    const VALUE total = walk(own_end, ended, stop);
    if (own == first_segment) {
      first_total = total;
    } else if (ends) {
      Values(args.target).at[own] = total;
    }
  }

  await_ticket();
  const Tail strip = Tail(fold_whole_reduce(running), segment > first_segment);
  Tail whole;
  const Tail before = tails_across_subgroups(strip, whole);
  const GbTile tile = GbTile(index, run_number(), whole.restarts);
  fold_publish(tile, whole.total);
  if (!needs_carry(tile)) return;
  const VALUE carry = carry_past(fold_look_back(tile, whole.total), before);
  if (strip.restarts && gb_lane() == 0) {
    Values(args.target).at[first_segment] = fold_combine(carry, first_total);
  }
}

void main() { run_tiles(); }
