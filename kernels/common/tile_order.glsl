// Binds the look-back to args.tile_states, whose first line holds the ticket counter. Include it
// just before the scan.glsl that is to have the look-back.
#extension GL_KHR_memory_scope_semantics : require

#define GB_LOOK_BACK_WORD(index) Words(args.tile_states).at[32 + (index)]
#define GB_LOOK_BACK_WITHHOLD(tile) ((tile & args.withhold_mask) == 1)

shared uint s_ticket;

// Tickets give out tiles in the order that groups start, so that a tile's predecessors are already
// running. Without them the result is the same, but slow on a device that starts groups out of order.
uint claim_tile() {
#if TICKETS
  if (gb_thread() == 0) {
    const uint ticket = atomicAdd(Words(args.tile_states).at[0], 1);
    if (ticket == args.group_count - 1) {
      atomicStore(Words(args.tile_states).at[0], 0u, gl_ScopeDevice, 0, 0);
    }
    s_ticket = ticket;
  }
  barrier();
  return s_ticket;
#else
  return group_index();
#endif
}
