// Folds every segment, a tile of the merge path for each group. The tile's elements go to shared
// memory under a tree of totals with four children a node, so a thread folds a segment of any
// length with at most two reads a level. Look-back brings in the earlier part of the tile's first
// segment. Assumes a commutative operator and chunks of four. A barrier completes each level.
#version 460
#include "common/kernel.glsl"
#include "common/tile_order.glsl"
#include "common/fold.glsl"
#include "segmented/extent.glsl"

// Element i of a level is the total of chunk i of the level below.
shared Chunk s_tree[TILE_SIZE / 3 + TREE_LEVELS];

uint chunks_in(uint level) { return (TILE_SIZE - 1 >> 2 * level + 2) + 1; }

void build_tree() {
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    const uint chunk = position_of(row) / 4;
    s_tree[chunk] = tile_rows[row];
    s_tree[chunks_in(0) + chunk / 4][chunk % 4] = fold_chunk(tile_rows[row]);
  }
  barrier();
  uint below = chunks_in(0);
  [[unroll]] for (uint level = 1; level + 1 < TREE_LEVELS; ++level) {
    const uint above = below + chunks_in(level);
    [[unroll]] for (uint first = 0; first < chunks_in(level); first += GROUP_SIZE) {
      const uint chunk = first + gb_thread();
      if (chunk < chunks_in(level)) {
        s_tree[above + chunk / 4][chunk % 4] = fold_chunk(s_tree[below + chunk]);
      }
    }
    barrier();
    below = above;
  }
}

// The total of the positions [begin, end).
VALUE fold_positions(uint begin, uint end) {
  VALUE total = fold_identity();
  uint base = 0;
  [[dont_unroll]] for (uint level = 0; gb_any(begin < end); ++level) {
    if (begin < end) {
      const uint first = begin / 4;
      const uint last = (end - 1) / 4;
      const Chunk head = s_tree[base + first];
      const Chunk tail = s_tree[base + last];
      const uint in_head = 15u << begin % 4;
      const uint in_tail = 15u >> 3 - (end - 1) % 4;
      const uint wanted = first == last ? in_head & in_tail : in_head & 15 | in_tail << 4;
      [[unroll]] for (uint i = 0; i < 8; ++i) {
        if ((wanted >> i & 1) != 0) total = fold_combine(total, i < 4 ? head[i % 4] : tail[i % 4]);
      }
      begin = first + 1;
      end = last;
    }
    base += chunks_in(level);
  }
  return total;
}

// The offsets of several segments are requested at once, to pay for memory latency once.
const uint BATCH = 4;
uvec2 bounds[BATCH];

// The open segment at the tile's end comes first, since later tiles wait for its total.
uint segment_at(Extent extent, uint place) { return extent.end_segment - place; }

void load_bounds(Extent extent, uint first_place) {
  [[unroll]] for (uint i = 0; i < BATCH; ++i) {
    const uint place = first_place + i * GROUP_SIZE + gb_thread();
    const uint segment = segment_at(extent, place);
    bounds[i] = uvec2(0);
    if (place <= extent.end_segment - extent.first_segment) {
      bounds[i] = uvec2(offset_of(segment), offset_of(min(segment + 1, args.segments)));
    }
  }
}

void main() {
  if (is_spare_group()) return;
  const uint index = claim_tile();
  fold_prefetch_slot(index);
  const Extent extent = extent_of(index);
  load_rows(extent);
  load_bounds(extent, 0);
  build_tree();

  const uint ended = extent.end_segment - extent.first_segment;
  const GbTile tile = GbTile(index, args.run, ended > 0);
  VALUE open_total = fold_identity();   // in the thread that has place 0
  VALUE first_total = fold_identity();  // in the thread that has the last place
  for (uint first_place = 0; first_place <= ended; first_place += BATCH * GROUP_SIZE) {
    if (first_place > 0) load_bounds(extent, first_place);
    [[unroll]] for (uint i = 0; i < BATCH; ++i) {
      const uint place = first_place + i * GROUP_SIZE + gb_thread();
      const uvec2 within = clamp(bounds[i], extent.begin, extent.end) - extent.origin;
      const VALUE total = fold_positions(within.x, within.y);
      if (place == 0) {
        open_total = total;
        fold_publish(tile, total);
      } else if (place == ended) {
        first_total = total;
      } else if (place < ended) {
        Values(args.target).at[segment_at(extent, place)] = total;
      }
    }
  }

  const VALUE carry = fold_look_back(tile, open_total);
  if (ended > 0 && gb_thread() == ended % GROUP_SIZE) {
    Values(args.target).at[extent.first_segment] = fold_combine(carry, first_total);
  }
}
