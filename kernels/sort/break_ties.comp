// Finishes a sort by the top places. Keys that tie in those are adjacent in args.spare, and each finds
// its rank among them by comparing itself with the others. That would take too long in a tie of over
// args.longest_tie, which therefore stays as it is. If it is out of order, the later passes start again.
// Threads share nothing, so there are no barriers.
#version 460
#extension GL_KHR_memory_scope_semantics : require
#include "dispatch/kernel.glsl"
#include "sort/census.glsl"

const uint ROWS = TIE_ROWS;

Key top_bits;

Key sort_key_at(uint index) { return sort_key(InKeys(args.spare).at[min(index, input_size - 1)]); }

// `index` wraps if it lies before the first key.
bool ties(Key own, Key other, uint index) { return index < input_size && ((own ^ other) & top_bits) == Key(0); }

uint place_of(uint index, Key own) {
  // Any tie that lasts so long is tested for being a long one, which spares many equal keys the walk.
  const uint FAR_TEST_AT = 8;
  uint place = index;
  uint length = 1;
  for (uint distance = 1; length <= args.longest_tie; ++distance) {
    const Key before = sort_key_at(index - distance);
    const Key after = sort_key_at(index + distance);
    const bool ties_before = ties(own, before, index - distance);
    const bool ties_after = ties(own, after, index + distance);
    if (!ties_before && !ties_after) return place;
    // Of equal keys, the earlier stays first.
    place += uint(ties_after && is_less(after, own)) - uint(ties_before && is_less(own, before));
    length += uint(ties_before) + uint(ties_after);
    if (distance == FAR_TEST_AT) {
      const uvec2 far = index + uvec2(-args.longest_tie, args.longest_tie);
      if (ties(own, sort_key_at(far.x), far.x) || ties(own, sort_key_at(far.y), far.y)) break;
    }
  }
  if (is_less(sort_key_at(index + 1), own)) atomicStore(Census(args.census).has_long_tie, 1u, gl_ScopeDevice, 0, 0);
  return index;
}

void main() {
  const uint top_places = Census(args.census).top_places;
  if (top_places == 0 || is_spare_group()) return;
  top_bits = bits_from_place(findLSB(top_places));
  const uint stride = args.group_count * ROWS * GROUP_SIZE;
  for (uint first = group_index() * ROWS * GROUP_SIZE + gb_thread(); first < input_size; first += stride) {
    Key keys[ROWS];
    Payload payloads[ROWS];
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      const uint index = min(first + row * GROUP_SIZE, input_size - 1);
      keys[row] = InKeys(args.spare).at[index];
#if PAYLOAD_WORDS
      payloads[row] = InPayloads(args.spare_payload).at[index];
#endif
    }
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      const uint index = first + row * GROUP_SIZE;
      if (index < input_size) {
        const uint place = place_of(index, sort_key(keys[row]));
        OutKeys(args.target).at[place] = keys[row];
#if PAYLOAD_WORDS
        OutPayloads(args.target_payload).at[place] = payloads[row];
#endif
      }
    }
  }
}
