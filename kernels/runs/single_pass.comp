// Finds the runs of equal keys in one dispatch, and writes each one's key with its total (FOLDS), or
// with its start and length. A tile marks its starts, scans its values between them, and lists both in
// shared memory, from where whole rows of runs are written. Each start opens a run and closes the one
// before. One look-back counts the earlier starts, and another brings in the open run's total.
// Assumes nothing about the order or progress of groups. Two barriers part clearing, marking and
// reading the starts, and the first look-back's barrier completes the lists.
#version 460
#include "dispatch/kernel.glsl"
#define WRITTEN_SLOT_WORDS 8
#include "dispatch/tiles.glsl"
#include "dispatch/banks.glsl"
#include "fold/chunks.glsl"
#include "fold/highest.glsl"
#include "runs/keys.glsl"
#include "runs/starts.glsl"

#define GB_NAME starts
#define GB_TYPE uint
#define GB_OP GB_ADD
#define GB_LOOK_BACK_WORD(index) SLOT_WORD(4 + (index))
#if WIDE_ATOMIC
#define GB_LOOK_BACK_WORD_PAIR(index) WordPairs(args.tile_states).at[LINE_BYTES / 8 + 2 + (index)]
#endif
#include <gpubench/scan.glsl>

uint tiles_needed() { return source_end() / TILE_SIZE + 1; }

uint starts_tile_total(uint tile, out bool restarts) {
  restarts = false;
  uint count = 0;
  [[dont_unroll]] for (uint place = gb_thread(); place < TILE_SIZE; place += GROUP_SIZE) {
    count += uint(starts_run(element_at(tile, place)));
  }
  return starts_group_reduce(count);
}

// Without values, a run's total is its length.
VALUE fold_tile_total(uint tile, out bool restarts) {
  int last = -1;
  [[dont_unroll]] for (uint place = gb_thread(); place < TILE_SIZE; place += GROUP_SIZE) {
    last = mix(last, int(place), starts_run(element_at(tile, place)));
  }
  last = highest_group_reduce(last);
  restarts = last >= 0;
#if FOLDS
  return fold_range(tile * TILE_SIZE + max(last, 0), min((tile + 1) * TILE_SIZE, source_end()));
#else
  return TILE_SIZE - max(last, 0);
#endif
}

// The places of the tile's starts, with gaps to spread the threads over the banks.
shared uint s_places[WITH_GAPS(TILE_SIZE)];

// Returns how many there are. It holds a barrier.
uint list_starts(GbTile tile) {
  uint bits = gb_thread() < MARKED_WORDS ? s_starts[gb_thread()] : 0;
  uint count;
  uint start = starts_group_exclusive(bitCount(bits), count);
  starts_publish(tile, count);
  for (; bits != 0; bits &= bits - 1, ++start) s_places[WITH_GAPS(start)] = gb_thread() * 32 + findLSB(bits);
  return count;
}

#if FOLDS

#include "scan/tile.glsl"
#include "segmented/scan_rows.glsl"

// For each place, the total that reaches it within the tile.
shared Chunk s_reaching[TILE_CHUNKS];

VALUE result_of(VALUE reaching, VALUE leaving, bool starts) { return reaching; }

// Returns the total since the tile's last start. It holds a barrier.
VALUE stage_totals(uint tile) {
  prepare_rows(tile);
  Tail whole;
  const Tail before = tails_across_subgroups(scan_rows(), whole);
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    s_reaching[chunk_of(0, row)] = carried_row(row, before.total, true);
  }
  return whole.total;
}

VALUE total_before(uint start, uint place) { return s_reaching[place / CHUNK_SIZE][place % CHUNK_SIZE]; }

#else

VALUE stage_totals(uint tile) {
  const int last = findMSB(gb_thread() < MARKED_WORDS ? s_starts[gb_thread()] : 0);
  return TILE_SIZE - max(highest_group_reduce(last < 0 ? -1 : int(gb_thread() * 32) + last), 0);
}

VALUE total_before(uint start, uint place) { return place - mix(s_places[WITH_GAPS(max(start, 1) - 1)], 0u, start == 0); }

#endif

// A thread takes several starts at once, so that it waits once for all their keys.
void write_runs(uint tile, uint first_run, uint count, VALUE carry) {
  const uint BATCH = 4;
  for (uint first = gb_thread(); first < count; first += BATCH * GROUP_SIZE) {
    uint places[BATCH];
    uint keys[BATCH];
    [[unroll]] for (uint i = 0; i < BATCH; ++i) {
      places[i] = s_places[WITH_GAPS(min(first + i * GROUP_SIZE, count - 1))];
      keys[i] = 0;
      if (element_at(tile, places[i]) < input_size) keys[i] = key_at(element_at(tile, places[i]));
    }
    [[unroll]] for (uint i = 0; i < BATCH; ++i) {
      const uint start = first + i * GROUP_SIZE;
      const uint run = first_run + start;
      const uint element = element_at(tile, places[i]);
      if (start < count && run < args.capacity && element < input_size) {
        Words(args.run_keys).at[run] = keys[i];
#if !FOLDS
        Words(args.run_starts).at[run] = element;
#endif
      }
      if (start < count && run - 1 < args.capacity) {
        const VALUE total = total_before(start, places[i]);
        Values(args.target).at[run - 1] = mix(total, fold_combine(carry, total), start == 0);
      }
    }
  }
}

void run_tile(uint index) {
  if (tile_count > 1) fold_prefetch_slot(index);
  load_keys(index);
#if FOLDS
  load_tile(index);
#endif
  await_ticket();
  clear_starts();
  barrier();
  mark_starts(index);
  barrier();

  const GbTile counted = GbTile(index, run_number(), false);
  const uint count = list_starts(counted);
  const VALUE open_total = stage_totals(index);
  const GbTile folded = GbTile(index, run_number(), count > 0);
  fold_publish(folded, open_total);
  const uint first_run = starts_look_back(counted, count);
  if (index == tile_count - 1 && gb_thread() == 0) Words(args.total).at[0] = first_run + count - 1;
  // A tile inside a run has no use for the total. A few look back all the same, to shorten the way.
  if (count == 0 && index % 8 != 0) return;
  write_runs(index, first_run, count, fold_look_back(folded, open_total));
}

void main() { run_tiles(); }
