// Turns offsets into a mask with a bit at each position where a segment starts. Positions are those
// of fold/chunks.glsl.
#define END_STEPS 0
#include "segmented/search.glsl"

// A bit for each of a group's MARKED_POSITIONS elements, set where a segment starts.
const uint MARKED_WORDS = MARKED_POSITIONS / 32;
const uint WORDS_PER_THREAD = (MARKED_WORDS + GROUP_SIZE - 1) / GROUP_SIZE;

shared uint s_starts[MARKED_WORDS];

void clear_starts() {
  [[unroll]] for (uint turn = 0; turn < WORDS_PER_THREAD; ++turn) {
    const uint word = turn * GROUP_SIZE + gb_thread();
    if (word < MARKED_WORDS) s_starts[word] = 0;
  }
}

const uint MARKS_PER_THREAD = 8;
const uint MARK_BATCH = GROUP_SIZE * MARKS_PER_THREAD;

// Defined by the kernel: sets bits in a word of the mask that s_starts does not hold.
void mark_elsewhere(uint word, uint bits);

uvec4 batch_starts[MARKS_PER_THREAD / 4];

// A thread takes adjacent segments. `first` is a multiple of 4, and those from `end` on repeat the one before it.
void load_batch(uint first, uint end) {
  const uint own = first + MARKS_PER_THREAD * gb_thread();
  if (first + MARK_BATCH <= end && args.offsets.x % 16 == 0) {
    InQuads offsets = InQuads(address_of(args.offsets, int(own), 4));
    [[unroll]] for (uint i = 0; i < MARKS_PER_THREAD / 4; ++i) batch_starts[i] = offsets.at[i];
  } else {
    [[unroll]] for (uint i = 0; i < MARKS_PER_THREAD; ++i) {
      batch_starts[i / 4][i % 4] = offset_of(min(own + i, end - 1));
    }
  }
}

// s_starts begins at `first_word` of the mask.
void mark_word(uint first_word, uint word, uint bits, bool is_only_writer) {
  if (word >= MARKED_WORDS) {
    mark_elsewhere(first_word + word, bits);
  } else if (is_only_writer) {
    s_starts[word] |= bits;
  } else {
    atomicOr(s_starts[word], bits);
  }
}

// Atomics cost a dozen instructions on NVIDIA. But only one thread can pass out of a word, so it needs none
// for that. Each thread's last word follows after a barrier.
void mark_batch(uint first, uint end, uint first_word) {
  uint word;
  uint bits = 0;
  [[unroll]] for (uint i = 0; i < MARKS_PER_THREAD; ++i) {
    const uint position = source_begin() - 32 * first_word + batch_starts[i / 4][i % 4];
    if (i > 0 && position / 32 != word) {
      mark_word(first_word, word, bits, true);
      bits = 0;
    }
    word = position / 32;
    bits |= 1u << position % 32;
  }
  barrier();
  if (first + MARKS_PER_THREAD * gb_thread() < end) mark_word(first_word, word, bits, false);
}
