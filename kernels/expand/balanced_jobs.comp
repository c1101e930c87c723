// Second pass of the balanced expansion: reports the total and writes the jobs that the first pass
// posted. Scanning a job's tile again costs less than storing and reading back its offsets.
// The host cannot know how many jobs there are, so each group does one and then draws more.
// The last barrier passes on the next job, and keeps it from overwriting this one's index.
#version 460
#include "dispatch/kernel.glsl"
#include "expand/window.glsl"
#include "expand/jobs.glsl"

shared uint s_next_job;

uint counted(uint which) { return COUNTER(which, 0) + COUNTER(which, 1); }

uint posted_jobs() {
  if (ALL_POST == 0) return counted(POSTED_JOBS);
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
  if (group_index() >= jobs) return;
  for (;;) {
    // The wait for the next job's number overlaps this job.
    const Tile tile = scan_tile(job.tile);
    uint drawn = 0;
    if (jobs > args.group_count && gb_thread() == 0) drawn = atomicAdd(COUNTER(TAKEN_JOBS, 0), 1);
    write_job(tile, job);
    if (jobs <= args.group_count) break;
    if (gb_thread() == 0) s_next_job = args.group_count + drawn;
    barrier();
    if (s_next_job >= jobs) break;
    job = load_job(s_next_job);
  }
}
