// Second pass of the balanced expansion: reports the total and writes the jobs that the first pass
// posted. Scanning a job's tile again costs less than storing and reading back its offsets.
// With ALL_POST_JOBS there is a group for every job; otherwise a few groups share them.
// One barrier completes a window's index and one keeps the next job from overwriting it.
#version 460
#include "common/kernel.glsl"
#include "expand/window.glsl"

uint posted_jobs() {
  if (ALL_POST_JOBS == 0) return COUNTER(args.run, POSTED_JOBS);
  const uint pairs = min(COUNTER(args.run, RESERVED_PAIRS), args.capacity);
  return divide_up(args.items, TILE_ITEMS) + divide_up(pairs, JOB_PAIRS);
}

void main() {
  if (is_spare_group()) return;
  // The first job is requested along with the count, before it is known to exist.
  const uint jobs = posted_jobs();
  uvec4 job = InQuads(args.jobs).at[group_index()];
  for (uint index = group_index(); index < jobs;) {
    const Tile tile = scan_tile(job.x);
    index_window(tile, job.w, job.z);
    barrier();
    write_window(tile, job.y, job.z);
    index += args.group_count;
    if (ALL_POST_JOBS != 0 || index >= jobs) break;
    job = InQuads(args.jobs).at[index];
    barrier();
  }
  if (group_index() == args.group_count - 1 && gb_thread() == 0) {
    Words(args.total).at[0] = COUNTER(args.run, RESERVED_PAIRS);
    COUNTER(args.run + 1, RESERVED_PAIRS) = 0;
    COUNTER(args.run + 1, POSTED_JOBS) = 0;
  }
}
