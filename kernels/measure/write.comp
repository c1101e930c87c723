// Fills args.target with args.word, or copies args.source there, a word a thread. There are no barriers.
#version 460
#include "dispatch/kernel.glsl"

void main() {
  const uint index = global_thread();
  if (index >= args.words) return;
  uint word = args.word;
  if (args.copies != 0) word = InWords(args.source).at[index];
  Words(args.target).at[index] = word;
}
