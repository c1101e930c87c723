// The plain kernel behind ceilings and cache eviction: each group reads and writes its share of a
// problem's bytes, up to ROWS quads a thread, and computes next to nothing. The quads of all the
// sources are numbered as one row, and so are those of the targets. Threads share nothing, so there
// are no barriers.
#version 460
#include "dispatch/kernel.glsl"

struct Place {
  uvec2 address;
  uint start;  // the number of its first quad
};

// The plan's LATER_SOURCES and LATER_TARGETS call this for each buffer after the first.
#define TRY(name) if (index >= args.name##_start) place = Place(args.name, args.name##_start);

uvec4 read_quad(uint index) {
  Place place = Place(args.source0, 0);
  LATER_SOURCES
  return InQuads(place.address).at[index - place.start];
}

void write_quad(uint index, uvec4 quad) {
  Place place = Place(args.target0, 0);
  LATER_TARGETS
  OutQuads(place.address).at[index - place.start] = quad;
}

void main() {
  if (is_spare_group()) return;
  const uint first_read = group_index() * args.reads_per_group;
  const uint end_read = min(first_read + args.reads_per_group, args.read_quads);
  const uint first_write = group_index() * args.writes_per_group;
  const uint end_write = min(first_write + args.writes_per_group, args.write_quads);

  uvec4 rows[ROWS];
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    const uint offset = row * GROUP_SIZE + gb_thread();
    // What is written without being read must not compress.
    rows[row] = (first_write + offset) * uvec4(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du, 0x27D4EB2Fu);
    if (READS != 0 && first_read + offset < end_read) rows[row] = read_quad(first_read + offset);
  }
  uint digest = 0;
  [[unroll]] for (uint row = 0; row < ROWS; ++row) {
    const uint index = first_write + row * GROUP_SIZE + gb_thread();
    if (WRITES != 0 && index < end_write) write_quad(index, rows[row]);
    digest ^= rows[row].x ^ rows[row].y ^ rows[row].z ^ rows[row].w;
  }
  // Never true, but it keeps the compiler from dropping loads whose values are not written.
  if ((digest & args.zero) != 0) Words(args.target0).at[0] = digest;
}
