// A subgroup packs its starts in shared memory, a round of them at a time, so that adjacent lanes write
// adjacent runs. A start's mark is the total that reaches it (FOLDS), or else its index.
const uint ROUND_SIZE = PACKED_PER_THREAD * GB_LANES;

shared uint s_keys[GROUP_SIZE * PACKED_PER_THREAD];
shared VALUE s_marks[GROUP_SIZE * PACKED_PER_THREAD];

// For each row, 16 bits: how many of the subgroup's starts come before this lane's.
uint row_ranks[(ROWS + 1) / 2];

void rank_starts() {
  uint earlier = 0;
  [[unroll]] for (uint i = 0; i < (ROWS + 1) / 2; ++i) {
    const uint counts = bitCount(starts_in(2 * i)) + (2 * i + 1 < ROWS ? bitCount(starts_in(2 * i + 1)) << 16 : 0);
    const uint ends = gb_sum_whole_inclusive(counts);
    const uint totals = gb_read_lane(ends, GB_LANES - 1);
    row_ranks[i] = ends - counts + earlier * 0x10001 + (totals << 16);
    earlier += (totals & 0xFFFF) + (totals >> 16);
  }
}

// Packs the starts with the ROUND_SIZE ranks from `first`.
void pack_round(uint tile, uint first) {
  // first >> 31 is 0, but the compiler cannot tell. So it does not test all the bits, or work out all the
  // marks, before the loop over rounds, which would fill the registers.
  [[unroll]] for (uint word = 0; word < START_WORDS; ++word) own_starts[word] ^= first >> 31;
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    const uint starts = starts_in(row);
    const int ranks = int(row_ranks[row / 2]);
    uint slot = row % 2 == 0 ? ranks - int(first) << 16 >> 16 : ranks - int(first << 16) >> 16;
    if (starts != 0 && slot + CHUNK_SIZE < ROUND_SIZE + CHUNK_SIZE) {
      [[unroll]] for (uint i = 0; i < CHUNK_SIZE; ++i) {
        if (mix(false, slot < ROUND_SIZE, (starts >> i & 1) != 0)) {
          s_keys[gb_subgroup() * ROUND_SIZE + slot] = key_rows[row][i];
#if FOLDS
          s_marks[gb_subgroup() * ROUND_SIZE + slot] = tile_rows[row][i];
#else
          s_marks[gb_subgroup() * ROUND_SIZE + slot] = element_at(tile, place_of(row * CHUNK_SIZE + i)) + (first >> 31);
#endif
        }
        slot += starts >> i & 1;
      }
    }
  }
}

// Each packed start opens a run, from `first_run` on and if that is below `runs_to_open`, and closes the
// one before. `open` is what the first needs for that: the run's total so far (FOLDS), or its start.
void write_round(uint count, uint first_run, uint runs_to_open, inout VALUE open) {
  const uint base = gb_subgroup() * ROUND_SIZE;
  [[dont_unroll]] for (uint index = gb_lane(); index < count; index += GB_LANES) {
    const uint run = first_run + index;
    const uint key = s_keys[base + index];
    const VALUE mark = s_marks[base + index];
#if FOLDS
    const VALUE total = mix(mark, fold_combine(open, mark), index == 0);
#else
    const VALUE total = mark - mix(s_marks[base + max(index, 1) - 1], open, index == 0);
    if (run < runs_to_open) Words(args.run_starts).at[run] = mark;
#endif
    if (run < runs_to_open) Words(args.run_keys).at[run] = key;
    if (run - 1 < args.capacity) Values(args.target).at[run - 1] = total;
  }
  open = FOLDS != 0 ? fold_identity() : s_marks[base + ROUND_SIZE - 1];
}
