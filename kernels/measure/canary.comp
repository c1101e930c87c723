// A chain of dependent steps that touches no memory, so that its time follows the shader clock
// alone. With no steps it is the empty dispatch.
#version 460
#include "dispatch/kernel.glsl"

void main() {
  uint state = global_thread();
  for (uint i = 0; i < args.steps; ++i) state = (state ^ state >> 11) * 0x2C1B3C6Du + i;
  // Never true, but the compiler has to run the chain to know.
  if ((state & args.zero) != 0) Words(args.sink).at[0] = state;
}
