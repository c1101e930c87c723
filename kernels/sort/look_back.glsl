// Decoupled look-back for every digit at once: thread d sums the counts of digit d in earlier tiles.
// A slot is one word, with its state above its count, and it starts empty. After a bounded wait the
// group counts a late tile's digits itself, so nothing depends on the progress of other groups.
#extension GL_KHR_memory_scope_semantics : require

const uint OWN_COUNT = 1u << 30;
const uint PREFIX_COUNT = 2u << 30;  // of the tile and all before it
const uint COUNT_MASK = OWN_COUNT - 1;

const uint PATIENCE = 256;

shared uint s_late_tiles;  // one more than the highest tile for which some thread waited in vain

uvec2 own_slots;  // the address of this thread's slot in tile 0

void publish_count(uint tile, uint slot) {
  // Nobody reads the last tile's. The mask's tiles publish nothing, as if their groups had stalled.
  if (!has_digit() || tile == tile_count - 1 || (tile & args.withhold_mask) == 1) return;
  atomicStore(Words(own_slots).at[tile * RADIX], slot, gl_ScopeDevice, 0, 0);
}

// Reads SLOTS_AT_ONCE tiles a step, from `unread` down. All lanes leave the loop together.
void walk_back(inout uint unread, inout uint before) {
  for (uint polls = 0; polls < PATIENCE && gb_any(unread > 0);) {
    Words slots = Words(address_of(own_slots, int((unread - SLOTS_AT_ONCE) * RADIX), 4));
    uint read[SLOTS_AT_ONCE];
    [[unroll]] for (uint i = 0; i < SLOTS_AT_ONCE; ++i) {
      read[i] = 0;
      if (i < unread) read[i] = atomicLoad(slots.at[(SLOTS_AT_ONCE - 1 - i) * RADIX], gl_ScopeDevice, 0, 0);
    }
    bool goes_on = true;
    [[unroll]] for (uint i = 0; i < SLOTS_AT_ONCE; ++i) {
      const uint slot = mix(0u, read[i], goes_on);
      before += slot & COUNT_MASK;
      unread = mix(unread - (slot >> 30), 0u, slot >= PREFIX_COUNT);
      goes_on = slot >> 30 == 1;
    }
    polls = gb_any(read[0] != 0) ? 0 : polls + 1;
  }
}

// The count of this thread's digit in a whole tile. Barriers part its stages.
uint recount(uvec2 keys, uint tile, uint place) {
  if (has_digit()) s_offsets[gb_thread()] = 0;
  barrier();
  if (gb_thread() == 0) s_late_tiles = 0;
  [[dont_unroll]] for (uint row = 0; row < ROWS; ++row) {
    atomicAdd(s_offsets[digit_of(InKeys(keys).at[tile * TILE_SIZE + index_of(row)], place)], 1);
  }
  barrier();
  return has_digit() ? s_offsets[gb_thread()] : 0;
}

// Sets s_offsets to `offset` plus the count in earlier tiles, and ends on a barrier.
void look_back(uvec2 keys, uint tile, uint place, uint own_count, uint offset) {
  uint unread = has_digit() ? tile : 0;
  uint before = 0;
  for (;;) {
    walk_back(unread, before);
    if (unread > 0) atomicMax(s_late_tiles, unread);
    if (unread == 0) publish_count(tile, PREFIX_COUNT | before + own_count);
    if (has_digit()) s_offsets[gb_thread()] = offset + before;
    barrier();
    const uint late = s_late_tiles;
    if (late == 0) break;
    const uint count = recount(keys, late - 1, place);
    before += mix(0u, count, unread == late);
    unread -= uint(unread == late);
  }
}
