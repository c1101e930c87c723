// The inclusive scan of a group of 64 threads, which leaves every thread's result in s_totals. The
// kernel defines TYPE and combine. Barriers part each write of s_totals from the reads around it.
shared TYPE s_totals[64];

TYPE scan_group(TYPE value) {
  const uint thread = gl_LocalInvocationID.x;
  barrier();
  s_totals[thread] = value;
  barrier();
  for (uint stride = 1; stride < 64; stride *= 2) {
    if (thread >= stride) value = combine(s_totals[thread - stride], value);
    barrier();
    s_totals[thread] = value;
    barrier();
  }
  return value;
}
