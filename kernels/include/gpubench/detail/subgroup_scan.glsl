// Part of scan.glsl: scans across the active lanes of a subgroup, whichever they are.

// The value of the lane `distance` below; undefined where there is none.
GB_TYPE GB_FN(read_below)(GB_TYPE value, uint distance) {
#if GB_SUBGROUPS && defined(GB_OP)
  // lavapipe 22.3 can crash while compiling a shuffle-up for 16 lanes.
  if (gb_bit_width(value.x) == 32 && GB_LANES != 16) return subgroupShuffleUp(value, distance);
#endif
  return gb_read_lane(value, (gb_lane() - distance) % GB_LANES);
}

// Combines this lane's value with those of the `reach` lanes just below it, by doubling strides.
// Those lanes must be active, and each must reach back to the same first lane.
GB_TYPE GB_FN(run_inclusive)(GB_TYPE value, uint reach) {
  [[unroll]] for (uint step = 0; step < GB_LOG2(GB_LANES); ++step) {
    const uint stride = 1u << step;
    const GB_TYPE earlier = GB_FN(read_below)(value, stride);
    value = GB_FN(select)(stride <= reach, GB_FN(combine)(earlier, value), value);
  }
  return value;
}

#if GB_SUBGROUPS && defined(GB_OP) && !defined(GB_PREFER_SHUFFLES)

GB_TYPE GB_FN(subgroup_inclusive)(GB_TYPE value) {
  return GB_INSTRUCTION(subgroupInclusive)(value);
}

GB_TYPE GB_FN(subgroup_exclusive)(GB_TYPE value) {
  return GB_INSTRUCTION(subgroupExclusive)(value);
}

GB_TYPE GB_FN(subgroup_reduce)(GB_TYPE value) { return GB_INSTRUCTION(subgroup)(value); }

#else

GB_TYPE GB_FN(subgroup_inclusive)(GB_TYPE value) {
  uvec4 unread = gb_ballot(true);
  const uint lanes = gb_ballot_count(unread);
  if (gb_ballot_highest(unread) + 1 == lanes) return GB_FN(run_inclusive)(value, gb_lane());

  // A stride could land on an inactive lane, so read each active one in turn, from the top.
  GB_TYPE result = value;
  for (uint i = 0; i < lanes; ++i) {
    const uint lane = gb_ballot_highest(unread);
    const GB_TYPE earlier = gb_read_lane(value, lane);
    result = GB_FN(select)(lane < gb_lane(), GB_FN(combine)(earlier, result), result);
    unread ^= uvec4(equal(uvec4(lane / 32), uvec4(0, 1, 2, 3))) << (lane % 32);
  }
  return result;
}

GB_TYPE GB_FN(subgroup_exclusive)(GB_TYPE value) {
  const int previous = gb_ballot_highest(gb_ballot(true) & gb_lanes_below());
  const GB_TYPE inclusive = GB_FN(subgroup_inclusive)(value);
  const GB_TYPE earlier = gb_read_lane(inclusive, mix(uint(previous), gb_lane(), previous < 0));
  return GB_FN(select)(previous < 0, GB_FN(identity)(), earlier);
}

GB_TYPE GB_FN(subgroup_reduce)(GB_TYPE value) {
  const GB_TYPE inclusive = GB_FN(subgroup_inclusive)(value);
  return gb_read_last(inclusive);
}

#endif

// The same three where every lane is active, which spares the search for those that are.
// They use the instructions only on request: NVIDIA's driver can get those wrong within a loop.
#if GB_SUBGROUPS && defined(GB_OP) && !defined(GB_PREFER_SHUFFLES) && defined(GB_SCAN_INSTRUCTIONS)

GB_TYPE GB_FN(whole_inclusive)(GB_TYPE value) { return GB_FN(subgroup_inclusive)(value); }
GB_TYPE GB_FN(whole_exclusive)(GB_TYPE value) { return GB_FN(subgroup_exclusive)(value); }
GB_TYPE GB_FN(whole_reduce)(GB_TYPE value) { return GB_FN(subgroup_reduce)(value); }

#else

GB_TYPE GB_FN(whole_inclusive)(GB_TYPE value) { return GB_FN(run_inclusive)(value, gb_lane()); }

GB_TYPE GB_FN(whole_exclusive)(GB_TYPE value) {
  const GB_TYPE earlier = GB_FN(read_below)(GB_FN(whole_inclusive)(value), 1);
  return GB_FN(select)(gb_lane() == 0, GB_FN(identity)(), earlier);
}

GB_TYPE GB_FN(whole_reduce)(GB_TYPE value) {
#if GB_SUBGROUPS && defined(GB_OP)
  // The built-in operators commute, so a butterfly leaves the same total in every lane.
  [[unroll]] for (uint step = 0; step < GB_LOG2(GB_LANES); ++step) {
    const uint stride = 1u << step;
    value = GB_FN(combine)(value, subgroupShuffleXor(value, stride));
  }
  return value;
#else
  return gb_read_lane(GB_FN(whole_inclusive)(value), GB_LANES - 1);
#endif
}

#endif
