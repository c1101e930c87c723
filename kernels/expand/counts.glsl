// What the balanced expansion's kernels share. Each divides the items into tiles of TILE_ITEMS.

// The most that a thread takes. A small tile leaves some threads with none.
const uint OWN_ITEMS = (TILE_ITEMS + GROUP_SIZE - 1) / GROUP_SIZE;

// The threads' shares add up to a tile's pairs. It is for a group that stands in, and takes few registers.
uint own_share_of_pairs(uint tile) {
  uint total = 0;
  [[dont_unroll]] for (uint i = 0; i < OWN_ITEMS; ++i) {
    const uint place = i * GROUP_SIZE + gb_thread();
    if (place < TILE_ITEMS) total += count_of(tile * TILE_ITEMS + place);
  }
  return total;
}

// Some of one tile's pairs, no more than JOB_PAIRS.
struct Job {
  uint tile;
  uint first_slot;
  uint pairs;
  uint skipped;  // the tile's pairs that come before them
};
