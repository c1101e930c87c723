// Writes a window of the pairs of one tile of items, at a cost that depends only on the window's
// length. The tile's non-empty items are its parents. A bit mask marks where each parent's pairs start
// within the window, so a pair finds its parent by counting bits.
#include "expand/pairs.glsl"

#define GB_NAME both
#define GB_TYPE uvec2
#define GB_OP GB_ADD
#include <gpubench/scan.glsl>

// The most that a thread takes. A small tile leaves some threads with none.
const uint OWN_ITEMS = (TILE_ITEMS + GROUP_SIZE - 1) / GROUP_SIZE;
const uint WINDOW_WORDS = WINDOW_PAIRS / 32;
const uint PAIRS_PER_LINE = 16;

// A parent's start, clamped to the window, above its item's place in the tile.
shared uint s_parents[TILE_ITEMS];

// Finds the parents of 32 pairs.
struct IndexWord {
  uint starts;  // a bit for each parent that starts after the first pair
  uint holder;  // the parent of the first pair
};

shared uvec2 s_words[WINDOW_WORDS];  // as vectors, which are read in one instruction
// Pairs of the window's first parent that lie before the window.
shared uint s_skipped;

struct Tile {
  uint first_item;
  uint counts[OWN_ITEMS];
  uint pairs_before;  // this thread's items
  uint parents_before;
  uint pairs;
  uint parents;
};

#if ANY_ALIGNMENT
#define CountQuads InLooseQuads
#else
#define CountQuads InQuads
#endif

Tile scan_tile(uint index) {
  Tile tile;
  tile.first_item = index * TILE_ITEMS;
  const uint first = tile.first_item + gb_thread() * OWN_ITEMS;
  const uint end = tile.first_item + TILE_ITEMS;
  if (TILE_ITEMS % (4 * GROUP_SIZE) == 0 && end <= input_size) {
    [[unroll]] for (uint quad = 0; quad < OWN_ITEMS / 4; ++quad) {
      const uvec4 counts = CountQuads(args.source).at[first / 4 + quad];
      [[unroll]] for (uint i = 0; i < 4; ++i) tile.counts[4 * quad + i] = counts[i];
    }
  } else {
    [[unroll]] for (uint i = 0; i < OWN_ITEMS; ++i) {
      tile.counts[i] = count_of(first + i < end ? first + i : input_size);
    }
  }

  uvec2 own = uvec2(0);
  [[unroll]] for (uint i = 0; i < OWN_ITEMS; ++i) {
    own += uvec2(tile.counts[i], min(tile.counts[i], 1));
  }
  uvec2 total;
  const uvec2 before = both_group_exclusive(own, total);
  tile.pairs_before = before.x;
  tile.parents_before = before.y;
  tile.pairs = total.x;
  tile.parents = total.y;
  return tile;
}

// The entry of s_words for the 32 pairs from `position`.
IndexWord index_word(uint position, uint length, uint parents) {
  uint holder = 0;
  [[unroll]] for (uint step = 1; step <= SEARCH_STEPS; ++step) {
    const uint later = min(holder + (1u << SEARCH_STEPS - step), parents - 1);
    if (s_parents[later] >> 16 <= position) holder = later;
  }
  const uint BATCH = 4;
  const uint pairs = min(length - position, 32);
  uint starts = 0;
  bool has_more = true;
  for (uint parent = holder + 1; gb_any(has_more); parent += BATCH) {
    [[unroll]] for (uint i = 0; i < BATCH; ++i) {
      const uint offset = (s_parents[min(parent + i, parents - 1)] >> 16) - position;
      has_more = parent + i < parents && offset < pairs;
      if (has_more) starts |= 1u << offset;
    }
  }
  return IndexWord(starts, holder);
}

// Indexes the tile's pairs [begin, begin + length). A barrier must follow before write_window.
void index_window(Tile tile, uint begin, uint length) {
  uint pair = tile.pairs_before;
  uint parent = tile.parents_before;
  [[unroll]] for (uint i = 0; i < OWN_ITEMS; ++i) {
    const uint count = tile.counts[i];
    const uint start = clamp(int(pair - begin), 0, int(length));
    if (count > 0) s_parents[parent++] = start << 16 | (gb_thread() * OWN_ITEMS + i);
    if (begin - pair < count) s_skipped = begin - pair;
    pair += count;
  }
  barrier();

  // A thread builds a whole word, because shared atomics cost a dozen instructions on NVIDIA.
  for (uint first = 0; first < length; first += 32 * GROUP_SIZE) {
    const uint position = first + 32 * gb_thread();
    if (position < length) {
      const IndexWord word = index_word(position, length, tile.parents);
      s_words[position / 32] = uvec2(word.starts, word.holder);
    }
  }
}

uvec2 pair_at(uint position, uint first_item, uint skipped) {
  const uvec2 stored = s_words[position / 32];
  const IndexWord word = IndexWord(stored.x, stored.y);
  const uint parent = s_parents[word.holder + bitCount(word.starts << (31 - position % 32))];
  const uint start = parent >> 16;
  return uvec2(first_item + (parent & 0xFFFF), start == 0 ? position + skipped : position - start);
}

// Writes the window to the slots from `first_slot`, two pairs a store, in whole cache lines.
void write_window(Tile tile, uint first_slot, uint length) {
  const uint skipped = s_skipped;
  const uint before = ELEMENTS_BEFORE(args.target, 8);
  const uint lead = (before + first_slot) % PAIRS_PER_LINE;
  for (uint at = 2 * gb_thread(); at < lead + length; at += 2 * GROUP_SIZE) {
    const uint position = at - lead;  // wraps, and so fails both tests, before the window
    const uint slot = first_slot + position;
    const bool has_first = position < length;
    const bool has_second = position + 1 < length;
    if (has_first && has_second) {
      OutQuads(LINE_OF(args.target)).at[(before + slot) / 2] =
          uvec4(pair_at(position, tile.first_item, skipped),
                pair_at(position + 1, tile.first_item, skipped));
    } else if (has_first || has_second) {
      const uint only = has_first ? 0 : 1;
      write_pair(slot + only, pair_at(position + only, tile.first_item, skipped));
    }
  }
}
