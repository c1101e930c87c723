// The balanced expansion of so few tiles that a group can read all their totals at once. It takes one
// pass, and keeps the order. The first groups are tiles, which write up to OWN_PAIRS pairs themselves.
// The others stand by, and share the pairs of the crowded tiles, which have more.
// A group waits only for earlier ones, and only for a bounded time. The calls hold most barriers; the
// others pass on a word or a job in shared memory.
#version 460
#include "dispatch/kernel.glsl"
#include "expand/window.glsl"

// The last tile says here whether any is crowded, so that those who stand by need poll only one slot.
const uint NEWS_SLOT = 1;
const uint FIRST_TILE_SLOT = 16;  // in the next cache line

uint item_tiles = max(divide_up(input_size, TILE_ITEMS), 1);

#define GB_LOOK_BACK_SLOT_WORDS 2
#define USED_SLOTS (FIRST_TILE_SLOT + item_tiles)
#define MOST_SLOTS (FIRST_TILE_SLOT + args.slot_count)
#include "dispatch/tiles.glsl"
#include "fold/fold.glsl"
#include "dispatch/gather.glsl"

uint tiles_needed() { return item_tiles + args.standby_groups; }

// The library asks for it, though this kernel never looks back.
uint fold_tile_total(uint slot, out bool restarts) {
  restarts = false;
  return stand_in_for(slot);
}

uint stand_in_for(uint slot) { return fold_group_reduce(own_share_of_pairs(slot - FIRST_TILE_SLOT)); }

bool read_total(uint slot, out uint total) {
  return fold_read_slot(slot, run_number(), total) != GB_SLOT_MISSING;
}

// A number of pairs, and those of them that belong to crowded tiles.
uvec2 with_crowded(uint pairs) { return uvec2(pairs, pairs > OWN_PAIRS ? pairs : 0); }

uint tile_pairs[GATHER_BATCH];  // of this thread's adjacent tiles

shared bool s_some_are_late;

// Fills tile_pairs for the tiles below `end`. Returns what precedes this thread's tiles.
uvec2 scan_tile_totals(uint end, out uvec2 total) {
  const SlotBatch slots = SlotBatch(FIRST_TILE_SLOT + GATHER_BATCH * gb_thread(), 1, FIRST_TILE_SLOT + end);
  if (!poll_totals(slots, tile_pairs)) s_some_are_late = true;
  barrier();
  [[dont_unroll]] for (uint turn = 0; s_some_are_late && turn < GATHER_BATCH; ++turn) {
    const uint pairs = total_or_stand_in(slots.first + turn, slots.end);
    [[unroll]] for (uint i = 0; i < GATHER_BATCH; ++i) tile_pairs[i] = mix(tile_pairs[i], pairs, i == turn);
  }
  uvec2 own = uvec2(0);
  [[unroll]] for (uint i = 0; i < GATHER_BATCH; ++i) own += with_crowded(tile_pairs[i]);
  return both_group_exclusive(own, total);
}

void run_item_tile(uint index) {
  fold_prefetch_slot(FIRST_TILE_SLOT + index);
  const Tile tile = scan_tile(index);
  await_ticket();
  if (gb_thread() == 0) fold_publish(GbTile(FIRST_TILE_SLOT + index, run_number(), false), tile.pairs);
  const bool fits = tile.pairs <= OWN_PAIRS;
  const bool is_last = index == item_tiles - 1;
  if (!fits && !is_last) return;
  index_window(tile, 0, fits ? tile.pairs : 0);

  uvec2 before;
  scan_tile_totals(index, before);
  if (is_last && gb_thread() == 0) {
    const uvec2 all = before + with_crowded(tile.pairs);
    fold_publish(GbTile(NEWS_SLOT, run_number(), false), all.y);
    Words(args.total).at[0] = all.x;
  }
  if (fits && before.x < args.capacity) {
    write_indexed(tile, 0, min(tile.pairs, args.capacity - before.x), before.x);
  }
}

// The crowded tiles' pairs, laid end to end, that a group standing by writes.
uvec2 crowded_range(uint rank, uint crowded_pairs) {
  const uint pairs = min(crowded_pairs, args.capacity);
  const uint share = max(share_of_pairs(pairs, args.standby_groups), JOB_PAIRS / 2);
  return min(uvec2(rank, rank + 1) * share, pairs);
}

shared bool s_may_have_work;
shared Job s_job;

bool may_have_work(uint rank) {
  await_ticket();
  barrier();
  if (gb_subgroup() == 0) {
    uint crowded_pairs[GATHER_BATCH];
    const bool has_news = poll_totals(SlotBatch(NEWS_SLOT, 1, NEWS_SLOT + 1), crowded_pairs);
    const uvec2 range = crowded_range(rank, crowded_pairs[0]);
    if (gb_lane() == 0) s_may_have_work = !has_news || range.x < range.y;
  }
  barrier();
  return s_may_have_work;
}

void stand_by(uint rank) {
  if (!may_have_work(rank)) return;
  uvec2 total;
  const uvec2 own_before = scan_tile_totals(item_tiles, total);
  for (uvec2 range = crowded_range(rank, total.y); range.x < range.y;) {
    uvec2 before = own_before;
    [[unroll]] for (uint i = 0; i < GATHER_BATCH; ++i) {
      const uvec2 pairs = with_crowded(tile_pairs[i]);
      const uint skipped = range.x - before.y;
      if (skipped < pairs.y) {
        s_job = Job(GATHER_BATCH * gb_thread() + i, before.x + skipped,
                    min(min(pairs.y - skipped, range.y - range.x), JOB_PAIRS), skipped);
      }
      before += pairs;
    }
    barrier();
    Job job = s_job;
    if (job.first_slot >= args.capacity) break;
    range.x += job.pairs;
    job.pairs = min(job.pairs, args.capacity - job.first_slot);
    write_job(scan_tile(job.tile), job);
  }
}

void run_tile(uint index) {
  if (gb_thread() == 0) s_some_are_late = false;
  if (index < item_tiles) {
    run_item_tile(index);
  } else {
    stand_by(index - item_tiles);
  }
}

void main() { run_tiles(); }
