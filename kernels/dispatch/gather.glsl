// Reads the totals that many tiles have published, GATHER_BATCH for each thread and all at once.
#include "fold/highest.glsl"

// Defined by the kernel: whether a slot's total has been published, and if so its value.
bool read_total(uint slot, out VALUE total);
// Defined by the kernel: the total that a slot would get. The whole group calls it.
VALUE stand_in_for(uint slot);

// A thread's slots are `first`, `first + stride` and so on. Those from `end` count as the identity.
struct SlotBatch {
  uint first;
  uint stride;
  uint end;
};

// Waits a bounded time. Returns whether all of this thread's totals came.
bool poll_totals(SlotBatch slots, out VALUE totals[GATHER_BATCH]) {
  const uint PATIENCE = 256;
  bool has_all = false;
  for (uint polls = 0; polls < PATIENCE && gb_any(!has_all); ++polls) {
    has_all = true;
    [[unroll]] for (uint i = 0; i < GATHER_BATCH; ++i) {
      const uint slot = slots.first + i * slots.stride;
      const bool has_come = read_total(min(slot, slots.end - 1), totals[i]);
      if (slot >= slots.end) totals[i] = fold_identity();
      if (slot < slots.end && !has_come) has_all = false;
    }
  }
  return has_all;
}

// The total of one slot for each thread, with no wait: the whole group computes those that are missing.
VALUE total_or_stand_in(uint slot, uint end) {
  VALUE total;
  const bool has_come = read_total(min(slot, end - 1), total);
  int missing = mix(int(slot), -1, has_come || slot >= end);
  for (;;) {
    const int late = highest_group_reduce(missing);
    if (late < 0) break;
    total = mix(total, stand_in_for(late), missing == late);
    missing = mix(missing, -1, missing == late);
  }
  return mix(total, fold_identity(), slot >= end);
}
