// The runs of equal keys. One more run is taken to start at the end of the input, which closes the
// last real one. With FOLDS, the keys are args.keys and the source holds their values.
#include "dispatch/sizes.glsl"

#if FOLDS
#define KEYS args.keys
#else
#define KEYS args.source
#endif

uint key_at(uint index) { return InWords(KEYS).at[index]; }

bool starts_run(uint index) {
  if (index - 1 >= input_size - 1 || input_size == 0) return index == 0 || index == input_size;
  return key_at(index) != key_at(index - 1);
}
