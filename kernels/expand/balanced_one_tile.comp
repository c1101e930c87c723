// The balanced expansion of at most one tile of items, in one pass. Every group scans the tile and
// writes its own window of the pairs, which come out in order. A barrier completes the index.
#version 460
#include "dispatch/kernel.glsl"
#include "expand/window.glsl"

void main() {
  if (is_spare_group()) return;
  const Tile tile = scan_tile(0);
  if (global_thread() == 0) Words(args.total).at[0] = tile.pairs;
  const uint pairs = min(tile.pairs, args.capacity);
  // There are groups enough for the capacity. Sharing out the pairs leaves few of them idle.
  const uint per_turn = 2 * GROUP_SIZE;
  const uint share = min(divide_up(divide_up(pairs, args.group_count), per_turn) * per_turn, JOB_PAIRS);
  const uint begin = group_index() * share;
  const uint end = min(pairs, begin + share);
  if (begin >= end) return;
  index_window(tile, begin, end - begin);
  barrier();
  write_window(tile, begin, end - begin);
}
