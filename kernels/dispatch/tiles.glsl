// Gives each tile of a dispatch to one group. With LOOKS_BACK it also numbers the runs and binds the
// look-back to args.tile_states: include it just before the scan.glsl that is to have that.
//
// The first line of args.tile_states holds a counter, from which each tile draws one ticket. A run's
// tiles add 2^TILE_BITS to it between them, so a ticket's high bits number the runs. The host need not
// tell one run from the next, and a command buffer can be replayed.
#extension GL_KHR_memory_scope_semantics : require
#include "dispatch/sizes.glsl"

// Defined by the kernel. The whole group calls run_tile.
uint tiles_needed();
void run_tile(uint tile);

uint tile_count;

// Tickets give out tiles in the order that groups ask, so that a tile's predecessors are already
// running. Without them the result is the same, but slow on a device that starts groups out of order.
bool tickets_give_tiles() {
  return tile_count > 1 && (TICKETS != 0 || (LOOPS != 0 && tile_count > args.group_count));
}

#if LOOKS_BACK || LOOPS || TICKETS

const uint TILE_BITS = 24;
const uint TILE_MASK = (1u << TILE_BITS) - 1;
const uint CLEARING_PERIOD = 1u << 31 - TILE_BITS;  // half the runs after which their numbers repeat

shared uint s_ticket;

#if LOOKS_BACK
#ifndef GB_LOOK_BACK_SLOT_WORDS
#define GB_LOOK_BACK_SLOT_WORDS 32
#endif
#ifndef WRITTEN_SLOT_WORDS
#define WRITTEN_SLOT_WORDS (IN_PLACE != 0 ? 8 : 4)
#endif
#ifndef USED_SLOTS
#define USED_SLOTS (tile_count - 1)  // nobody reads the last tile's
#define MOST_SLOTS args.slot_count
#endif
#define SLOT_WORD(index) Words(args.tile_states).at[LINE_BYTES / 4 + (index)]
#define GB_LOOK_BACK_WORD(index) SLOT_WORD(index)
#if WIDE_ATOMIC
#extension GL_EXT_shader_atomic_int64 : require
layout(buffer_reference, buffer_reference_align = 8) buffer WordPairs { uint64_t at[]; };
#define GB_LOOK_BACK_WORD_PAIR(index) WordPairs(args.tile_states).at[LINE_BYTES / 8 + (index)]
#endif
#define GB_LOOK_BACK_WITHHOLD(tile) (tile == USED_SLOTS || (tile & args.withhold_mask) == 1)
#if IN_PLACE
#define GB_LOOK_BACK_IN_PLACE
#endif

// A slot that fewer tiles have left unwritten would read as current once its run's number came
// round again. So each run zeroes a share of the unused slots.
void clear_unused_slots(uint run) {
  const uint words = min(GB_LOOK_BACK_SLOT_WORDS, WRITTEN_SLOT_WORDS);
  const uint unused = USED_SLOTS;
  [[dont_unroll]] for (uint slot = unused + (run - unused) % CLEARING_PERIOD; slot < MOST_SLOTS;
                       slot += CLEARING_PERIOD) {
    [[unroll]] for (uint i = 0; i < words; ++i) {
      atomicStore(SLOT_WORD(slot * GB_LOOK_BACK_SLOT_WORDS + i), 0u, gl_ScopeDevice, 0, 0);
    }
  }
}
#endif

#define TICKET_COUNTER Words(args.tile_states).at[0]

uint claim_tile() {
  if (!tickets_give_tiles()) return group_index();
  if (gb_thread() == 0) {
    const uint ticket = atomicAdd(TICKET_COUNTER, 1);
    s_ticket = ticket;
    if ((ticket & TILE_MASK) == tile_count - 1) atomicAdd(TICKET_COUNTER, TILE_MASK + 1 - tile_count);
  }
  barrier();
  return s_ticket & TILE_MASK;
}

// Call this once the tile's loads are under way, which hides the wait for the ticket. Thread 0 may
// then use run_number, and the others after a barrier. A lone tile waits for nobody, and needs none.
void await_ticket() {
  if (tickets_give_tiles() || tile_count == 1 || gb_thread() != 0) return;
  s_ticket = atomicAdd(TICKET_COUNTER, group_index() == 0 ? TILE_MASK + 2 - tile_count : 1);
}

uint run_number() { return s_ticket >> TILE_BITS; }

#else

uint claim_tile() { return group_index(); }

#endif

void run_tiles() {
  tile_count = COUNT_ON_DEVICE != 0 ? max(tiles_needed(), 1) : args.group_count;
  if (group_index() >= min(tile_count, args.group_count)) return;
#if LOOPS
  // Each group draws one ticket, and each of the first tiles one more, which makes one for every tile.
  for (;;) {
    const uint tile = claim_tile();
    // This adds 0, but the compiler cannot tell. So it does not work out all that follows from the sizes
    // before the loop, which would fill the registers.
    input_size += tile >> 31;
    tile_count += tile >> 31;
    run_tile(tile);
    if (tile + args.group_count >= tile_count) break;
    barrier();  // before the next tile overwrites shared memory
  }
#else
  run_tile(claim_tile());
#endif
#if LOOKS_BACK
  if (global_thread() == 0 && tile_count > 1) clear_unused_slots(run_number());
#endif
}
