// Appends a tile of inputs that claim several slots each. The kept ones are packed in shared memory,
// MOST_PARENTS in each round. They are then the parents of the round's slots, which the whole group
// fills four at a time, in whole cache lines. Positions count from the round's first slot.
// Barriers part the writing of the parents, and of a window's index, from their use.
#version 460
#include "dispatch/kernel.glsl"
#include "append/rows.glsl"
#include "expand/parent_index.glsl"

shared uint s_values[MOST_PARENTS];
shared uint s_starts[VARYING != 0 ? MOST_PARENTS : 1];

int start_of_parent(uint parent) { return int(s_starts[parent]); }

// `next` counts from the round's first parent, and wraps in subgroups that begin before it.
void pack_parents(uint tile, uint next) {
  if (next + ROWS * GB_LANES >= MOST_PARENTS + ROWS * GB_LANES) return;
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    const uint parent = place_in(row, 1, next);
    if (is_kept(row_keys[row]) && parent < MOST_PARENTS) {
      s_values[parent] = value_in(tile, row);
      if (VARYING != 0) s_starts[parent] = row_keys[row];
    }
  }
}

// Turns the parents' keys into their starts, and returns the total.
uint scan_starts(uint parents) {
  barrier();
  // An odd stride keeps neighbouring threads in different banks.
  const uint share = divide_up(parents, GROUP_SIZE) | 1;
  const uint first = gb_thread() * share;
  const uint end = min(first + share, parents);
  uint own = 0;
  for (uint parent = first; parent < end; ++parent) own += slots_of_kept(s_starts[parent]);
  uint total;
  uint start = slots_group_exclusive(own, total);
  for (uint parent = first; parent < end; ++parent) {
    const uint slots = slots_of_kept(s_starts[parent]);
    s_starts[parent] = start;
    start += slots;
  }
  return total;
}

// The values of four slots from `position`, which is at `place` in its window. A slot outside the round
// gets any value.
uvec4 values_at(uint position, uint place) {
  const IndexWord word = VARYING != 0 ? index_word(place) : IndexWord(0, 0);
  uvec4 values;
  [[unroll]] for (uint i = 0; i < 4; ++i) {
    values[i] = s_values[VARYING != 0 ? parent_at(word, place + i)
                                      : min((position + i) / PER_ITEM, MOST_PARENTS - 1)];
  }
  return values;
}

void fill_round(uint first_slot, uint slots, uint parents) {
  const uint lead = lead_of(first_slot);
  for (uint window = 0; window < lead + slots; window += WINDOW_SIZE) {
    const uint length = min(lead + slots - window, WINDOW_SIZE);
    if (VARYING != 0) {
      if (window > 0) barrier();
      index_parents(int(window - lead), length, parents);
      barrier();
    }
    for (uint place = 4 * gb_thread(); place < length; place += 4 * GROUP_SIZE) {
      const uint position = window + place - lead;
      fill_four_slots(first_slot, position, slots, values_at(position, place));
    }
  }
}

void run_tile(uint tile) {
  load_tile(tile);
  uint own = 0;
  [[unroll]] for (uint row = 0; row < ROWS; ++row) own += uint(is_kept(row_keys[row]));
  uint kept;
  const uint kept_before = slots_across_subgroups(slots_whole_reduce(own), kept);
  const uint total = VARYING != 0 ? slots_group_reduce(own_slots()) : kept * PER_ITEM;
  publish_tile(tile, total);

  // The first round's packing hides the wait for earlier tiles.
  uint first;
  for (uint done = 0;; done += MOST_PARENTS) {
    const uint parents = min(kept - done, MOST_PARENTS);
    forget_tests(kept - done);
    pack_parents(tile, kept_before - done);
    const uint slots = VARYING != 0 ? scan_starts(parents) : parents * PER_ITEM;
    if (done == 0) {
      first = place_tile(tile, total);
    } else {
      barrier();
    }
    if (slots == 0 || first >= args.capacity) break;
    fill_round(first, min(slots, args.capacity - first), parents);
    if (done + parents == kept) break;
    first += slots;
    barrier();
  }
}

void main() { run_tiles(); }
