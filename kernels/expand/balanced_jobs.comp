// Second pass of the balanced expansion: reports the total and writes the jobs that the first pass
// posted. Scanning a job's tile again costs less than storing and reading back its offsets.
// One barrier completes a window's index and one keeps the next job from overwriting it.
#version 460
#include "common/kernel.glsl"
#include "expand/window.glsl"

void main() {
  if (is_spare_group()) return;
  if (global_thread() == 0) {
    Words(args.total).at[0] = COUNTER(args.run, RESERVED_PAIRS);
    COUNTER(args.run + 1, RESERVED_PAIRS) = 0;
    COUNTER(args.run + 1, POSTED_JOBS) = 0;
  }
  const uint jobs = COUNTER(args.run, POSTED_JOBS);
  for (uint index = group_index(); index < jobs; index += args.group_count) {
    const Job job = Jobs(args.jobs).at[index];
    const Tile tile = scan_tile(job.tile);
    index_window(tile, job.pairs_before, job.pairs);
    barrier();
    write_window(tile, job.begin, job.pairs);
    barrier();
  }
}
