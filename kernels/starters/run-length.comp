// The first pass flags the start of each run, and one of gpubench's scans then numbers the runs. In
// the second pass each start writes its own run, and in the third it completes the length of the run
// before. Runs past the capacity are counted, not written.
#version 460
layout(local_size_x = GROUP) in;

layout(binding = 0) readonly buffer Source { uint source[]; };
layout(binding = 1) buffer Target { uint target[]; };
layout(binding = 2) writeonly buffer Total { uint total; };
layout(binding = 3) writeonly buffer RunKeys { uint run_keys[]; };
layout(binding = 4) writeonly buffer RunStarts { uint run_starts[]; };
layout(binding = 8) buffer Numbers { uint numbers[]; };
layout(push_constant) uniform Constants { uint size; uint groups; uint run; uint capacity; };

void main() {
  for (uint i = gl_GlobalInvocationID.x; i <= size; i += groups * GROUP) {
    // One more run starts at the end, which closes the last.
    const bool starts = i == 0 || i == size || source[i] != source[i - 1];
#if PASS == 1
    numbers[i] = uint(starts);
#else
    const uint number = numbers[i];
    if (i == size) total = number;
    if (!starts || number > capacity) continue;
    if (PASS == 2 && i < size && number < capacity) {
      run_keys[number] = source[i];
      run_starts[number] = i;
      target[number] = -i;
    }
    if (PASS == 3 && number > 0) target[number - 1] += i;
#endif
  }
}
