// Chooses the fewest top places, up to TOP_DIGITS, in which few keys tie. Sorting by those and then
// breaking the ties takes fewer passes. The counts of digits cannot tell, since the digits of real keys
// depend on each other, so the group looks for ties in a sample. A wrong guess costs only time.
const uint SAMPLE_ROWS = 8;

// Keys in the average key's tie. Breaking ties of this length takes about as long as two passes.
const uint BEARABLE_TIE = 4;

shared uint s_sampled_ties[TOP_DIGITS];

uint scrambled(uint word) {
  word = (word ^ word >> 16) * 0x9E3779B1u;
  word = (word ^ word >> 15) * 0xB504F333u;
  return word ^ word >> 16;
}

uint scaled_below(uint word, uint limit) {
  uint high;
  uint low;
  umulExtended(word, limit, high, low);
  return high;
}

// Each sampled key leaves a hash of its top bits in s_tally, where one that ties with it will look.
bool ties_with_earlier(Key top_bits, uint salt) {
  const uint hash = scrambled(scrambled(top_word(top_bits) + salt) + uvec2(top_bits).x);
  return atomicExchange(s_tally[scaled_below(hash, TALLY_BINS * COPIES)], hash) == hash;
}

// The whole group calls it, once s_tally is free. It holds barriers.
uint choose_top_places(uint differing) {
  // Of so many samples, two pairs tie for each key that the average tie holds.
  const uint samples = min(uint(2 * sqrt(float(input_size))), SAMPLE_ROWS * GROUP_SIZE);
  const float pairs = float(samples) * float(samples) / 2;
  if (8 * pairs < input_size) return 0;  // even long ties could pass unseen
  Key keys[SAMPLE_ROWS];
  [[unroll]] for (uint row = 0; row < SAMPLE_ROWS; ++row) {
    const uint draw = row * GROUP_SIZE + gb_thread();
    keys[row] = Key(0);
    if (draw < samples) keys[row] = InKeys(args.source).at[scaled_below(scrambled(draw + 1), input_size)];
  }
  if (gb_thread() < TOP_DIGITS) s_sampled_ties[gb_thread()] = 0;
  barrier();

  uint rest = differing;
  [[dont_unroll]] for (uint digits = 1; digits <= TOP_DIGITS && bitCount(rest) > 2; ++digits) {
    const uint place = findMSB(rest);
    rest ^= 1u << place;
    if (input_size >> min(digits * DIGIT_BITS, 31) >= BEARABLE_TIE) continue;
    [[unroll]] for (uint row = 0; row < SAMPLE_ROWS; ++row) {
      const bool is_drawn = row * GROUP_SIZE + gb_thread() < samples;
      if (is_drawn && ties_with_earlier(sort_key(keys[row]) & bits_from_place(place), digits)) {
        atomicAdd(s_sampled_ties[digits - 1], 1);
      }
    }
    barrier();
    if (s_sampled_ties[digits - 1] <= 1 + pairs * BEARABLE_TIE / max(input_size, 1)) return differing ^ rest;
  }
  return 0;
}
