// Wide loads from args.source, and stores to a scan's args.target. The plan's Chunk is the vector of
// values that one load brings.
//
// Elements are numbered by position, which counts from the cache line in which the source starts, so
// that chunks are aligned wherever that is. A chunk that holds part of the source can be read whole.
#include "dispatch/sizes.glsl"
#include "fold/fold.glsl"

const uint CHUNK_SIZE = Chunk(0).length();
const int CHUNK_BYTES = int(CHUNK_SIZE) * VALUE_BYTES;  // 16 wherever chunks are stored
const uint CHUNKS_PER_LINE = LINE_BYTES / CHUNK_BYTES;

layout(buffer_reference, buffer_reference_align = 16) ONLY_READ buffer InChunks { Chunk at[]; };
layout(buffer_reference, buffer_reference_align = 16) writeonly buffer OutChunks { Chunk at[]; };

uint source_begin() { return ELEMENTS_BEFORE(args.source, VALUE_BYTES); }
uint source_end() { return source_begin() + input_size; }

// The addresses of position 0.
uvec2 source_origin() { return LINE_OF(args.source); }
uvec2 target_origin() {
  return ANY_ALIGNMENT != 0 ? address_of(args.target, -int(source_begin()), VALUE_BYTES) : args.target;
}

// How many elements the target's chunks lie past an aligned address.
uint target_shift() { return ANY_ALIGNMENT != 0 ? target_origin().x % 16 / VALUE_BYTES : 0; }

VALUE source_at(uint position) { return InValues(source_origin()).at[position]; }
Chunk source_chunk(uint chunk) { return InChunks(source_origin()).at[chunk]; }

VALUE fold_chunk(Chunk values) {
  VALUE total = values[0];
  [[unroll]] for (uint i = 1; i < CHUNK_SIZE; ++i) total = fold_combine(total, values[i]);
  return total;
}

// The whole group folds the positions [begin, end), one at a time. This is for fallbacks, which run
// while the group's own tile fills the registers.
VALUE fold_range(uint begin, uint end) {
  VALUE total = fold_identity();
  [[dont_unroll]] for (uint first = begin; first < end; first += GROUP_SIZE) {
    const uint position = first + gb_thread();
    if (position < end) total = fold_combine(total, source_at(position));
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

// Stores those of a chunk's elements that lie in [begin, end). `origin` is aligned.
void store_clipped(uvec2 origin, uint chunk, uint begin, uint end, Chunk values) {
  const uvec2 address = address_of(origin, int(chunk), CHUNK_BYTES);
  const uint place = chunk * CHUNK_SIZE - begin;  // wraps, and so fails the tests, before `begin`
  if (place < max(end - begin + 1, CHUNK_SIZE) - CHUNK_SIZE) {
    OutChunks(address).at[0] = values;
  } else {
    [[unroll]] for (uint i = 0; i < CHUNK_SIZE; ++i) {
      if (place + i < end - begin) Values(address).at[i] = values[i];
    }
  }
}
