// The first pass of the radix sort: counts the digits in all PLACES at once, and empties the slots of
// the first look-back. The last group to finish writes the census, and leaves args.tallies zero for the
// next run. Barriers part clearing, counting and flushing.
#version 460
#include "dispatch/kernel.glsl"
#include "dispatch/last_group.glsl"
#include "sort/census.glsl"
#include "histogram/stream_keys.glsl"
#include "histogram/tally.glsl"
#if TOP_DIGITS
#include "sort/top_places.glsl"
#endif

shared uint s_agreed_places;

// A key is taken apart a word at a time, since shifts of a wide one by a lane's own amount are slow.
const uint WORD_PLACES = KEY_WORDS == 1 ? PLACES : 32 / DIGIT_BITS;

// The bins of a digit's places are adjacent. Lanes that share a copy of them start at different places
// of a word, and so in different banks.
void take_key(Key key) {
  [[unroll]] for (uint i = 0; i < PLACES; ++i) {
    const uint first = i - i % WORD_PLACES;
    const uint word = bits_from(sort_key(key), first_bit_of(first));
    const uint step = (gb_thread() / COPIES + i) % min(WORD_PLACES, PLACES - first);
    tally((word >> step * DIGIT_BITS) % RADIX * PLACES + first + step);
  }
}

void hand_on_counts() {
  const uint TURNS = (TALLY_BINS + GROUP_SIZE - 1) / GROUP_SIZE;
  uint counts[TURNS];
  [[unroll]] for (uint turn = 0; turn < TURNS; ++turn) {
    const uint bin = turn * GROUP_SIZE + gb_thread();
    counts[turn] = 0;
    if (bin < TALLY_BINS) counts[turn] = atomicExchange(Words(args.tallies).at[bin], 0);
  }
  [[unroll]] for (uint turn = 0; turn < TURNS; ++turn) {
    const uint bin = turn * GROUP_SIZE + gb_thread();
    if (bin < TALLY_BINS) {
      const uint place = bin % PLACES;
      Census(args.census).digit_counts[place * RADIX + bin / PLACES] = counts[turn];
      if (counts[turn] == input_size) atomicOr(s_agreed_places, 1u << place);
    }
  }
  barrier();
  // Even equal keys need one pass, to reach the target.
  const uint differing = max(~s_agreed_places & (1u << PLACES) - 1, 1);
  if (gb_thread() == 0) Census(args.census).differing_places = differing;
#if TOP_DIGITS
  const uint top = choose_top_places(differing);
  if (gb_thread() == 0) {
    Census(args.census).top_places = top;
    Census(args.census).has_long_tie = 0;
  }
#endif
}

void main() {
  const uint groups = busy_groups(args.group_count);
  if (group_index() >= groups) return;
  if (gb_thread() == 0) s_agreed_places = 0;
  clear_tally();
  const uint slot_quads = divide_up(input_size, args.scatter_tile) * (RADIX / 4);
  for (uint i = global_thread(); i < slot_quads; i += groups * GROUP_SIZE) {
    OutQuads(args.slots).at[i] = uvec4(0);
  }
  barrier();
  stream_keys(group_index(), groups);
  barrier();
  flush_tally(args.tallies, TALLY_BINS, false);
  if (is_last_of(groups, address_of(args.tallies, int(TALLY_BINS), 4))) hand_on_counts();
}
