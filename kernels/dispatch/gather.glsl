// Reads the totals that many tiles have published, GATHER_BATCH for each thread and all at once.
// Include it after fold/fold.glsl, bound to the look-back's slots.
#include "fold/highest.glsl"

// A thread's slots are `first`, `first + stride` and so on. Those from `end` count as the identity.
struct SlotBatch {
  uint first;
  uint stride;
  uint end;
};

// Waits a bounded time. Returns a bit for each total that is still missing.
uint poll_totals(SlotBatch slots, out VALUE totals[GATHER_BATCH]) {
  uint missing = 1;
  for (uint polls = 0; polls < GB_LOOK_BACK_PATIENCE && gb_any(missing != 0); ++polls) {
    missing = 0;
    [[unroll]] for (uint i = 0; i < GATHER_BATCH; ++i) {
      const uint slot = slots.first + i * slots.stride;
      const uint state = fold_read_slot(min(slot, slots.end - 1), run_number(), totals[i]);
      if (slot >= slots.end) totals[i] = fold_identity();
      missing |= uint(slot < slots.end && state == GB_SLOT_MISSING) << i;
    }
  }
  return missing;
}

// The whole group computes each total that any thread is missing.
void stand_in_for_missing(SlotBatch slots, uint missing, inout VALUE totals[GATHER_BATCH]) {
  for (;;) {
    const int own = missing != 0 ? int(slots.first + findMSB(missing) * slots.stride) : -1;
    const int late = highest_group_reduce(own);
    if (late < 0) break;
    bool restarts;
    const VALUE total = fold_tile_total(late, restarts);
    [[unroll]] for (uint i = 0; i < GATHER_BATCH; ++i) {
      if (slots.first + i * slots.stride == late) {
        totals[i] = total;
        missing ^= 1u << i;
      }
    }
  }
}
