// The algorithm of `single-pass`, for inclusive u32 sums, from the library alone. A group holds ROWS
// quads a thread in registers, publishes their total, looks back, and then scans. It is right in any
// order of groups, and fast where they start in order. The library's calls hold the barriers.
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = GROUP) in;

layout(binding = 0) restrict readonly buffer Source { uint source[]; };
layout(binding = 0) restrict readonly buffer SourceQuads { uvec4 source_quads[]; };
layout(binding = 1) writeonly buffer Target { uint target[]; };
layout(binding = 1) writeonly buffer TargetQuads { uvec4 target_quads[]; };
layout(binding = 8) buffer Slots { uint slots[]; };
layout(push_constant) uniform Numbers { uint size; uint groups; uint run; };

#define GB_NAME sum
#define GB_TYPE uint
#define GB_OP GB_ADD
#define GB_LOOK_BACK_WORD(index) slots[index]
#include <gpubench/scan.glsl>

const uint TILE = 4 * ROWS * GROUP;

uint sum_tile_total(uint tile, out bool restarts) {
  restarts = false;
  uint total = 0;
  [[dont_unroll]] for (uint i = gb_thread(); i < TILE; i += GROUP) total += source[tile * TILE + i];
  return sum_group_reduce(total);
}

uvec4 rows[ROWS];

uint quad_of(uint row) {
  return gl_WorkGroupID.x * (TILE / 4) + (gb_subgroup() * ROWS + row) * GB_LANES + gb_lane();
}

uint element(uint index) { return index < size ? source[index] : 0; }

uvec4 scan_row(uint row, inout uint carry) {
  const uvec4 sums = rows[row] + carry + sum_whole_exclusive(rows[row].w);
  carry = gb_read_lane(sums.w, GB_LANES - 1);
  return sums;
}

void main() {
  const GbTile tile = GbTile(gl_WorkGroupID.x, run, false);
  const bool is_whole = (tile.index + 1) * TILE <= size;
  sum_prefetch_slot(tile.index);
  if (is_whole) {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) rows[row] = source_quads[quad_of(row)];
  } else {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      const uint first = 4 * quad_of(row);
      rows[row] = uvec4(element(first), element(first + 1), element(first + 2), element(first + 3));
    }
  }
  uint own = 0;
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    [[unroll]] for (uint i = 1; i < 4; ++i) rows[row][i] += rows[row][i - 1];
    own += rows[row].w;
  }

  uint total;
  uint carry = sum_across_subgroups(sum_whole_reduce(own), total);
  sum_publish(tile, total);
  carry += sum_look_back(tile, total);

  if (is_whole) {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) target_quads[quad_of(row)] = scan_row(row, carry);
  } else {
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
      const uvec4 sums = scan_row(row, carry);
      [[unroll]] for (uint i = 0; i < 4; ++i) {
        if (4 * quad_of(row) + i < size) target[4 * quad_of(row) + i] = sums[i];
      }
    }
  }
}
