// The sizes of this run. With COUNT_ON_DEVICE they are read from buffers, and the arguments hold
// only their maximums.
#ifndef SIZES_GLSL
#define SIZES_GLSL

#if COUNT_ON_DEVICE
#define READ_SIZE(address, most) min(InWords(address).at[0], most)
#else
#define READ_SIZE(address, size) (size)
#endif

uint input_size = READ_SIZE(args.size_address, args.size);
#if SEGMENTED
uint segment_count = READ_SIZE(args.segments_address, args.segments);
#endif

#endif
