// Second pass of the balanced expansion: reports the total and writes the jobs that the first pass
// posted. Scanning a job's tile again costs less than storing and reading back its offsets.
// The host cannot know how many jobs there are, so each group does one and then draws more.
// The last barrier passes on the next job, and keeps it from overwriting this one's index.
#version 460
#include "dispatch/kernel.glsl"
#include "expand/window.glsl"
#include "expand/jobs.glsl"

shared Job s_next_job;

uint counted(uint which) { return COUNTER(which, 0) + COUNTER(which, 1); }

const uint NO_TILE = ~0u;

void main() {
  if (is_spare_group()) return;
  // The first job is requested along with the count, before it is known to exist.
  const uint jobs = counted(POSTED_JOBS);
  Job job = load_job(group_index());
  if (group_index() == args.group_count - 1 && gb_thread() == 0) {
    Words(args.total).at[0] = counted(RESERVED_PAIRS);
    atomicXor(COUNTER(SIDE, 0), 1u);
  }
  if (group_index() >= jobs) return;

  // Each wait for the next job overlaps a step of this one.
  const bool draws = gb_thread() == 0 && jobs > args.group_count;
  do {
    uint next = jobs;
    if (draws) next = args.group_count + atomicAdd(COUNTER(TAKEN_JOBS, 0), 1);
    const Tile tile = scan_tile(job.tile);
    Job next_job = Job(NO_TILE, 0, 0, 0);
    if (next < jobs) next_job = load_job(next);
    index_window(tile, job.skipped, job.pairs);
    barrier();
    write_window(tile, job.first_slot, job.pairs);
    if (gb_thread() == 0) s_next_job = next_job;
    barrier();
    job = s_next_job;
  } while (job.tile != NO_TILE);
}
