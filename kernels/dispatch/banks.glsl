// Indices of a shared array with a gap after every 32 elements, so that those a multiple of 32 apart
// fall in different banks. As macros they can also size an array, but they read `index` twice.
#define WITH_GAPS(index) ((index) + (index) / 32)
#define WITHOUT_GAPS(index) ((index) - (index) / 33)
