// Finds the parent of each output in a window, at a cost that depends only on the window's length.
// Parents are numbered in order, and each has at least one output. A bit mask marks where they start,
// so an output finds its own by counting bits. The plan gives WINDOW_SIZE, and SEARCH_STEPS,
// the bits of the highest parent's number.

// Defined by the kernel: the position of the parent's first output.
int start_of_parent(uint parent);

// Finds the parents of 32 outputs.
struct IndexWord {
  uint starts;  // a bit for each parent that starts after the first output
  uint holder;  // the parent of the first output
};

shared uvec2 s_index[WINDOW_SIZE / 32];  // as vectors, which are read in one instruction

IndexWord make_index_word(int position, uint outputs, uint parents) {
  uint holder = 0;
  [[unroll]] for (uint step = 1; step <= SEARCH_STEPS; ++step) {
    const uint later = min(holder + (1u << SEARCH_STEPS - step), parents - 1);
    if (start_of_parent(later) <= position) holder = later;
  }
  const uint BATCH = 4;
  uint starts = 0;
  bool has_more = true;
  for (uint parent = holder + 1; gb_any(has_more); parent += BATCH) {
    [[unroll]] for (uint i = 0; i < BATCH; ++i) {
      const uint offset = start_of_parent(min(parent + i, parents - 1)) - position;
      has_more = parent + i < parents && offset < outputs;
      if (has_more) starts |= 1u << offset;
    }
  }
  return IndexWord(starts, holder);
}

// Indexes `length` outputs from position `begin`. Barriers must part it from the writing of the
// starts, and from any use of the index.
void index_parents(int begin, uint length, uint parents) {
  // A thread builds a whole word, because shared atomics cost a dozen instructions on NVIDIA.
  for (uint first = 0; first < length; first += 32 * GROUP_SIZE) {
    const uint place = first + 32 * gb_thread();
    if (place < length) {
      const IndexWord word = make_index_word(begin + int(place), min(length - place, 32), parents);
      s_index[place / 32] = uvec2(word.starts, word.holder);
    }
  }
}

// `place` counts from the window's start.
IndexWord index_word(uint place) {
  const uvec2 stored = s_index[place / 32];
  return IndexWord(stored.x, stored.y);
}

uint parent_at(IndexWord word, uint place) {
  return word.holder + bitCount(word.starts << (31 - place % 32));
}
