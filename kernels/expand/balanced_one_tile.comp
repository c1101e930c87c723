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
  const uint share = min(share_of_pairs(pairs, args.group_count), JOB_PAIRS);
  for (uint begin = group_index() * share; begin < pairs;) {
    write_job(tile, Job(0, begin, min(pairs - begin, share), begin));
    begin += args.group_count * share;
    if (begin < pairs) barrier();  // before the next index overwrites this one
  }
}
