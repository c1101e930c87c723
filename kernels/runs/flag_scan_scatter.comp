// The steps around the scan of the classic way to find runs, an element a thread. FLAGS marks each
// start. SCATTERS takes the scanned flags as the runs' numbers, and writes keys and offsets. The last
// step, for lengths, takes the differences of the offsets. There are no barriers.
#version 460
#include "dispatch/kernel.glsl"
#include "runs/keys.glsl"

void main() {
  const uint index = global_thread();
  if (is_spare_group()) return;
#if FLAGS
  if (index <= args.size) Words(args.numbers).at[index] = uint(starts_run(index));
#elif SCATTERS
  if (!starts_run(index)) return;
  const uint run = InWords(args.numbers).at[index];
  if (index == input_size) Words(args.total).at[0] = run;
  if (run > args.capacity) return;
  Words(args.offsets).at[run] = index;
  if (index < input_size && run < args.capacity) {
    Words(args.run_keys).at[run] = key_at(index);
  } else {
    // The elements and the runs that the last step takes.
    Words(args.sizes).at[0] = index;
    Words(args.sizes).at[1] = run;
  }
#else
  if (index >= InWords(args.sizes).at[1]) return;
  const uint start = InWords(args.offsets).at[index];
  Words(args.run_starts).at[index] = start;
  Words(args.target).at[index] = InWords(args.offsets).at[index + 1] - start;
#endif
}
