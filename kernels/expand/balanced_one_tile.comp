// The balanced expansion of at most one tile of items, in one pass. Every group scans the tile and
// writes its own share of the pairs, which come out in order. The calls hold the barriers.
#version 460
#include "dispatch/kernel.glsl"
#include "expand/window.glsl"

void main() {
  if (is_spare_group()) return;
  const Tile tile = scan_tile(0);
  if (global_thread() == 0) Words(args.total).at[0] = tile.pairs;
  const uint pairs = min(tile.pairs, args.capacity);
  const uint share = share_of_pairs(pairs, args.group_count);
  const uint begin = group_index() * share;
  if (begin < pairs) write_job(tile, Job(0, begin, min(pairs - begin, share), begin));
}
