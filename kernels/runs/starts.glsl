// Marks the places of a tile at which runs start. Places are positions of fold/chunks.glsl, counted
// from the tile's first. Each subgroup reads a contiguous part, in rows of one key a lane.
#define MARKED_POSITIONS (GROUP_SIZE * ITEMS_PER_THREAD)
#include "segmented/start_mask.glsl"

const uint TILE_SIZE = MARKED_POSITIONS;
const uint PART_SIZE = GB_LANES * ITEMS_PER_THREAD;

// It wraps for a place before the input.
uint element_at(uint tile, uint place) { return tile * TILE_SIZE + place - source_begin(); }

uint row_keys[ITEMS_PER_THREAD];
uint key_before;  // the part's first

void load_keys(uint tile) {
  const uint first = element_at(tile, gb_subgroup() * PART_SIZE);
  InWords keys = InWords(address_of(KEYS, int(first + gb_lane()), 4));
  key_before = 0;
  if (first - 1 < input_size) key_before = key_at(first - 1);
  [[unroll]] for (uint row = 0; row < ITEMS_PER_THREAD; ++row) {
    row_keys[row] = 0;
    if (first + gb_lane() + row * GB_LANES < input_size) row_keys[row] = keys.at[row * GB_LANES];
  }
}

void mark_row(uint row, bool starts) {
  const uvec4 ballot = gb_ballot(starts);
  const uint place = gb_subgroup() * PART_SIZE + row * GB_LANES;
  if (GB_LANES < 32) {
    if (gb_lane() == 0) atomicOr(s_starts[place / 32], ballot.x << place % 32);
  } else {
    [[unroll]] for (uint i = 0; i < GB_LANES / 32; ++i) s_starts[place / 32 + i] = ballot[i];
  }
}

bool differs_from_previous(uint row) {
  const uint above = row == 0 ? key_before : row_keys[max(row, 1) - 1];
  const uint offered = mix(row_keys[row], above, gb_lane() == GB_LANES - 1);
  return row_keys[row] != gb_read_lane(offered, (gb_lane() - 1) % GB_LANES);
}

// Barriers must part it from clearing the mask, and from reading it.
void mark_starts(uint tile) {
  [[unroll]] for (uint row = 0; row < ITEMS_PER_THREAD; ++row) mark_row(row, differs_from_previous(row));
  if (tile > 0 && (tile + 1) * TILE_SIZE <= source_end()) return;
  // Only the tiles at the two ends of the input have bits to put right.
  barrier();
  if (gb_thread() >= MARKED_WORDS) return;
  const int first = int(element_at(tile, gb_thread() * 32));
  const ivec2 ends = ivec2(0, input_size) - first;
  const uvec2 at = mix(uvec2(0), uvec2(1) << (ends & 31), lessThan(uvec2(ends), uvec2(32)));
  const uvec2 below = mix(at - 1, uvec2(0), lessThan(ends, ivec2(0)));
  s_starts[gb_thread()] = s_starts[gb_thread()] & below.y & ~below.x | at.x | at.y;
}
