// Folds every segment, where they are long. A group builds a tree of totals over its tile of the
// merge path, four children a node, so a thread folds a segment of any length with at most six
// reads a level. The leaves are read again from the cache, since shared memory is too small to hold
// enough of them. Look-back brings in the earlier part of the tile's first segment.
// Assumes a commutative operator and chunks of four. A barrier completes each level.
#version 460
#include "common/kernel.glsl"
#include "common/tile_order.glsl"
#include "common/fold.glsl"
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
      rows[row] = InChunks(args.source).at[first_chunk + chunk];
    }
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      s_tree[row * GROUP_SIZE + gb_thread()] = fold_chunk(rows[row]);
    }
  }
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

// Cuts `range` down to whole groups of four, and renumbers it for the level above.
// Returns the ends of the two ragged parts that this leaves out: [range.x, x) and [y, range.y).
uvec2 climb(inout uvec2 range) {
  const uint head_end = min(range.x + 3 & ~3u, range.y);
  const uint tail_begin = max(range.y & ~3u, head_end);
  range = uvec2(head_end, tail_begin) / 4;
  return uvec2(head_end, tail_begin);
}

// The total of a range of the tile's elements.
VALUE fold_elements(uvec2 range, uint origin) {
  VALUE total = fold_identity();
  uvec2 whole = range;
  uvec2 inner = climb(range);
  if (whole.y - whole.x <= 6) {  // the six reads cover it, so it need not climb
    inner = uvec2(min(whole.x + 3, whole.y));
    range.y = range.x;
  }
  [[unroll]] for (uint i = 0; i < 6; ++i) {
    const uint index = i < 3 ? whole.x + i : inner.y + i - 3;
    VALUE value = fold_identity();
    if (index < (i < 3 ? inner.x : whole.y)) value = InValues(args.source).at[index];
    total = fold_combine(total, value);
  }
  range -= origin / 4;
  uint base = 0;
  [[dont_unroll]] for (uint level = 0; gb_any(range.x < range.y); ++level) {
    whole = range;
    inner = climb(range);
    [[unroll]] for (uint i = 0; i < 6; ++i) {
      const uint index = i < 3 ? whole.x + i : inner.y + i - 3;
      if (index < (i < 3 ? inner.x : whole.y)) total = fold_combine(total, s_tree[base + index]);
    }
    base += nodes_in(level);
  }
  return total;
}

// Segments are numbered back from the one that is open at the tile's end, whose total later tiles
// wait for.
uvec2 bounds_at(Extent extent, uint place) {
  const uint segment = extent.end_segment - place;
  uvec2 bounds = uvec2(0);
  if (place <= extent.end_segment - extent.first_segment) {
    bounds = uvec2(offset_of(segment), offset_of(min(segment + 1, args.segments)));
  }
  return bounds;
}

void main() {
  if (is_spare_group()) return;
  const uint index = claim_tile();
  fold_prefetch_slot(index);
  const Extent extent = extent_of(index);
  // Bounds are requested two turns before their use, to hide the wait for memory.
  uvec2 bounds = bounds_at(extent, gb_thread());
  uvec2 next_bounds = bounds_at(extent, gb_thread() + GROUP_SIZE);
  const uint first_offset = offset_of(extent.first_segment);
  build_tree(extent);
  const Lead lead = read_lead(extent, first_offset);

  const uint ended = extent.end_segment - extent.first_segment;
  const GbTile tile = GbTile(index, args.run, ended > 0);
  VALUE open_total = fold_identity();   // in the thread that has place 0
  VALUE first_total = fold_identity();  // in the thread that has the last place
  for (uint first = gb_subgroup() * GB_LANES; first <= ended; first += GROUP_SIZE) {
    const uint place = first + gb_lane();
    const uvec2 range = clamp(bounds, extent.begin, extent.end);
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
