// Writes the pairs of one tile of items, a window at a time. The tile's non-empty items are the pairs'
// parents.
#include "dispatch/banks.glsl"
#include "expand/pairs.glsl"
#include "expand/counts.glsl"
#include "expand/parent_index.glsl"

#define GB_NAME both
#define GB_TYPE uvec2
#define GB_OP GB_ADD
#include <gpubench/scan.glsl>

// A parent's start, clamped to the window, above its item's place in the tile. The gaps are for
// threads that are 32 parents apart, as they are where each has one output.
shared uint s_parents[WITH_GAPS(TILE_ITEMS)];

int start_of_parent(uint parent) { return int(s_parents[WITH_GAPS(parent)] >> 16); }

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

// Indexes as many of the tile's pairs [begin, begin + pairs) as fit in a window. A barrier must follow
// before they are written.
void index_window(Tile tile, uint begin, uint pairs) {
  const uint length = min(pairs, WINDOW_SIZE);
  uint pair = tile.pairs_before;
  uint parent = tile.parents_before;
  [[unroll]] for (uint i = 0; i < OWN_ITEMS; ++i) {
    const uint count = tile.counts[i];
    const uint start = clamp(int(pair - begin), 0, int(length));
    if (count > 0) s_parents[WITH_GAPS(parent)] = start << 16 | (gb_thread() * OWN_ITEMS + i);
    parent += min(count, 1);
    if (begin - pair < count) s_skipped = begin - pair;
    pair += count;
  }
  barrier();
  index_parents(0, length, tile.parents);
}

uvec2 pair_at(uint position, uint first_item, uint skipped) {
  const uint number = parent_at(index_word(position), position);
  const uint parent = s_parents[WITH_GAPS(number)];
  const uint start = parent >> 16;
  return uvec2(first_item + (parent & 0xFFFF), start == 0 ? position + skipped : position - start);
}

// Writes the window to the slots from `first_slot`, two pairs a store, in whole cache lines.
void write_window(Tile tile, uint first_slot, uint length) {
  const uint skipped = s_skipped;
  const uint before = ELEMENTS_BEFORE(args.target, 8);
  const uint lead = lead_of(first_slot);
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

// Writes the tile's pairs [begin, begin + pairs) to the slots from `first_slot`, once their first
// window is indexed. The barriers keep each further index from the writing on either side of it.
void write_indexed(Tile tile, uint begin, uint pairs, uint first_slot) {
  for (uint written = 0;;) {
    write_window(tile, first_slot + written, min(pairs - written, WINDOW_SIZE));
    written += WINDOW_SIZE;
    if (OWN_PAIRS <= WINDOW_SIZE || written >= pairs) break;
    barrier();
    index_window(tile, begin + written, pairs - written);
    barrier();
  }
}

void write_job(Tile tile, Job job) {
  index_window(tile, job.skipped, job.pairs);
  barrier();
  write_window(tile, job.first_slot, job.pairs);
}

// The pairs that each of so many groups takes: whole turns of write_window.
uint share_of_pairs(uint pairs, uint groups) {
  return divide_up(divide_up(pairs, groups), 2 * GROUP_SIZE) * 2 * GROUP_SIZE;
}
