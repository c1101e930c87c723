// The first (COUNTS) or the last step of a radix sort's pass. The first writes each tile's counts into
// a table, digit by digit. Once that is scanned, the last reads from it where the tile's keys go.
// Two barriers complete the first ranks and the offsets, and the calls hold the others.
#version 460
#include "dispatch/kernel.glsl"
#include "sort/rank.glsl"

void main() {
  if (is_spare_group()) return;
  const uint tile = group_index();
  const uint entry = gb_thread() * args.group_count + tile;
  load_keys(args.source, tile);
  const uint count = count_digits(args.place);
#if COUNTS
  const uint padding = gb_thread() == digit_of(PADDING, args.place) ? TILE_SIZE - tile_size : 0;
  if (has_digit()) Words(args.table).at[entry] = count - padding;
#else
  uint total;
  const uint start = gb_sum_group_exclusive(count, total);
  start_ranks(start);
  if (has_digit()) s_offsets[gb_thread()] = InWords(args.table).at[entry] - start;
  barrier();
  rank_keys(args.place, true);
  stage_keys(ARRAYS(source, payload), tile);
  barrier();
  write_tile(ARRAYS(target, target_payload), args.place);
#endif
}
