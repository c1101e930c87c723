// A subgroup's part of a tile, in rows of four items a lane, and the search for the item that each of
// its outputs belongs to. A part may have up to 2^16 outputs less a cache line. They are found a window at
// a time, and a window in steps of LANE_OUTPUTS a lane. Subgroups go their own ways through the windows.
const uint ROWS = ITEMS_PER_THREAD / 4;
const uint ROW_ITEMS = 4 * GB_LANES;
const uint PART_ITEMS = ROWS * ROW_ITEMS;

#include <gpubench/sum.glsl>

// Those past the end of the input read as `filler`.
uvec4[ROWS] load_part(uvec2 words, uint part, uint filler) {
  const uint first = part * PART_ITEMS + 4 * gb_lane();
  const uvec2 own = address_of(words, int(first), 4);
  uvec4 rows[ROWS];
  if ((part + 1) * PART_ITEMS <= input_size && words.x % 16 == 0) {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) rows[row] = InQuads(own).at[row * GB_LANES];
  } else {
    [[unroll]] for (uint item = 0; item < ITEMS_PER_THREAD; ++item) {
      const uint distance = item / 4 * ROW_ITEMS + item % 4;
      uint word = filler;
      if (int(distance) < int(input_size - first)) word = InWords(own).at[distance];
      rows[item / 4][item % 4] = word;
    }
  }
  return rows;
}

// In the halves of words: the lane's counts of outputs, and where those begin and end in the part.
uvec2 row_counts[ROWS];
uint row_ranges[ROWS];

// Returns their sum.
uint keep_counts(uint row, uvec4 counts) {
  row_counts[row] = counts.xz + (counts.yw << 16);
  return counts.x + counts.y + counts.z + counts.w;
}

uint sum_in(uint row) { return (row_counts[row].x + row_counts[row].y) * 0x10001 >> 16; }

// A non-empty item leaves a mark at the position of its first output: that position, above the item's place
// in the part. Marks only grow, so an output's own is the greatest at or before it, and old ones do no harm.
const uint STEP_OUTPUTS = LANE_OUTPUTS * GB_LANES;
const uint WINDOW_STEPS = WINDOW_PER_LANE / LANE_OUTPUTS;
const uint WINDOW_OUTPUTS = WINDOW_STEPS * STEP_OUTPUTS;

shared uint s_marks[WINDOW_PER_LANE * GROUP_SIZE];

uint window_mark;  // the greatest before the window
uint step_mark;    // and before the step

uint item_of(uint part, uint mark) { return part * PART_ITEMS + (mark & 0xFFFF); }
uint start_of(uint mark) { return mark >> 16; }

// Call it once all counts are kept. Two rows share each scan.
void scan_part() {
  uint earlier = 0;
  [[unroll]] for (uint row = 0; row < ROWS; row += 2) {
    const uint upper = min(row + 1, ROWS - 1);
    const uint own = sum_in(row) + (upper > row ? sum_in(upper) << 16 : 0);
    const uint within_rows = gb_sum_whole_inclusive(own);
    const uint totals = gb_read_lane(within_rows, GB_LANES - 1);
    const uint ends = within_rows + earlier * 0x10001 + (totals << 16);
    const uint begins = ends - own;
    row_ranges[upper] = ends & 0xFFFF0000u | begins >> 16;
    row_ranges[row] = ends << 16 | begins & 0xFFFF;
    earlier += totals * 0x10001 >> 16;
  }
  [[unroll]] for (uint i = 0; i < WINDOW_PER_LANE; ++i) {
    s_marks[gb_subgroup() * WINDOW_OUTPUTS + i * GB_LANES + gb_lane()] = 0;
  }
  step_mark = 0;
}

// The part's first output has the position `lead`, and the window's has `window`.
void mark_window(uint window, uint lead) {
  window_mark = step_mark;
  const uint first_mark = (window << 16) + 4 * gb_lane();
  const int skipped = int(window - lead);
  gb_subgroup_barrier();
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    // window >> 31 is 0, but the compiler cannot tell, and so leaves the words packed until they are needed.
    const uint range = row_ranges[row] + (window >> 31);
    uint place = (range & 0xFFFF) - skipped;
    if (int(place) >= int(WINDOW_OUTPUTS) || int(range >> 16) <= skipped) continue;
    [[unroll]] for (uint i = 0; i < 4; ++i) {
      const uint count = row_counts[row][i / 2] + (window >> 31) >> i % 2 * 16 & 0xFFFF;
      if (mix(false, place < WINDOW_OUTPUTS, count > 0)) {
        s_marks[gb_subgroup() * WINDOW_OUTPUTS + place] = (place << 16) + first_mark + row * ROW_ITEMS + i;
      }
      place += count;
    }
  }
  gb_subgroup_barrier();
}

// Of this lane's first output in a step of the window.
uint place_in_window(uint step) { return step * STEP_OUTPUTS + LANE_OUTPUTS * gb_lane(); }

// The marks of the items that this lane's outputs belong to. Steps must come in order.
uint[LANE_OUTPUTS] marks_in(uint step) {
  uint marks[LANE_OUTPUTS];
  uint greatest = 0;
  [[unroll]] for (uint i = 0; i < LANE_OUTPUTS; ++i) {
    greatest = max(greatest, s_marks[gb_subgroup() * WINDOW_OUTPUTS + place_in_window(step) + i]);
    marks[i] = greatest;
  }
  const uvec4 marked = gb_ballot(greatest > window_mark);
  const int below = gb_ballot_highest(marked & gb_lanes_below());
  const uint before = max(step_mark, mix(gb_read_lane(greatest, max(below, 0)), 0u, below < 0));
  step_mark = max(step_mark, gb_read_lane(greatest, max(gb_ballot_highest(marked), 0)));
  [[unroll]] for (uint i = 0; i < LANE_OUTPUTS; ++i) marks[i] = max(marks[i], before);
  return marks;
}
