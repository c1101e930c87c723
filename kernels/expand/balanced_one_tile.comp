// The balanced expansion of at most one tile of items, in one pass. Every group scans the tile and
// writes its own window of the pairs, which come out in order. A barrier completes the index.
#version 460
#include "common/kernel.glsl"
#include "expand/window.glsl"

void main() {
  if (is_spare_group()) return;
  const Tile tile = scan_tile(0);
  if (global_thread() == 0) Words(args.total).at[0] = tile.pairs;
  const uint begin = group_index() * JOB_PAIRS;
  const uint end = min(min(tile.pairs, args.capacity), begin + JOB_PAIRS);
  if (begin >= end) return;
  index_window(tile, begin, end - begin);
  barrier();
  write_window(tile, begin, end - begin);
}
