// A group's counts of TALLY_BINS bins. Each bin has COPIES counters in adjacent banks of shared
// memory, among which the lanes spread their atomics. Barriers must part the three stages.
shared uint s_tally[TALLY_BINS * COPIES];

void clear_tally() {
  for (uint i = gb_thread(); i < TALLY_BINS * COPIES; i += GROUP_SIZE) s_tally[i] = 0;
}

void tally(uint bin) { atomicAdd(s_tally[bin * COPIES + gb_thread() % COPIES], 1); }

// Adds the first so many bins to those at `totals`, or replaces those if no other group has a part in them.
void flush_tally(uvec2 totals, uint bins, bool is_alone) {
  for (uint bin = gb_thread(); bin < bins; bin += GROUP_SIZE) {
    uint count = 0;
    // Neighbouring bins start at different copies, and so in different banks.
    [[unroll]] for (uint i = 0; i < COPIES; ++i) {
      count += s_tally[bin * COPIES + (bin * COPIES / 32 + i) % COPIES];
    }
    if (is_alone) {
      Words(totals).at[bin] = count;
    } else if (count != 0) {
      atomicAdd(Words(totals).at[bin], count);
    }
  }
}
