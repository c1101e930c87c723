// Scans every segment, a tile of elements for each group. The segments' starts are bits in shared
// memory: an earlier pass has stored them (STORED_STARTS), or the group finds them in the offsets
// while its elements load. Look-back brings in the part of a segment that lies in earlier tiles, and
// stops at the tile where it starts. A barrier completes the bits, and the calls hold the others.
#version 460
#include "dispatch/kernel.glsl"
#include "dispatch/tiles.glsl"
#include "fold/chunks.glsl"
#include "scan/tile.glsl"
#include "scan/store_tile.glsl"
#define MARKED_POSITIONS (GROUP_SIZE * ITEMS_PER_THREAD)
#include "segmented/marks.glsl"
#include "segmented/scan_rows.glsl"

const uint TILE_SIZE = MARKED_POSITIONS;

uint tiles_needed() { return divide_up(source_end(), TILE_SIZE); }

// The last segment that starts at or before a position. A whole subgroup calls it.
uint segment_at(uint position) {
  return search_cut(clamp(position, source_begin(), source_end()) - source_begin(), GB_LANES);
}

VALUE fold_tile_total(uint tile, out bool restarts) {
  const uint end = (tile + 1) * TILE_SIZE;
  const uint start = source_begin() + offset_of(segment_at(end - 1));
  restarts = start >= tile * TILE_SIZE;
  return fold_range(max(start, tile * TILE_SIZE), min(end, source_end()));
}

uint starts_in(uint row) {
  const uint place = chunk_of(0, row) * CHUNK_SIZE;
  return bitfieldExtract(s_starts[place / 32], int(place % 32), int(CHUNK_SIZE));
}

VALUE result_of(VALUE reaching, VALUE leaving, bool starts) {
  return EXCLUSIVE != 0 ? mix(reaching, fold_identity(), starts) : leaving;
}

Chunk finish_row(uint row, inout VALUE carry) { return carried_row(row, carry); }

// Other tiles mark their own.
void mark_elsewhere(uint word, uint bits) {}

#if STORED_STARTS

void find_starts(uint tile) {
  [[unroll]] for (uint turn = 0; turn < WORDS_PER_THREAD; ++turn) {
    const uint word = turn * GROUP_SIZE + gb_thread();
    if (word < MARKED_WORDS) {
      const uint bits = Words(args.starts).at[tile * MARKED_WORDS + word];
      if (bits != 0) Words(args.starts).at[tile * MARKED_WORDS + word] = 0;
      s_starts[word] = bits;
    }
  }
}

#else

// The segments that start in the tile lie between these.
shared uint s_bounds[2];

// Each thread checks whether an end of the tile lies in its own stretch of the segments. That waits for memory
// only once, but the bounds are loose by up to a stretch.
void bracket_tile(uint tile) {
  const uvec2 stretch = min((gb_thread() + uvec2(0, 1)) * divide_up(segment_count, GROUP_SIZE), segment_count);
  const uvec2 reach = source_begin() + uvec2(offset_of(stretch.x), offset_of(stretch.y));
  [[unroll]] for (uint side = 0; side < 2; ++side) {
    const uint position = max(tile * TILE_SIZE + side * (TILE_SIZE - 1), source_begin());
    if (position >= reach.x && (position < reach.y || gb_thread() == GROUP_SIZE - 1)) s_bounds[side] = stretch[side];
  }
}

void search_tile(uint tile) {
  for (uint side = gb_subgroup(); side < 2; side += GROUP_SIZE / GB_LANES) {
    const uint segment = segment_at(tile * TILE_SIZE + side * (TILE_SIZE - 1));
    if (gb_lane() == 0) s_bounds[side] = segment + side;
  }
}

void find_starts(uint tile) {
  clear_starts();
  // One batch takes less time than a search.
  const bool searches = segment_count > MARK_BATCH;
  if (searches) {
    if (BRACKETS != 0 && segment_count <= GROUP_SIZE * MARK_BATCH / 2) {
      bracket_tile(tile);
    } else {
      search_tile(tile);
    }
  }
  barrier();
  const uint end = searches ? s_bounds[1] : segment_count;
  for (uint first = searches ? s_bounds[0] : 0; first < end;) {
    first -= first % 4;
    load_batch(first, end);
    const uint next = min(first + MARK_BATCH, end);
    const bool were_empty = next < end && offset_of(first) == offset_of(next);
    mark_batch(first, end, tile * MARKED_WORDS);
    // There may be millions more.
    first = gb_any(were_empty) ? search_cut(offset_of(first), GB_LANES) + 1 : next;
    if (first < end) barrier();  // the next batch may finish this one's last word
  }
}

#endif

void run_tile(uint index) {
  if (tile_count > 1) fold_prefetch_slot(index);
  load_tile(index);
  await_ticket();
  find_starts(index);
  barrier();
  prepare_rows(index);
  Tail whole;
  const Tail before = tails_across_subgroups(scan_rows(), whole);
  VALUE carry = fold_identity();
  if (tile_count > 1) {
    const GbTile tile = GbTile(index, run_number(), whole.restarts);
    fold_publish(tile, whole.total);
    carry = fold_look_back(tile, whole.total);
  }
  store_scanned_tile(index, carry_past(carry, before));
}

void main() { run_tiles(); }
