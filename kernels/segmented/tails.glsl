// Carries a segment's running total from thread to thread.

// The total since the last segment start, or of everything if none was met.
struct Tail {
  VALUE total;
  bool restarts;
};

Tail gb_read_lane(Tail tail, uint lane) {
  return Tail(gb_read_lane(tail.total, lane), gb_read_lane(tail.restarts, lane));
}

// Selects, here and below: SwiftShader hangs compiling many such branches in a loop over tiles.
Tail join_tails(Tail earlier, Tail later) {
  const VALUE total = mix(fold_combine(earlier.total, later.total), later.total, later.restarts);
  return Tail(total, earlier.restarts || later.restarts);
}

// The running total after `tail`, given the one before it.
VALUE carry_past(VALUE carry, Tail tail) { return join_tails(Tail(carry, false), tail).total; }

#define GB_NAME tails
#define GB_TYPE Tail
#define GB_COMBINE(a, b) join_tails(a, b)
#define GB_IDENTITY Tail(fold_identity(), false)
#include <gpubench/scan.glsl>

// Joins the tails of the lanes below this one, and gives those of all lanes in `whole`. One ballot
// stands in for the flags, which halves the shuffles.
Tail tail_below(Tail own, out Tail whole) {
  const uvec4 restarting = gb_ballot(own.restarts);
  const int below = gb_ballot_highest(restarting & gb_lanes_below());
  const VALUE inclusive = fold_run_inclusive(own.total, mix(gb_lane() - max(below, 0), 0u, own.restarts));
  whole = Tail(gb_read_lane(inclusive, GB_LANES - 1), gb_ballot_highest(restarting) >= 0);
  const VALUE previous = fold_read_below(inclusive, 1);
  return Tail(mix(previous, fold_identity(), gb_lane() == 0), below >= 0);
}
