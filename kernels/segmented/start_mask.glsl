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
