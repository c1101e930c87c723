// What the first pass of the balanced expansion leaves to the second.

void store_job(uint index, Job job) {
  OutQuads(args.jobs).at[index] = uvec4(job.tile, job.first_slot, job.pairs, job.skipped);
}

Job load_job(uint index) {
  const uvec4 words = InQuads(args.jobs).at[index];
  return Job(words.x, words.y, words.z, words.w);
}

// Each counter has a cache line, and two sides that take turns. The first pass counts on one side and
// zeroes the other. The second reads their sum, and then changes the side for the next run.
const uint RESERVED_PAIRS = 0;
const uint POSTED_JOBS = 1;
const uint SIDE = 2;
const uint TAKEN_JOBS = 3;  // it has one side, which the first pass zeroes
#define COUNTER(which, side) Words(args.counters).at[(which) * (LINE_BYTES / 4) + (side)]
