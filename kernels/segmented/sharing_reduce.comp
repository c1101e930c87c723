// Folds every segment, where they are few or long. Group i folds segment i, unless that is over two
// tiles long. Such a segment is shared among the groups whose tile of the elements lies within it,
// and the last of them to finish folds their totals. Nobody waits.
// Assumes a commutative operator. The calls hold the barriers.
#version 460
#include "dispatch/kernel.glsl"
#include "dispatch/last_group.glsl"
#include "fold/chunks.glsl"
#define END_STEPS 0
#include "segmented/search.glsl"

const uint ROWS = ITEMS_PER_THREAD / CHUNK_SIZE;

shared uint s_holder;  // the segment in which the group's tile begins

// Sizes from the device may have been cut down to their maximums, which the offsets then exceed.
uvec2 bounds_of(uint segment) {
  return min(uvec2(offset_of(segment), offset_of(min(segment + 1, segment_count))), input_size);
}

bool is_shared(uvec2 bounds) { return bounds.y - bounds.x > 2 * args.tile_size; }

// The whole group folds the elements within the bounds.
VALUE fold_within(uvec2 bounds) {
  const uint begin = source_begin() + bounds.x;
  const uint end = source_begin() + bounds.y;
  const uint end_chunk = begin < end ? divide_up(end, CHUNK_SIZE) : 0;
  VALUE total = fold_identity();
  for (uint first = begin / CHUNK_SIZE & ~(CHUNKS_PER_LINE - 1); first < end_chunk; first += ROWS * GROUP_SIZE) {
    const uint chunk = first + gb_thread();
    InChunks source = InChunks(address_of(source_origin(), int(chunk), CHUNK_BYTES));
    Chunk rows[ROWS];
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      rows[row] = Chunk(0);
      if (int(row * GROUP_SIZE) < int(end_chunk - chunk)) rows[row] = source.at[row * GROUP_SIZE];
    }
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      total = fold_combine(total, fold_chunk(clip(rows[row], chunk + row * GROUP_SIZE, begin, end)));
    }
  }
  return fold_group_reduce(total);
}

// A tile's record holds its total, and a counter for the segment whose first tile it is.
uvec2 record_of(uint tile) { return address_of(args.records, int(tile), 16); }

VALUE fold_records(uint first_tile, uint end_tile) {
  const uint BATCH = 4;
  VALUE total = fold_identity();
  for (uint first = first_tile + gb_thread(); first < end_tile; first += BATCH * GROUP_SIZE) {
    [[unroll]] for (uint i = 0; i < BATCH; ++i) {
      const uint tile = first + i * GROUP_SIZE;
      Words record = Words(record_of(min(tile, end_tile - 1)));
      VALUE value;
      gb_from_bits(uvec2(atomicLoad(record.at[0], gl_ScopeDevice, 0, 0), atomicLoad(record.at[1], gl_ScopeDevice, 0, 0)), value);
      total = fold_combine(total, mix(fold_identity(), value, tile < end_tile));
    }
  }
  return fold_group_reduce(total);
}

// The first and the last of a segment's tiles also take the elements beyond them.
void fold_share(uint tile, uint segment) {
  const uvec2 bounds = bounds_of(segment);
  const uint first_tile = divide_up(bounds.x, args.tile_size);
  const uint end_tile = bounds.y / args.tile_size;
  if (!is_shared(bounds) || tile >= end_tile) return;
  const uvec2 share = mix(uvec2(tile, tile + 1) * args.tile_size, bounds, bvec2(tile == first_tile, tile + 1 == end_tile));
  const uvec2 bits = gb_to_bits(fold_within(share));
  if (gb_thread() == 0) {
    atomicStore(Words(record_of(tile)).at[0], bits.x, gl_ScopeDevice, 0, 0);
    atomicStore(Words(record_of(tile)).at[1], bits.y, gl_ScopeDevice, 0, 0);
  }
  if (!is_last_of(end_tile - first_tile, address_of(record_of(first_tile), 2, 4))) return;
  const VALUE total = fold_records(first_tile, end_tile);
  if (gb_thread() == 0) Values(args.target).at[segment] = total;
}

void run_turn(uint index, bool has_tile) {
  uvec2 bounds = uvec2(0);
  if (index < segment_count) bounds = bounds_of(index);
  // The other subgroups load meanwhile.
  if (has_tile && gb_subgroup() == 0) {
    const uint holder = search_cut(index * args.tile_size, GB_LANES);
    if (gb_lane() == 0) s_holder = holder;
  }
  if (index < segment_count && !is_shared(bounds)) {
    const VALUE total = fold_within(bounds);
    if (gb_thread() == 0) Values(args.target).at[index] = total;
  }
  if (!has_tile) return;
  barrier();
  const uint holder = s_holder;
  barrier();
  fold_share(index, holder);
}

void main() {
  if (is_spare_group()) return;
  const uint tiles = input_size / args.tile_size;
  for (uint index = group_index(); index < max(tiles, segment_count); index += args.group_count) {
    run_turn(index, index < tiles);
  }
}
