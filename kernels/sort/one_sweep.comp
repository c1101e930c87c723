// One pass of the radix sort: moves each tile's keys to their places by one digit, reading and writing
// each once. A pass in which all keys agree does nothing. The others take turns at the target and the
// spare arrays, and at two sets of slots, of which each empties the other.
// Assumes nothing about the order or progress of groups. The calls hold the barriers.
#version 460
#include "dispatch/kernel.glsl"
#include "dispatch/tiles.glsl"
#include "sort/scatter.glsl"
#include "sort/look_back.glsl"

#define GB_NAME pairs
#define GB_TYPE uvec2
#define GB_OP GB_ADD
#define GB_PREFER_SHUFFLES
#include <gpubench/scan.glsl>

Arrays from;
Arrays to;
uvec2 next_slots;

uint tiles_needed() { return divide_up(input_size, TILE_SIZE); }

void run_tile(uint tile) {
  if (gb_thread() == 0) s_late_tiles = 0;
  load_keys(from.keys, tile);
  const uint overall_count = has_digit() ? InWords(args.digit_counts).at[args.place * RADIX + gb_thread()] : 0;
  rank_in_subgroup(args.place);
  const uint count = sum_counters();
  publish_count(tile, OWN_COUNT | count);
  if (has_digit()) Words(next_slots).at[tile * RADIX] = 0;
  uvec2 totals;
  const uvec2 starts = pairs_group_exclusive(uvec2(count, overall_count), totals);
  rank_in_tile(starts.x);
  load_payloads(from, tile);
  stage_first_round();
  look_back(from.keys, tile, args.place, count, starts.y - starts.x);
  write_tile(to, args.place);
}

void main() {
  const uint needed = InWords(args.digit_counts).at[args.places * RADIX];
  if ((needed >> args.place & 1) == 0) return;
  const uint earlier = bitCount(needed & (1u << args.place) - 1);
  const bool to_target = bitCount(needed >> args.place) % 2 == 1;
  const Arrays target = ARRAYS(target, target_payload);
  const Arrays spare = ARRAYS(spare, spare_payload);
  from = earlier == 0 ? ARRAYS(source, payload) : to_target ? spare : target;
  to = to_target ? target : spare;
  own_slots = address_of(args.slots, int(earlier % 2 * args.slot_count + gb_thread()), 4);
  next_slots = address_of(args.slots, int((earlier + 1) % 2 * args.slot_count + gb_thread()), 4);
  run_tiles();
}
