// Passes each group's partial to the last group, with no fence, no reset and no number for the run.
//
// A partial is stored in 16-bit pieces, each in a word with the bit FULL. In every run its owner flips
// that bit once, and so does the last group, after its final read. Whichever of them comes first, the
// bit is clear again for the next run.
#extension GL_KHR_memory_scope_semantics : require

const uint PIECES = VALUE_BYTES / 2;
const uint FULL = 1u << 16;

#define PARTIAL_WORD(index) Words(args.partials).at[index]

// Such groups publish nothing, as if they had stalled.
bool is_withheld(uint group) { return (group & args.withhold_mask) == 1; }

// Wipes the last run's pieces. Called before the group's loads, it brings them into the cache meanwhile.
void prepare_partial(uint group) {
  if (gb_thread() < PIECES) atomicAnd(PARTIAL_WORD(group * PIECES + gb_thread()), FULL);
}

void publish_partial(uint group, VALUE total) {
  const uint piece = gb_thread();
  if (piece >= PIECES || is_withheld(group)) return;
  const uvec2 bits = gb_to_bits(total);
  atomicXor(PARTIAL_WORD(group * PIECES + piece),
            FULL | (piece < 2 ? bits.x : bits.y) >> piece % 2 * 16 & 0xFFFF);
}

bool read_total(uint group, out VALUE total) {
  uvec2 bits = uvec2(0);
  uint in_all = FULL;
  [[unroll]] for (uint piece = 0; piece < PIECES; ++piece) {
    const uint word = atomicLoad(PARTIAL_WORD(group * PIECES + piece), gl_ScopeDevice, 0, 0);
    bits[piece / 2] |= (word & 0xFFFF) << piece % 2 * 16;
    in_all &= word;
  }
  gb_from_bits(bits, total);
  return in_all != 0;
}

// The whole of the last group calls it. A barrier must part it from the reads.
void retire_partials(uint groups) {
  [[dont_unroll]] for (uint word = gb_thread(); word < groups * PIECES; word += GROUP_SIZE) {
    if (!is_withheld(word / PIECES)) atomicXor(PARTIAL_WORD(word), FULL);
  }
}
