// Indices of a shared array with a gap after every 32 elements, so that those a multiple of 32 apart
// fall in different banks.
uint with_gaps(uint index) { return index + index / 32; }
uint without_gaps(uint index) { return index - index / 33; }
