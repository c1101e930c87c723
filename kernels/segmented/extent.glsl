// Which segments and elements belong to a tile of the merge path, and what it passes to later tiles.
// Elements are named by their positions, as in fold/chunks.glsl.
#include "segmented/merge_path.glsl"

const uint ROWS = ITEMS_PER_THREAD / CHUNK_SIZE;
const uint BLOCK_SIZE = GROUP_SIZE * ITEMS_PER_THREAD;  // the elements that a group holds at once

struct Extent {
  uint first_segment;  // the segments [first_segment, end_segment) end in the tile
  uint end_segment;
  uint begin;  // its elements are [begin, end)
  uint end;
  uint origin;  // the start of the cache line in which they begin
};

struct Range {
  uint begin;
  uint end;
};

uint start_of(uint segment) { return source_begin() + offset_of(segment); }

shared uint s_cuts[2];

// The whole group calls it. Without stored cuts, barriers must part one call from the next.
Extent extent_of(uint tile) {
  Extent extent;
#if STORED_CUTS
  extent.first_segment = InWords(args.cuts).at[tile];
  extent.end_segment = InWords(args.cuts).at[tile + 1];
#else
  for (uint side = gb_subgroup(); side < 2; side += GROUP_SIZE / GB_LANES) {
    const uint cut = search_cut(steps_before(tile + side), GB_LANES);
    if (gb_lane() == 0) s_cuts[side] = cut;
  }
  barrier();
  extent.first_segment = s_cuts[0];
  extent.end_segment = s_cuts[1];
#endif
  extent.begin = source_begin() + elements_within(steps_before(tile), extent.first_segment);
  extent.end = source_begin() + elements_within(steps_before(tile + 1), extent.end_segment);
  extent.origin = extent.begin - extent.begin % ALIGNMENT;
  return extent;
}

// Where the segment that is still open at the tile's end has its first element in the tile.
uint tail_begin(Extent extent) { return max(extent.begin, start_of(extent.end_segment)); }

VALUE fold_tile_total(uint tile, out bool restarts) {
  const Extent extent = extent_of(tile);
  restarts = extent.end_segment > extent.first_segment;
  return fold_range(tail_begin(extent), extent.end);
}

// The part of the tile's first segment that lies in earlier tiles. A short part is read again, which
// is quicker than waiting for its tile. In place, it may be gone.
const uint LEAD_ROWS = 4;

struct Lead {
  bool is_short;
  VALUE share;  // this thread's, of a short part
};

// `begin` is the segment's start. Call it well before carry_into, to hide the wait for memory.
Lead read_lead(Extent extent, uint begin) {
  Lead lead = Lead(IN_PLACE == 0 && extent.begin - begin <= LEAD_ROWS * GROUP_SIZE, fold_identity());
  [[unroll]] for (uint row = 0; row < LEAD_ROWS; ++row) {
    const uint index = begin + row * GROUP_SIZE + gb_thread();
    VALUE value = fold_identity();
    if (lead.is_short && index < extent.begin) value = source_at(index);
    lead.share = fold_combine(lead.share, value);
  }
  return lead;
}

// The lead's total. The whole group calls it, after publishing.
VALUE carry_into(Lead lead, GbTile tile, VALUE total) {
  if (lead.is_short) return fold_group_reduce(lead.share);
  return fold_look_back(tile, total);
}
