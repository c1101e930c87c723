// A later pass of the merge sort: joins every WAYS sorted runs of args.run keys. A key's place is the
// sum of its ranks in those runs, which its thread finds by binary searches side by side.
// Threads share nothing, so there are no barriers.
#version 460
#include "dispatch/kernel.glsl"
#include "sort/keys.glsl"

void main() {
  const uint index = global_thread();
  if (is_spare_group() || index >= input_size) return;
  const Key key = InKeys(args.source).at[index];
#if PAYLOAD_WORDS
  const Payload payload = InPayloads(args.payload).at[index];
#endif
  const Key own = sort_key(key);
  const uint own_way = index >> findLSB(args.run) & WAYS - 1;
  const uint first = (index & ~(args.run - 1)) - own_way * args.run;

  // The thread's own run needs no search.
  uint passed[WAYS - 1];
  uint place = index - own_way * args.run;
  [[unroll]] for (uint i = 0; i < WAYS - 1; ++i) {
    const uint way = min(i + uint(i >= own_way), (input_size >> findLSB(args.run)) + 1);  // or it could wrap
    passed[i] = min(first + way * args.run, input_size);
    place -= passed[i];
  }
  for (uint left = args.run; left > 0; left /= 2) {
    const uint stride = max(left / 2, 1);
    Key probes[WAYS - 1];
    [[unroll]] for (uint i = 0; i < WAYS - 1; ++i) {
      probes[i] = InKeys(args.source).at[min(passed[i] + stride, input_size) - 1];
    }
    [[unroll]] for (uint i = 0; i < WAYS - 1; ++i) {
      // Of equal keys, those of the earlier run come first.
      const Key probe = sort_key(probes[i]);
      const bool passes = mix(is_less(probe, own), !is_less(own, probe), i < own_way);
      passed[i] = mix(passed[i], min(passed[i] + stride, input_size), passes);
    }
  }
  [[unroll]] for (uint i = 0; i < WAYS - 1; ++i) place += passed[i];

  OutKeys(args.target).at[place] = key;
#if PAYLOAD_WORDS
  OutPayloads(args.target_payload).at[place] = payload;
#endif
}
