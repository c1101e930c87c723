// Folds every segment, where they are long. A group builds a tree of totals over its tile of the
// merge path, four children a node, so a thread folds a segment of any length with at most six
// reads a level. The leaves are read again from the cache, since shared memory is too small to hold
// enough of them. Look-back brings in the earlier part of the tile's first segment.
// Assumes a commutative operator and chunks of four. A barrier completes each level.
#version 460
#include "dispatch/kernel.glsl"
#include "dispatch/tiles.glsl"
#include "fold/chunks.glsl"
#include "segmented/extent.glsl"
#include "segmented/first_total.glsl"

// Level 0 holds the total of each chunk, and the higher levels follow it.
shared VALUE s_tree[BLOCK_SIZE / 3 + TREE_LEVELS];

uint nodes_in(uint level) { return BLOCK_SIZE >> 2 * level + 2; }

void build_tree(Extent extent) {
  // A node that reaches past the tile's end is never used.
  const uint first_chunk = extent.origin / 4;
  const uint chunks = extent.end / 4 - first_chunk;
  Chunk rows[ROWS];
  if (chunks > 0) {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      const uint chunk = min(row * GROUP_SIZE + gb_thread(), chunks - 1);
      rows[row] = source_chunk(first_chunk + chunk);
    }
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      s_tree[row * GROUP_SIZE + gb_thread()] = fold_chunk(rows[row]);
    }
  }
  await_ticket();
  barrier();

  uint below = 0;
  [[unroll]] for (uint level = 1; level < TREE_LEVELS; ++level) {
    const uint base = below + nodes_in(level - 1);
    [[unroll]] for (uint turn = 0; turn < (ROWS + 3) / 4; ++turn) {
      const uint node = turn * GROUP_SIZE + gb_thread();
      if (node < nodes_in(level)) {
        const uint child = below + 4 * node;
        s_tree[base + node] =
            fold_chunk(Chunk(s_tree[child], s_tree[child + 1], s_tree[child + 2], s_tree[child + 3]));
      }
    }
    barrier();
    below = base;
  }
}

// Cuts `range` down to whole groups of four, and renumbers it for the level above. Returns what is
// left of it in this level's numbers. A ragged part lies on either side of that.
Range climb(inout Range range) {
  const uint head_end = min(range.begin + 3 & ~3u, range.end);
  const uint tail_begin = max(range.end & ~3u, head_end);
  range = Range(head_end / 4, tail_begin / 4);
  return Range(head_end, tail_begin);
}

// The total of a range of the tile's elements.
VALUE fold_elements(Range range, uint origin) {
  VALUE total = fold_identity();
  Range whole = range;
  Range inner = climb(range);
  if (whole.end - whole.begin <= 6) {  // the six reads cover it, so it need not climb
    inner.begin = inner.end = min(whole.begin + 3, whole.end);
    range.end = range.begin;
  }
  [[unroll]] for (uint i = 0; i < 6; ++i) {
    const uint index = i < 3 ? whole.begin + i : inner.end + i - 3;
    VALUE value = fold_identity();
    if (index < (i < 3 ? inner.begin : whole.end)) value = source_at(index);
    total = fold_combine(total, value);
  }
  range = Range(range.begin - origin / 4, range.end - origin / 4);
  uint base = 0;
  [[dont_unroll]] for (uint level = 0; gb_any(range.begin < range.end); ++level) {
    whole = range;
    inner = climb(range);
    [[unroll]] for (uint i = 0; i < 6; ++i) {
      const uint index = i < 3 ? whole.begin + i : inner.end + i - 3;
      if (index < (i < 3 ? inner.begin : whole.end)) total = fold_combine(total, s_tree[base + index]);
    }
    base += nodes_in(level);
  }
  return total;
}

// Segments are numbered back from the one that is open at the tile's end, whose total later tiles
// wait for.
Range bounds_at(Extent extent, uint place) {
  const uint segment = extent.end_segment - place;
  Range bounds = Range(0, 0);
  if (place <= extent.end_segment - extent.first_segment) {
    bounds = Range(start_of(segment), start_of(min(segment + 1, segment_count)));
  }
  return bounds;
}

void run_tile(uint index) {
  fold_prefetch_slot(index);
  const Extent extent = extent_of(index);
  // Bounds are requested two turns before their use, to hide the wait for memory.
  Range bounds = bounds_at(extent, gb_thread());
  Range next_bounds = bounds_at(extent, gb_thread() + GROUP_SIZE);
  const uint first_offset = start_of(extent.first_segment);
  build_tree(extent);
  const Lead lead = read_lead(extent, first_offset);

  const uint ended = extent.end_segment - extent.first_segment;
  const GbTile tile = GbTile(index, run_number(), ended > 0);
  VALUE open_total = fold_identity();   // in the thread that has place 0
  VALUE first_total = fold_identity();  // in the thread that has the last place
  for (uint first = gb_subgroup() * GB_LANES; first <= ended; first += GROUP_SIZE) {
    const uint place = first + gb_lane();
    const Range range = Range(clamp(bounds.begin, extent.begin, extent.end),
                              clamp(bounds.end, extent.begin, extent.end));
    bounds = next_bounds;
    next_bounds = bounds_at(extent, place + 2 * GROUP_SIZE);
    const VALUE total = fold_elements(range, extent.origin);
    if (place == 0) {
      open_total = total;
      fold_publish(tile, total);
    } else if (place == ended) {
      first_total = total;
    } else if (place < ended) {
      Values(args.target).at[extent.end_segment - place] = total;
    }
  }

  store_first_total(extent, lead, tile, open_total, ended % GROUP_SIZE, first_total);
}

void main() { run_tiles(); }
