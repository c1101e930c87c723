// Folds every segment, where most are short. A group streams through its tile of the merge path. Each
// step takes a block of elements and a batch of segments, and goes as far as both reach: the
// segments mark their last elements, a scan of the block leaves a total at every mark, and the
// segments collect those. Look-back brings in the earlier part of the tile's first segment.
// Barriers part the three stages. They select with mix, because SwiftShader all but hangs compiling
// a loop that holds dozens of branches.
#version 460
#include "dispatch/kernel.glsl"
#include "dispatch/tiles.glsl"
#include "fold/chunks.glsl"
#include "segmented/extent.glsl"
#include "segmented/first_total.glsl"
#include "segmented/tails.glsl"
#include <gpubench/sum.glsl>

const uint BATCH_SIZE = GROUP_SIZE * SEGMENTS_PER_THREAD;

// A slot for each element of the block. A thread's are adjacent, and a spare one after them keeps
// neighbouring threads in different banks.
const uint THREAD_SLOTS = ITEMS_PER_THREAD + 1;

const VALUE UNMARKED = VALUE(0);
const VALUE MARKED = VALUE(1);
shared VALUE s_slots[GROUP_SIZE * THREAD_SLOTS];

// Stands in for the slot of a segment that has no mark.
uint spare_slot() { return gb_thread() * THREAD_SLOTS + ITEMS_PER_THREAD; }

// The first segment and element that the group has yet to finish.
struct Cursor {
  uint segment;
  uint element;
};

uint block_origin(Cursor at) { return at.element - at.element % ITEMS_PER_THREAD; }

uint chunk_of(Cursor at, uint row) {
  return block_origin(at) / CHUNK_SIZE + gb_thread() * ROWS + row;
}

Chunk block_rows[ROWS];
Range batch_bounds[SEGMENTS_PER_THREAD];  // threads take turns at the batch's segments

void load_step(Extent extent, Cursor at) {
  InWords offsets = InWords(address_of(args.offsets, int(at.segment + gb_thread()), 4));
  const int left = int(extent.end_segment - at.segment - gb_thread());
  [[unroll]] for (uint i = 0; i < SEGMENTS_PER_THREAD; ++i) {
    batch_bounds[i].end = ~0u;  // the segments of later tiles never end
    if (int(i * GROUP_SIZE) < left) {
      batch_bounds[i] = Range(source_begin() + offsets.at[i * GROUP_SIZE],
                              source_begin() + offsets.at[i * GROUP_SIZE + 1]);
    }
  }
  if (input_size == 0) return;  // not even one chunk may be read; scan_block clips them all
  const uint last_chunk = (max(extent.end, 1) - 1) / CHUNK_SIZE;
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    block_rows[row] = source_chunk(min(chunk_of(at, row), last_chunk));
  }
}

// Returns how many of this thread's segments end in the block.
uint mark_segments(Cursor at, out uint slots[SEGMENTS_PER_THREAD]) {
  const uint origin = block_origin(at);
  uint ended = 0;
  [[unroll]] for (uint i = 0; i < SEGMENTS_PER_THREAD; ++i) {
    const Range bounds = batch_bounds[i];
    const bool ends = bounds.end <= origin + BLOCK_SIZE;
    // Only the batch's first segment can begin before the cursor.
    const bool has_elements = (i == 0 ? max(bounds.begin, at.element) : bounds.begin) < bounds.end;
    const uint last = bounds.end - 1 - origin;
    slots[i] = mix(spare_slot(), last + last / ITEMS_PER_THREAD, ends && has_elements);
    s_slots[slots[i]] = MARKED;
    ended += uint(ends);
  }
  return ended;
}

// Replaces each mark with its segment's total. `carry` is the open segment's total before the
// block, and the result is that after it.
VALUE scan_block(Extent extent, Cursor at, VALUE carry) {
  if (block_origin(at) < at.element || block_origin(at) + BLOCK_SIZE > extent.end) {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      block_rows[row] = clip(block_rows[row], chunk_of(at, row), at.element, extent.end);
    }
  }
  const uint first_slot = gb_thread() * THREAD_SLOTS;
  uint first_mark = ITEMS_PER_THREAD;
  VALUE running = fold_identity();
  [[unroll]] for (uint i = 0; i < ITEMS_PER_THREAD; ++i) {
    running = fold_combine(running, block_rows[i / CHUNK_SIZE][i % CHUNK_SIZE]);
    const bool is_marked = s_slots[first_slot + i] != UNMARKED;
    s_slots[first_slot + i] = mix(UNMARKED, running, is_marked);
    running = mix(running, fold_identity(), is_marked);
    first_mark = min(first_mark, is_marked ? i : ITEMS_PER_THREAD);
  }

  const Tail own = Tail(running, first_mark < ITEMS_PER_THREAD);
  Tail subgroup, block;
  const Tail below = tail_below(own, subgroup);
  const Tail before = join_tails(tails_across_subgroups(subgroup, block), below);
  if (own.restarts) {
    const uint slot = first_slot + first_mark;
    s_slots[slot] = fold_combine(carry_past(carry, before), s_slots[slot]);
  }
  return carry_past(carry, block);
}

VALUE collect(uint slot) {
  const VALUE total = mix(s_slots[slot], fold_identity(), slot == spare_slot());
  s_slots[slot] = UNMARKED;
  return total;
}

void run_tile(uint index) {
  fold_prefetch_slot(index);
  [[unroll]] for (uint i = 0; i < THREAD_SLOTS; ++i) s_slots[i * GROUP_SIZE + gb_thread()] = UNMARKED;
  const Extent extent = extent_of(index);
  await_ticket();
  barrier();

  VALUE open_total = fold_identity();
  VALUE first_total = fold_identity();  // in thread 0
  // gb_read_first tells the compiler that all lanes stay in the loop together.
  const Cursor end = Cursor(gb_read_first(extent.end_segment), gb_read_first(extent.end));
  Cursor at = Cursor(gb_read_first(extent.first_segment), gb_read_first(extent.begin));
  while (at.segment < end.segment || at.element < end.element) {
    load_step(extent, at);
    const uint batch_end = start_of(min(at.segment + BATCH_SIZE, end.segment));
    barrier();
    uint slots[SEGMENTS_PER_THREAD];
    const uint own_ended = mark_segments(at, slots);
    const uint ended = gb_read_first(gb_sum_group_reduce(own_ended));
    open_total = scan_block(extent, at, open_total);
    barrier();

    Values totals = Values(address_of(args.target, int(at.segment + gb_thread()), VALUE_BYTES));
    [[unroll]] for (uint i = 0; i < SEGMENTS_PER_THREAD; ++i) {
      const VALUE total = collect(slots[i]);
      if (i == 0 && at.segment + gb_thread() == extent.first_segment) {
        first_total = total;
      } else if (i < own_ended) {
        totals.at[i * GROUP_SIZE] = total;
      }
    }

    // If the batch ran out first, the next step reads the rest of the block again.
    if (ended == BATCH_SIZE) open_total = fold_identity();
    const uint block_end = min(block_origin(at) + BLOCK_SIZE, end.element);
    at = Cursor(at.segment + ended, ended == BATCH_SIZE ? batch_end : block_end);
  }

  const GbTile tile = GbTile(index, run_number(), extent.end_segment > extent.first_segment);
  fold_publish(tile, open_total);
  const Lead lead = read_lead(extent, start_of(extent.first_segment));
  store_first_total(extent, lead, tile, open_total, 0, first_total);
}

void main() { run_tiles(); }
