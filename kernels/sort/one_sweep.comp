// One pass of the radix sort: moves each tile's keys to their places by one digit, reading and writing
// each once. A pass in which all keys agree does nothing. The others take turns at the target and the
// spare arrays, and at two sets of slots, of which each empties the other.
// The first TOP_DIGITS passes are for the census's top places, and leave the keys in the spare arrays.
// Assumes nothing about the order or progress of groups. The calls hold the barriers.
#version 460
#include "dispatch/kernel.glsl"
#include "dispatch/tiles.glsl"
#include "sort/census.glsl"
#include "sort/scatter.glsl"
#include "sort/look_back.glsl"

#define GB_NAME pairs
#define GB_TYPE uvec2
#define GB_OP GB_ADD
#define GB_PREFER_SHUFFLES
#include <gpubench/scan.glsl>

uint place;
Arrays from;
Arrays to;
uvec2 next_slots;

uint tiles_needed() { return divide_up(input_size, TILE_SIZE); }

void run_tile(uint tile) {
  if (gb_thread() == 0) s_late_tiles = 0;
  load_keys(from.keys, tile);
  const uint overall_count = has_digit() ? InCensus(args.census).digit_counts[place * RADIX + gb_thread()] : 0;
  rank_in_subgroup(place);
  const uint count = sum_counters();
  publish_count(tile, OWN_COUNT | count);
  if (has_digit()) Words(next_slots).at[tile * RADIX] = 0;
  uvec2 totals;
  const uvec2 starts = pairs_group_exclusive(uvec2(count, overall_count), totals);
  rank_in_tile(starts.x);
  load_payloads(from, tile);
  stage_first_round();
  look_back(from.keys, tile, place, count, starts.y - starts.x);
  write_tile(to, place);
}

// Sets `place`. Returns all the places that this series of passes takes, either the top ones or those
// that differ, and how many passes have run before the series.
uint choose_place(out uint passes_before) {
  InCensus census = InCensus(args.census);
  const uint differing = census.differing_places;
  place = args.pass - TOP_DIGITS;
  passes_before = 0;
  if (TOP_DIGITS == 0) return differing;
  const uint top = census.top_places;
  const uint has_long_tie = census.has_long_tie;
  if (args.pass >= TOP_DIGITS) {
    passes_before = bitCount(top);
    return top == 0 || has_long_tie != 0 ? differing : 0;
  }
  uint left = top;
  for (uint i = 0; i < args.pass; ++i) left &= left - 1;
  place = findLSB(left | 1u << 31);
  return top;
}

void main() {
  uint passes_before;
  const uint places = choose_place(passes_before);
  if ((places >> place & 1) == 0) return;
  const uint earlier = bitCount(places & (1u << place) - 1);
  const bool to_target = bitCount(places >> place) % 2 == uint(args.pass >= TOP_DIGITS);
  const Arrays target = ARRAYS(target, target_payload);
  const Arrays spare = ARRAYS(spare, spare_payload);
  from = earlier == 0 ? ARRAYS(source, payload) : to_target ? spare : target;
  to = to_target ? target : spare;
  const uint turn = passes_before + earlier;
  own_slots = address_of(args.slots, int(turn % 2 * args.slot_count + gb_thread()), 4);
  next_slots = address_of(args.slots, int((turn + 1) % 2 * args.slot_count + gb_thread()), 4);
  run_tiles();
}
