// Part of scan.glsl: decoupled look-back, which gives a tile the total of all earlier tiles within
// one dispatch. It needs no forward progress between groups: after a bounded wait, the group
// computes a late tile's total itself.
//
// A tile's slot holds its value in 16-bit pieces, each in a word with the slot's state and the
// number of the run. A reader trusts the slot only when all its words carry the same tag, so
// relaxed 32-bit atomics suffice, and slots need no reset between runs.
#ifndef GB_LOOK_BACK_GLSL
#define GB_LOOK_BACK_GLSL
#extension GL_KHR_memory_scope_semantics : require

// A cache line for each tile keeps one tile's writes from stalling the readers of another.
#ifndef GB_LOOK_BACK_SLOT_WORDS
#define GB_LOOK_BACK_SLOT_WORDS 32
#endif

// Fruitless polls before the group stops waiting for a tile.
#ifndef GB_LOOK_BACK_PATIENCE
#define GB_LOOK_BACK_PATIENCE 256
#endif

// Subgroups that read earlier slots side by side. More than one helps only where so few tiles run
// that all finish at once.
#ifndef GB_LOOK_BACK_READERS
#define GB_LOOK_BACK_READERS 1
#endif

// Tiles for which this holds publish nothing, as if their groups had stalled.
#ifndef GB_LOOK_BACK_WITHHOLD
#ifdef GB_WITHHOLD_EVERY
#define GB_LOOK_BACK_WITHHOLD(tile) ((tile) % GB_WITHHOLD_EVERY == 1)
#else
#define GB_LOOK_BACK_WITHHOLD(tile) false
#endif
#endif

const uint GB_SLOT_MISSING = 0;
const uint GB_SLOT_TOTAL = 1;   // of this tile alone
const uint GB_SLOT_PREFIX = 2;  // of this tile and all that count before it

struct GbTile {
  uint index;
  uint run;       // grows by one with each dispatch that uses the slots
  bool restarts;  // a segment starts in the tile, so later tiles need look no further back
};

shared uint gb_s_unread_tiles[GB_LOOK_BACK_READERS];

uint gb_slot_tag(uint run, uint state) { return run << 18 | state << 16; }

// In place, a slot also holds a copy of the tile's own total, which no prefix replaces.
uint gb_saved_total_word(uint tile) { return tile * GB_LOOK_BACK_SLOT_WORDS + 4; }
#endif

// The vector that gb_to_bits makes of a value.
#ifndef GB_LOOK_BACK_BITS
#define GB_LOOK_BACK_BITS uvec2
#endif

// Defined by the caller: the total that `tile` would publish. The whole group calls it.
GB_TYPE GB_FN(tile_total)(uint tile, out bool restarts);

shared GB_TYPE GB_FN(s_read_totals)[GB_LOOK_BACK_READERS];

// Two adjacent words, of which the first has an even index.
void GB_FN(write_pair)(uint first, uvec2 words) {
#ifdef GB_LOOK_BACK_WORD_PAIR
  atomicStore(GB_LOOK_BACK_WORD_PAIR(first / 2), packUint2x32(words), gl_ScopeDevice, 0, 0);
#else
  atomicStore(GB_LOOK_BACK_WORD(first), words.x, gl_ScopeDevice, 0, 0);
  atomicStore(GB_LOOK_BACK_WORD(first + 1), words.y, gl_ScopeDevice, 0, 0);
#endif
}

uvec2 GB_FN(read_pair)(uint first) {
#ifdef GB_LOOK_BACK_WORD_PAIR
  return unpackUint2x32(atomicLoad(GB_LOOK_BACK_WORD_PAIR(first / 2), gl_ScopeDevice, 0, 0));
#else
  return uvec2(atomicLoad(GB_LOOK_BACK_WORD(first), gl_ScopeDevice, 0, 0),
               atomicLoad(GB_LOOK_BACK_WORD(first + 1), gl_ScopeDevice, 0, 0));
#endif
}

void GB_FN(write_words)(uint first, uint run, uint state, GB_TYPE value) {
  const GB_LOOK_BACK_BITS bits = gb_to_bits(value);
  [[unroll]] for (uint i = 0; i < gb_bit_width(value) / 32; ++i) {
    GB_FN(write_pair)(first + 2 * i, gb_slot_tag(run, state) | uvec2(bits[i] & 0xFFFF, bits[i] >> 16));
  }
}

uint GB_FN(read_words)(uint first, uint run, out GB_TYPE value) {
  GB_LOOK_BACK_BITS bits = GB_LOOK_BACK_BITS(0);
  uint in_any = 0;
  uint in_all = ~0u;
  [[unroll]] for (uint i = 0; i < gb_bit_width(GB_FN(identity)()) / 32; ++i) {
    const uvec2 words = GB_FN(read_pair)(first + 2 * i);
    bits[i] = words.x & 0xFFFF | words.y << 16;
    in_any |= words.x | words.y;
    in_all &= words.x & words.y;
  }
  gb_from_bits(bits, value);
  const bool current = ((in_any ^ in_all) >> 16 | (in_all ^ gb_slot_tag(run, 0)) >> 18) == 0;
  return mix(GB_SLOT_MISSING, in_all >> 16 & 3, current);
}

void GB_FN(write_slot)(GbTile tile, uint state, GB_TYPE value) {
  if (GB_LOOK_BACK_WITHHOLD(tile.index)) return;
  GB_FN(write_words)(tile.index * GB_LOOK_BACK_SLOT_WORDS, tile.run, state, value);
}

uint GB_FN(read_slot)(uint tile, uint run, out GB_TYPE value) {
  return GB_FN(read_words)(tile * GB_LOOK_BACK_SLOT_WORDS, run, value);
}

// The total of a tile that is late. The whole group calls it.
GB_TYPE GB_FN(stand_in)(uint tile, uint run, out bool restarts) {
  GB_TYPE total = GB_FN(tile_total)(tile, restarts);
#ifdef GB_LOOK_BACK_IN_PLACE
  // The tile's owner may have overwritten it meanwhile. But it saves its total before it does, so if
  // that is still missing after these reads, they saw the tile whole.
  memoryBarrierBuffer();
  barrier();
  if (gb_thread() == 0) {
    GB_TYPE saved;
    gb_s_unread_tiles[0] = GB_FN(read_words)(gb_saved_total_word(tile), run, saved);
    GB_FN(s_read_totals)[0] = saved;
  }
  barrier();
  const uint state = gb_s_unread_tiles[0];
  if (state != GB_SLOT_MISSING) total = GB_FN(s_read_totals)[0];
  barrier();
#endif
  return total;
}

// One subgroup folds the published slots from `unread` down to `stop`, a slot a lane. It leaves
// `unread` at `stop`, at 0 if it met a prefix, or just above a tile that stays missing. All lanes
// leave the loop together.
GB_TYPE GB_FN(walk_back)(uint run, int stop, inout uint unread) {
  GB_TYPE prefix = GB_FN(identity)();
  for (uint polls = 0; unread > stop && polls < GB_LOOK_BACK_PATIENCE;) {
    const int tile = int(unread + gb_lane() - GB_LANES);
    GB_TYPE value;
    const uint state = GB_FN(read_slot)(max(tile, stop), run, value);

    // One ballot of both conditions takes more registers on NVIDIA.
    const int missing = gb_ballot_highest(gb_ballot(state == GB_SLOT_MISSING) | gb_ballot(tile < stop));
    const int known = gb_ballot_highest(gb_ballot(state == GB_SLOT_PREFIX));
    const bool complete = known > missing;
    const uint first = complete ? known : missing + 1;
    value = GB_FN(select)(gb_lane() < first, GB_FN(identity)(), value);
    prefix = GB_FN(combine)(GB_FN(whole_reduce)(value), prefix);
    unread = complete ? 0 : unread - (GB_LANES - first);
    polls = first == GB_LANES ? polls + 1 : 0;
  }
  return prefix;
}

// Extends `prefix` over as many earlier tiles as have published. Each reader takes one step's worth
// of slots, and the last goes on as far as it must.
void GB_FN(read_back)(uint run, inout uint unread, inout GB_TYPE prefix) {
  const uint readers = min(GB_LOOK_BACK_READERS, gl_WorkGroupSize.x / GB_LANES);
  const uint reader = gb_subgroup();
  if (reader < readers) {
    uint left = max(int(unread - reader * GB_LANES), 0);
    const int stop = reader == readers - 1 ? 0 : max(int(left - GB_LANES), 0);
    const GB_TYPE total = GB_FN(walk_back)(run, stop, left);
    if (gb_lane() == 0) {
      GB_FN(s_read_totals)[reader] = total;
      gb_s_unread_tiles[reader] = left;
    }
  }
  barrier();
  const uint start = unread;
  [[unroll]] for (uint i = 0; i < GB_LOOK_BACK_READERS; ++i) {
    if (i < readers && unread + i * GB_LANES == start) {
      prefix = GB_FN(combine)(GB_FN(s_read_totals)[i], prefix);
      unread = gb_s_unread_tiles[i];
    }
  }
}

// Optional, and best called before the tile's loads: brings its slot into the cache meanwhile.
void GB_FN(prefetch_slot)(uint tile) {
  if (gb_thread() != 0) return;
#ifdef GB_LOOK_BACK_WORD_PAIR
  atomicOr(GB_LOOK_BACK_WORD_PAIR(tile * GB_LOOK_BACK_SLOT_WORDS / 2), 0ul);
#else
  atomicOr(GB_LOOK_BACK_WORD(tile * GB_LOOK_BACK_SLOT_WORDS), 0u);
#endif
}

// Call this as soon as the tile's total is known: later tiles are waiting for it.
void GB_FN(publish)(GbTile tile, GB_TYPE total) {
  const uint state = tile.index == 0 || tile.restarts ? GB_SLOT_PREFIX : GB_SLOT_TOTAL;
  if (gb_thread() == 0) GB_FN(write_slot)(tile, state, total);
#ifdef GB_LOOK_BACK_IN_PLACE
  // The last thread waits for the fence while the first ones look back, whose barrier then keeps the
  // group's stores behind it.
  if (gb_thread() == gl_WorkGroupSize.x - 1) {
    GB_FN(write_words)(gb_saved_total_word(tile.index), tile.run, state, total);
    memoryBarrierBuffer();
  }
#endif
}

// Returns what precedes the tile. The whole group calls it, after publishing.
GB_TYPE GB_FN(look_back)(GbTile tile, GB_TYPE total) {
  GB_TYPE prefix = GB_FN(identity)();
  uint unread = tile.index;
  for (;;) {
    GB_FN(read_back)(tile.run, unread, prefix);
    if (unread == 0) break;

    barrier();  // everyone has read the words that the next round overwrites
    bool restarts;
    prefix = GB_FN(combine)(GB_FN(stand_in)(unread - 1, tile.run, restarts), prefix);
    unread = restarts ? 0 : unread - 1;
  }
  barrier();  // the same, for a look-back that follows
  if (gb_thread() == 0 && !tile.restarts) {
    GB_FN(write_slot)(tile, GB_SLOT_PREFIX, GB_FN(combine)(prefix, total));
  }
  return prefix;
}
