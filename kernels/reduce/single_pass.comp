// Reduces in one dispatch. Groups stride over tiles with wide loads and leave a partial each; the
// last to finish folds the partials. Which values meet, and in what order, depends only on the
// dispatch's shape, so floats come out bit-identical on every run. No group waits for another.
// Each partial is released, and all are acquired, through the counter of finished groups.
#version 460
#extension GL_KHR_memory_scope_semantics : require
#include "common/kernel.glsl"
#include "common/fold.glsl"

const uint ROWS = ITEMS_PER_THREAD / CHUNK_SIZE;
const uint TILE_CHUNKS = GROUP_SIZE * ROWS;

layout(buffer_reference, buffer_reference_align = VALUE_BYTES) coherent buffer Partials {
  VALUE at[];
};

shared bool s_is_last;

VALUE fold_own_tiles() {
  const uint whole_tiles = args.size / (TILE_CHUNKS * CHUNK_SIZE);
  VALUE total = fold_identity();
  uint tile = group_index();
  for (; tile < whole_tiles; tile += args.group_count) {
    Chunk rows[ROWS];
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      rows[row] = InChunks(args.source).at[tile * TILE_CHUNKS + row * GROUP_SIZE + gb_thread()];
    }
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      total = fold_combine(total, fold_chunk(rows[row]));
    }
  }
  if (tile == whole_tiles && tile * TILE_CHUNKS * CHUNK_SIZE < args.size) {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      const uint chunk = tile * TILE_CHUNKS + row * GROUP_SIZE + gb_thread();
      total = fold_combine(total, fold_chunk(load_clipped(args.source, chunk, 0, args.size)));
    }
  }
  return fold_group_reduce(total);
}

bool finishes_last(VALUE partial) {
  if (gb_thread() == 0) {
    Partials(args.partials).at[group_index()] = partial;
    memoryBarrierBuffer();
    const bool is_last = atomicAdd(Words(args.finished).at[0], 1) == args.group_count - 1;
    if (is_last) {
      atomicStore(Words(args.finished).at[0], 0u, gl_ScopeDevice, 0, 0);
      memoryBarrierBuffer();
    }
    s_is_last = is_last;
  }
  controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup,
                 gl_StorageSemanticsBuffer | gl_StorageSemanticsShared, gl_SemanticsAcquireRelease);
  return s_is_last;
}

void main() {
  if (is_spare_group()) return;
  VALUE total = fold_own_tiles();
  if (args.group_count > 1) {
    if (!finishes_last(total)) return;
    total = fold_identity();
    for (uint first = 0; first < args.group_count; first += GROUP_SIZE) {
      const uint group = first + gb_thread();
      if (group < args.group_count) total = fold_combine(total, Partials(args.partials).at[group]);
    }
    total = fold_group_reduce(total);
  }
  if (gb_thread() == 0) Values(args.target).at[0] = total;
}
