// Appends a tile of inputs that claim several slots each. The kept ones are packed in shared memory,
// and are then the parents of the slots, which the whole group fills four at a time, in whole cache
// lines. Positions count from the tile's first slot.
// The barrier in place_tile completes the parents. Others part a window's index from its use.
#version 460
#include "dispatch/kernel.glsl"
#include "append/rows.glsl"
#include "expand/parent_index.glsl"

const uint SLOTS_PER_LINE = LINE_BYTES / 4;

shared uint s_values[TILE_SIZE];
shared uint s_starts[VARYING != 0 ? TILE_SIZE : 1];

int start_of_parent(uint parent) { return int(s_starts[parent]); }

// Turns the parents' slots into their starts, and returns the total.
uint scan_starts(uint parents) {
  barrier();
  // An odd stride keeps neighbouring threads in different banks.
  const uint share = divide_up(parents, GROUP_SIZE) | 1;
  const uint first = gb_thread() * share;
  const uint end = min(first + share, parents);
  uint own = 0;
  for (uint parent = first; parent < end; ++parent) own += s_starts[parent];
  uint total;
  uint start = slots_group_exclusive(own, total);
  for (uint parent = first; parent < end; ++parent) {
    const uint slots = s_starts[parent];
    s_starts[parent] = start;
    start += slots;
  }
  return total;
}

// The values of four slots from `position`, which is at `place` in its window. A slot outside the tile
// gets any value.
uvec4 values_at(uint position, uint place) {
  const IndexWord word = VARYING != 0 ? index_word(place) : IndexWord(0, 0);
  uvec4 values;
  [[unroll]] for (uint i = 0; i < 4; ++i) {
    values[i] = s_values[VARYING != 0 ? parent_at(word, place + i)
                                      : min((position + i) / PER_ITEM, TILE_SIZE - 1)];
  }
  return values;
}

void fill_tile(uint first_slot, uint slots, uint parents) {
  const uint before = ELEMENTS_BEFORE(args.target, 4);
  const uint lead = (before + first_slot) % SLOTS_PER_LINE;
  for (uint window = 0; window < lead + slots; window += WINDOW_SIZE) {
    const uint length = min(lead + slots - window, WINDOW_SIZE);
    if (VARYING != 0) {
      if (window > 0) barrier();
      index_parents(int(window - lead), length, parents);
      barrier();
    }
    for (uint place = 4 * gb_thread(); place < length; place += 4 * GROUP_SIZE) {
      const uint position = window + place - lead;  // wraps, and so fails every test, before the tile
      const uvec4 values = values_at(position, place);
      if (position < slots && position + 3 < slots) {
        OutQuads(LINE_OF(args.target)).at[(before + first_slot + position) / 4] = values;
      } else {
        [[unroll]] for (uint i = 0; i < 4; ++i) {
          if (position + i < slots) Words(args.target).at[first_slot + position + i] = values[i];
        }
      }
    }
  }
}

void run_tile(uint tile) {
  uint parents;
  uint next = load_tile(tile, parents);
  uint total = parents * PER_ITEM;
  if (VARYING == 0) publish_tile(tile, total);
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    const uint parent = place_in(row, next);
    if (is_kept(row_keys[row])) {
      s_values[parent] = value_in(tile, row);
      if (VARYING != 0) s_starts[parent] = slots_of(row_keys[row]);
    }
  }
  if (VARYING != 0) {
    total = scan_starts(parents);
    publish_tile(tile, total);
  }
  const uint first = place_tile(tile, total);
  if (total > 0 && first < args.capacity) fill_tile(first, min(total, args.capacity - first), parents);
}

void main() { run_tiles(); }
