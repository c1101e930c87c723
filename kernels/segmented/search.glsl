// Finds places on the path of elements and segment ends, merged in order. An element is one step and
// an end is END_STEPS.
#include "dispatch/sizes.glsl"

uint offset_of(uint segment) { return InWords(args.offsets).at[segment]; }

uint path_steps() { return input_size + segment_count * END_STEPS; }

// The steps up to the end of so many segments.
uint steps_to(uint ended) { return offset_of(ended) + ended * END_STEPS; }

// Looks for the cut where the mean length puts it, a lane at each of some adjacent segments. That
// finds it at once among equal lengths, and in a step or two among lengths that vary a little.
bool guess_cut(uint steps, out uint cut) {
  const float density = float(segment_count) / float(max(path_steps(), 1));
  int guess = int(float(steps) * density);
  for (int reach = 4096; reach > 0; reach /= 64) {
    const uint first = clamp(guess - int(GB_LANES / 2), 0, int(segment_count));
    const uint own = first + gb_lane();
    const uint reached = mix(~0u, steps_to(min(own, segment_count)), own <= segment_count);
    const uint ended = gb_ballot_count(gb_ballot(reached <= steps));
    cut = first + ended - 1;
    if (ended > 0 && ended < GB_LANES) return true;
    const int jump = int(float(int(steps - gb_read_first(reached))) * density);
    if (abs(jump) > reach) break;
    guess = int(first) + jump;
  }
  return false;
}

// How many segments end within so many steps. A subgroup searches, its first lanes probing a point
// each. All searches start from the same points, which therefore stay in the cache.
uint search_cut(uint steps, uint most_probes) {
  uint cut;
  if (GB_LANES > 1 && guess_cut(steps, cut)) return cut;
  const uint probes = min(GB_LANES, most_probes);
  uint low = 0;
  uint high = segment_count;
  while (low < high) {
    const uint stride = (high - low) / (probes + 1) + 1;
    const uint probe = low + (gb_lane() + 1) * stride - 1;
    // Idle lanes repeat the first one's read, and so need no branch before the ballot.
    const bool is_busy = mix(false, probe < high, gb_lane() < probes);
    const bool has_ended = mix(false, steps_to(mix(low + stride, probe + 1, is_busy)) <= steps, is_busy);
    const uint ended = gb_ballot_count(gb_ballot(has_ended));
    low += ended * stride;
    if (ended < probes) high = min(high, low + stride - 1);
  }
  return low;
}
