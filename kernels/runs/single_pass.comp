// Finds the runs of equal keys in one dispatch, and writes each one's key with its total (FOLDS), or
// with its start and length. A tile stays in registers while one look-back brings the number of earlier
// starts and the open run's total. Each start then opens a run and closes the one before.
// Assumes nothing about the order or progress of groups. The calls hold the group's barriers.
#version 460
#include "dispatch/kernel.glsl"
#include "fold/chunks.glsl"
#include "fold/highest.glsl"
#include "scan/tile.glsl"
#include "runs/keys.glsl"
#include "runs/span.glsl"
#include "runs/starts.glsl"
#include <gpubench/sum.glsl>
#include "runs/packing.glsl"

uint tiles_needed() { return source_end() / TILE_SIZE + 1; }

// Without values, a run's total is its length.
Span spans_tile_total(uint tile, out bool restarts) {
  restarts = false;
  uint starts = 0;
  int last = 0;
  [[dont_unroll]] for (uint place = gb_thread(); place < TILE_SIZE; place += GROUP_SIZE) {
    const bool is_start = starts_run(element_at(tile, place));
    starts += uint(is_start);
    last = mix(last, int(place), is_start);
  }
  starts = gb_sum_group_reduce(starts);
  last = highest_group_reduce(last);
#if FOLDS
  return Span(starts, fold_range(tile * TILE_SIZE + last, min((tile + 1) * TILE_SIZE, source_end())));
#else
  return Span(starts, TILE_SIZE - last);
#endif
}

#if FOLDS

#include "segmented/scan_rows.glsl"

VALUE result_of(VALUE reaching, VALUE leaving, bool starts) { return reaching; }

VALUE subgroup_tail(uint tile) {
  prepare_rows(tile);
  return scan_rows().total;
}

#else

VALUE subgroup_tail(uint tile) {
  return subgroup_place() + ROWS * ROW_SIZE - highest_whole_reduce(int(last_own_start()));
}

#endif

void run_tile(uint index) {
  if (tile_count > 1) spans_prefetch_slot(index);
  load_keys(index);
#if FOLDS
  load_tile(index);
#endif
  await_ticket();
  mark_starts(index);
  Span whole;
  const Span own = Span(gb_sum_whole_reduce(own_start_count()), subgroup_tail(index));
  const Span within_tile = spans_across_subgroups(own, whole);
  const GbTile tile = GbTile(index, run_number(), false);
  spans_publish(tile, whole);
  // This work hides the wait for earlier tiles.
  if (own.starts > 0) {
    rank_starts();
    pack_round(index, 0);
  }
  const Span before_tile = spans_look_back(tile, whole);

  const bool is_last = index == tiles_needed() - 1;
  const uint runs = before_tile.starts + whole.starts - uint(is_last);
  if (is_last && gb_thread() == 0) Words(args.total).at[0] = runs;
  const Span before = join_spans(before_tile, within_tile);
  VALUE open = FOLDS != 0 ? before.tail : VALUE(element_at(index, subgroup_place())) - before.tail;
  // Some devices bring lanes together again only in a loop that the whole group takes alike.
  const uint end = RECONVERGES != 0 ? own.starts : min(whole.starts, ROWS * ROW_SIZE);
  for (uint first = 0; first < end; first += ROUND_SIZE) {
    const uint count = clamp(int(own.starts - first), 0, int(ROUND_SIZE));
    if (first > 0 && count > 0) pack_round(index, first);
    gb_subgroup_barrier();
    write_round(count, before.starts + first, min(runs, args.capacity), open);
    gb_subgroup_barrier();
  }
}

void main() { run_tiles(); }
