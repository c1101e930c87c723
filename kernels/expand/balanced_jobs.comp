// Second pass of the balanced expansion: reports the total and writes the jobs that the first pass
// posted. Scanning a job's tile again costs less than storing and reading back its offsets.
// With ALL_POST_JOBS there is a group for every job; otherwise a few groups share them.
// One barrier completes a window's index and one keeps the next job from overwriting it.
#version 460
#include "dispatch/kernel.glsl"
#include "expand/window.glsl"
#include "expand/jobs.glsl"

uint counted(uint which) { return COUNTER(which, 0) + COUNTER(which, 1); }

uint posted_jobs() {
  if (ALL_POST_JOBS == 0) return counted(POSTED_JOBS);
  const uint pairs = min(counted(RESERVED_PAIRS), args.capacity);
  return divide_up(input_size, TILE_ITEMS) + divide_up(pairs, JOB_PAIRS);
}

void main() {
  if (is_spare_group()) return;
  // The first job is requested along with the count, before it is known to exist.
  const uint jobs = posted_jobs();
  Job job = load_job(group_index());
  if (group_index() == args.group_count - 1 && gb_thread() == 0) {
    Words(args.total).at[0] = counted(RESERVED_PAIRS);
    atomicXor(COUNTER(SIDE, 0), 1u);
  }
  for (uint index = group_index(); index < jobs;) {
    const Tile tile = scan_tile(job.tile);
    index_window(tile, job.skipped, job.pairs);
    barrier();
    write_window(tile, job.first_slot, job.pairs);
    index += args.group_count;
    if (ALL_POST_JOBS != 0 || index >= jobs) break;
    job = load_job(index);
    barrier();
  }
}
