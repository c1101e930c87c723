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

// The slots that lie before this one in its cache line.
uint lead_of(uint slot) { return (ELEMENTS_BEFORE(args.target, 8) + slot) % (LINE_BYTES / 8); }

// Writes whichever of two pairs lie among so many from `first_slot`. The first of them, at `position`,
// must have an aligned address, and may be before those.
void write_two_pairs(uint first_slot, uint position, uint pairs, uvec2 first, uvec2 second) {
  const uint slot = first_slot + position;
  const bool has_first = position < pairs;
  const bool has_second = position + 1 < pairs;
  if (has_first && has_second) {
    OutQuads(LINE_OF(args.target)).at[(ELEMENTS_BEFORE(args.target, 8) + slot) / 2] = uvec4(first, second);
  } else if (has_first || has_second) {
    write_pair(has_first ? slot : slot + 1, has_first ? first : second);
  }
}
