// Part of scan.glsl: scans across a workgroup, in gb_thread() order. Every thread must call them.
// Each ends on a barrier after its last read of shared memory, so calls may follow one another.

shared GB_TYPE GB_FN(s_totals)[(gl_WorkGroupSize.x + GB_FEWEST_LANES - 1) / GB_FEWEST_LANES];

// Takes each subgroup's total and returns what precedes the subgroup among the `span` subgroups
// around it, by doubling strides in shared memory. Without subgroups this is the classic scan.
GB_TYPE GB_FN(shared_exclusive)(GB_TYPE subgroup_total, uint span, out GB_TYPE span_total) {
  const uint slot = gb_subgroup();
  const uint place = slot % span;
  GB_TYPE running = subgroup_total;
  if (gb_lane() == 0) GB_FN(s_totals)[slot] = running;
  barrier();
  [[unroll]] for (uint step = 0; step < GB_LOG2(gl_WorkGroupSize.x / GB_FEWEST_LANES); ++step) {
    const uint stride = 1u << step;
    if (stride < span) {
      if (stride <= place) running = GB_FN(combine)(GB_FN(s_totals)[slot - stride], running);
      barrier();
      if (gb_lane() == 0) GB_FN(s_totals)[slot] = running;
      barrier();
    }
  }
  span_total = GB_FN(s_totals)[slot - place + span - 1];
  GB_TYPE before = GB_FN(identity)();
  if (place > 0) before = GB_FN(s_totals)[slot - 1];
  barrier();
  return before;
}

// Takes each subgroup's total, the same in all its lanes, and returns what precedes the subgroup.
GB_TYPE GB_FN(across_subgroups)(GB_TYPE subgroup_total, out GB_TYPE group_total) {
  const uint subgroups = gl_WorkGroupSize.x / GB_LANES;
  if (subgroups > GB_LANES) return GB_FN(shared_exclusive)(subgroup_total, subgroups, group_total);
  if (subgroups == 1) {
    barrier();  // callers count on one
    group_total = subgroup_total;
    return GB_FN(identity)();
  }

  // The totals fit in one subgroup. Each scans them for itself, which saves passing them back.
  if (gb_lane() == 0) GB_FN(s_totals)[gb_subgroup()] = subgroup_total;
  barrier();
  GB_TYPE total = GB_FN(identity)();
  if (gb_lane() < subgroups) total = GB_FN(s_totals)[gb_lane()];
  barrier();
  const GB_TYPE inclusive = GB_FN(whole_inclusive)(total);
  group_total = gb_read_lane(inclusive, subgroups - 1);
  const GB_TYPE before = gb_read_lane(inclusive, max(gb_subgroup(), 1) - 1);
  return gb_subgroup() == 0 ? GB_FN(identity)() : before;
}

GB_TYPE GB_FN(group_inclusive)(GB_TYPE value, out GB_TYPE total) {
  const GB_TYPE inclusive = GB_FN(whole_inclusive)(value);
  const GB_TYPE subgroup_total = gb_read_lane(inclusive, GB_LANES - 1);
  return GB_FN(combine)(GB_FN(across_subgroups)(subgroup_total, total), inclusive);
}

GB_TYPE GB_FN(group_exclusive)(GB_TYPE value, out GB_TYPE total) {
  const GB_TYPE exclusive = GB_FN(whole_exclusive)(value);
  const GB_TYPE subgroup_total = gb_read_lane(GB_FN(combine)(exclusive, value), GB_LANES - 1);
  return GB_FN(combine)(GB_FN(across_subgroups)(subgroup_total, total), exclusive);
}

GB_TYPE GB_FN(group_reduce)(GB_TYPE value) {
  GB_TYPE total;
  GB_FN(across_subgroups)(GB_FN(whole_reduce)(value), total);
  return total;
}
