// Declares fold_* for the plan's VALUE type and OP, and the buffers that hold such values. The plan's
// Chunk is the vector of them that one wide load brings. Buffers are padded, so a last chunk that is
// partial can be read whole.
#define GB_NAME fold
#define GB_TYPE VALUE
#define GB_OP OP
#include <gpubench/scan.glsl>

const uint CHUNK_SIZE = Chunk(0).length();

layout(buffer_reference, buffer_reference_align = VALUE_BYTES) restrict readonly buffer InValues {
  VALUE at[];
};
layout(buffer_reference, buffer_reference_align = VALUE_BYTES) buffer Values { VALUE at[]; };
layout(buffer_reference, buffer_reference_align = 16) restrict readonly buffer InChunks {
  Chunk at[];
};
layout(buffer_reference, buffer_reference_align = 16) restrict writeonly buffer OutChunks {
  Chunk at[];
};

VALUE fold_chunk(Chunk values) {
  VALUE total = values[0];
  [[unroll]] for (uint i = 1; i < CHUNK_SIZE; ++i) total = fold_combine(total, values[i]);
  return total;
}

// The whole group folds the elements [begin, end), one at a time. This is for fallbacks, which run
// while the group's own tile fills the registers.
VALUE fold_range(uvec2 source, uint begin, uint end) {
  VALUE total = fold_identity();
  [[dont_unroll]] for (uint first = begin; first < end; first += GROUP_SIZE) {
    const uint index = first + gb_thread();
    if (index < end) total = fold_combine(total, InValues(source).at[index]);
  }
  return fold_group_reduce(total);
}

// Elements outside [begin, end) become the identity.
Chunk clip(Chunk values, uint chunk, uint begin, uint end) {
  [[unroll]] for (uint i = 0; i < CHUNK_SIZE; ++i) {
    values[i] = mix(fold_identity(), values[i], chunk * CHUNK_SIZE + i - begin < end - begin);
  }
  return values;
}

// Reads a chunk that may reach outside the elements [begin, end), which count as the identity.
Chunk load_clipped(uvec2 source, uint chunk, uint begin, uint end) {
  const uint first = chunk * CHUNK_SIZE;
  Chunk values = Chunk(fold_identity());
  if (first >= begin && first + CHUNK_SIZE <= end) {
    values = InChunks(source).at[chunk];
  } else {
    [[unroll]] for (uint i = 0; i < CHUNK_SIZE; ++i) {
      if (first + i >= begin && first + i < end) values[i] = InValues(source).at[first + i];
    }
  }
  return values;
}

void store_clipped(uvec2 target, uint chunk, uint begin, uint end, Chunk values) {
  const uint first = chunk * CHUNK_SIZE;
  if (first >= begin && first + CHUNK_SIZE <= end) {
    OutChunks(target).at[chunk] = values;
  } else {
    [[unroll]] for (uint i = 0; i < CHUNK_SIZE; ++i) {
      if (first + i >= begin && first + i < end) Values(target).at[first + i] = values[i];
    }
  }
}
