// Finds each key's rank in its tile, in the stable order of one digit.
//
// An atomic for each key is the quickest way, but Vulkan does not say in which order a subgroup's
// atomics are served. So the subgroup checks its ranks, and if they are not stable, uses ballots.
// Subgroups choose for themselves, but their lanes never part, since they might not meet again.
#include "sort/tile.glsl"

// For each key: the index of its counter, above its rank among the subgroup's keys with that digit.
uint tile_tags[ROWS];
uint tile_slots[ROWS / 2];  // for each key, 16 bits: its rank in the whole tile, spread

// Takes one rank, or two in a word. Consecutive keys have ranks a constant apart, and without this
// they could all be in one bank of shared memory.
uint spread(uint ranks) { return ranks ^ ranks >> 5 & 0x1F001F; }

void rank_by_ballots(uint place) {
  clear_counters();
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    const uint digit = digit_of(tile_keys[row], place);
    uvec4 peers = gb_ballot(true);
    [[unroll]] for (uint bit = 0; bit < DIGIT_BITS; ++bit) {
      const bool is_set = (digit & 1u << bit) != 0;
      peers &= gb_ballot(is_set) ^ uvec4(mix(~0u, 0u, is_set));
    }
    const uint first = s_words[counter_of(digit)];
    gb_subgroup_barrier();
    set_counter(digit, first + gb_ballot_count(peers));
    gb_subgroup_barrier();
    tile_tags[row] = first + gb_ballot_count_below(peers);
  }
}

void rank_by_atomic(uint row, uint place) {
  const uint counter = counter_of(digit_of(tile_keys[row], place));
#if ODD_LANES_FIRST
  [[unroll]] for (uint turn = 0; turn < 2; ++turn) {
    if (gb_lane() % 2 != turn) tile_tags[row] = atomicAdd(s_words[counter], 1);
    gb_subgroup_barrier();
  }
#else
  // Where all lanes plainly add the same, NVIDIA's driver tests for equal addresses before each atomic.
  tile_tags[row] = atomicAdd(s_words[counter], uint(gb_thread() != ~args.group_count));
#endif
}

// Exchanges link the keys of each digit in a chain. If both index and rank grow at every link, the
// two agree. The last link then leaves the count in the counter's low half.
bool ranks_are_stable() {
  clear_counters();
  uint steps = 0;
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    const uint link = tile_tags[row] + (row * GB_LANES + gb_lane() << 16) + 1;
    steps |= link - atomicExchange(s_words[tile_tags[row] >> 16], link);
  }
  return !gb_any((steps & 0x80008000u) != 0);
}

// Where equal keys are alike, any order will do among those that agree in the digits sorted so far.
// The subgroup's all do if its first and last do. The padding must stay at the end, though.
bool any_order_will_do(uint place) {
#if PAYLOAD_WORDS == 0 && WHOLE_KEYS && !FLOAT_KEYS
  const Key differing = gb_read_lane(tile_keys[0], 0) ^ gb_read_lane(tile_keys[ROWS - 1], GB_LANES - 1);
  return tile_size == TILE_SIZE && lowest_bit(differing) >= first_bit_of(place);
#else
  return false;
#endif
}

// Returns whether all the subgroup's keys have one digit, and so are in order already.
bool rank_as_they_are(uint place) {
  const Key first = gb_read_lane(ordered(tile_keys[0]), 0);
  Key differing = Key(0);
  [[unroll]] for (uint row = 0; row < ROWS; ++row) differing |= ordered(tile_keys[row]) ^ first;
  if (gb_any(digit_in(differing, place) != 0)) return false;
  const uint digit = digit_in(first, place);
  clear_counters();
  set_counter(digit, ROWS * GB_LANES);
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    tile_tags[row] = (counter_of(digit) << 16) + row * GB_LANES + gb_lane();
  }
  return true;
}

// Returns whether it succeeded.
bool rank_by_atomics(uint place) {
  clear_counters();
  rank_by_atomic(0, place);
  // Atomics on one address take their turns, and then ballots are quicker.
  const uint CROWD = max(GB_LANES / 4, 3);
  if (gb_any((tile_tags[0] & 0xFFFF) >= CROWD)) return rank_as_they_are(place);
  [[unroll]] for (uint row = 1; row < ROWS; ++row) rank_by_atomic(row, place);
  if (any_order_will_do(place)) return true;
  return ranks_are_stable();
}

// Ranks the subgroup's keys among those with the same digit, and counts them.
void rank_in_subgroup(uint place) {
  bool is_ranked = false;
  if (BY_BALLOTS == 0) is_ranked = rank_by_atomics(place);
  if (!is_ranked) rank_by_ballots(place);
}

// Takes the rank of the tile's first key with this thread's digit. It holds a barrier.
void rank_in_tile(uint rank) {
  if (has_digit()) {
    [[unroll]] for (uint i = 0; i < SUBGROUPS; ++i) {
      const uint count = count_in(i);
      s_words[i * RADIX + gb_thread()] = rank;
      rank += count;
    }
  }
  barrier();
  [[unroll]] for (uint i = 0; i < ROWS / 2; ++i) {
    const uvec2 tags = uvec2(tile_tags[2 * i], tile_tags[2 * i + 1]);
    tile_slots[i] = spread((tags.x & 0xFFFF) + s_words[tags.x >> 16] + (tags.y + s_words[tags.y >> 16] << 16));
  }
}
