// The start of every built-in kernel. The plan supplies GROUP_SIZE, and ARGUMENTS, which declares
// the pass's arguments: a uvec2 address for each buffer and a uint for each number.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require

layout(local_size_x = GROUP_SIZE) in;
layout(push_constant) uniform Arguments { ARGUMENTS } args;

#ifndef SHUFFLE_SCANS
#define GB_SCAN_INSTRUCTIONS
#endif
#include <gpubench/operators.glsl>
#include <gpubench/subgroup.glsl>

layout(buffer_reference, buffer_reference_align = 4) buffer Words { uint at[]; };
layout(buffer_reference, buffer_reference_align = 4) restrict readonly buffer InWords { uint at[]; };
layout(buffer_reference, buffer_reference_align = 16) restrict readonly buffer InQuads {
  uvec4 at[];
};
// For words that may start anywhere.
layout(buffer_reference, buffer_reference_align = 4) restrict readonly buffer InLooseQuads {
  uvec4 at[];
};
layout(buffer_reference, buffer_reference_align = 16) restrict writeonly buffer OutQuads {
  uvec4 at[];
};

// Where element `index` of a buffer lies, which may be before it. Constant indices from there cost
// no instructions, whereas a constant added to `index` could wrap, and so needs a new address.
uvec2 address_of(uvec2 buffer_address, int index, int element_bytes) {
  ivec2 offset;
  imulExtended(index, element_bytes, offset.y, offset.x);
  uint carry;
  const uint low = uaddCarry(buffer_address.x, offset.x, carry);
  return uvec2(low, buffer_address.y + offset.y + carry);
}

const uint LINE_BYTES = 128;

// How many elements lie before an array in the cache line where it starts.
#if ANY_ALIGNMENT
#define ELEMENTS_BEFORE(address, element_bytes) ((address).x % LINE_BYTES / (element_bytes))
#define LINE_OF(address) uvec2((address).x & ~(LINE_BYTES - 1), (address).y)
#else
#define ELEMENTS_BEFORE(address, element_bytes) 0u
#define LINE_OF(address) (address)
#endif

// A dispatch too long for one axis is folded into rows, and the last row may have groups to spare.
uint group_index() { return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x; }
bool is_spare_group() { return group_index() >= args.group_count; }
uint global_thread() { return group_index() * GROUP_SIZE + gb_thread(); }

uint divide_up(uint amount, uint unit) { return (amount + unit - 1) / unit; }
