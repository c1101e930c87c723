// The first (COUNTS) or the last step of a radix sort's pass. The first writes each tile's counts into
// a table, digit by digit. Once that is scanned, the last reads from it where the tile's keys go.
// One barrier completes the first round and the offsets, and the calls hold the others.
#version 460
#include "dispatch/kernel.glsl"
#include "sort/scatter.glsl"

void main() {
  if (is_spare_group()) return;
  const uint tile = group_index();
  const uint entry = gb_thread() * args.group_count + tile;
  load_keys(args.source, tile);
#if COUNTS
  clear_counters();
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    atomicAdd(s_words[counter_of(digit_of(tile_keys[row], args.place))], 1);
  }
  const uint count = sum_counters();
  const uint padding = gb_thread() == digit_of(PADDING, args.place) ? TILE_SIZE - tile_size : 0;
  if (has_digit()) Words(args.table).at[entry] = count - padding;
#else
  load_payloads(ARRAYS(source, payload), tile);
  rank_in_subgroup(args.place);
  uint total;
  const uint start = gb_sum_group_exclusive(sum_counters(), total);
  if (has_digit()) s_offsets[gb_thread()] = InWords(args.table).at[entry] - start;
  rank_in_tile(start);
  stage_first_round();
  barrier();
  write_tile(ARRAYS(target, target_payload), args.place);
#endif
}
