// Sets a bit in args.starts for each segment's start. The scan that follows clears them again.
// A group takes a batch of segments at a time. It gathers the bits near its first in shared memory, between two
// barriers, because atomics on the buffer are slow where they meet in a word.
#version 460
#include "dispatch/kernel.glsl"
#include "fold/chunks.glsl"
#define MARKED_POSITIONS (GROUP_SIZE * 256)
#include "segmented/marks.glsl"

// No tile would clear a word past the last element's.
void mark_elsewhere(uint word, uint bits) {
  if (bits != 0 && word * 32 < source_end()) atomicOr(Words(args.starts).at[word], bits);
}

void store_batch(uint first) {
  const uint end = min(first + MARK_BATCH, segment_count);
  load_batch(first, end);
  const uint first_word = (source_begin() + offset_of(first)) / 32;
  const uint words = min((source_begin() + offset_of(end - 1)) / 32 - first_word + 1, MARKED_WORDS);
  clear_starts();
  barrier();
  mark_batch(first, end, first_word);
  barrier();
  // A thread reads only the words that it clears, so the next batch needs no further barrier.
  for (uint word = gb_thread(); word < words; word += GROUP_SIZE) {
    mark_elsewhere(first_word + word, s_starts[word]);
  }
}

void main() {
  if (is_spare_group()) return;
  for (uint first = group_index() * MARK_BATCH; first < segment_count; first += args.group_count * MARK_BATCH) {
    store_batch(first);
    if (COUNT_ON_DEVICE == 0) break;
  }
}
