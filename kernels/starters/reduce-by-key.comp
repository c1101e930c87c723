// The first pass flags the start of each run, and one of gpubench's scans then numbers the runs from 1.
// In the second pass each start writes its key and clears its total, and in the third every element
// adds itself with an atomic. Runs past the capacity are counted, not written.
#version 460
layout(local_size_x = GROUP) in;

layout(binding = 0) readonly buffer Source { uint source[]; };
layout(binding = 1) buffer Target { uint target[]; };
layout(binding = 2) writeonly buffer Total { uint total; };
layout(binding = 3) writeonly buffer RunKeys { uint run_keys[]; };
layout(binding = 4) readonly buffer Keys { uint keys[]; };
layout(binding = 8) buffer Numbers { uint numbers[]; };
layout(push_constant) uniform Constants { uint size; uint groups; uint run; uint capacity; };

void main() {
  if (PASS == 2 && gl_GlobalInvocationID.x == 0) total = size > 0 ? numbers[size - 1] : 0;
  for (uint i = gl_GlobalInvocationID.x; i < size; i += groups * GROUP) {
    const bool starts = i == 0 || keys[i] != keys[i - 1];
#if PASS == 1
    numbers[i] = uint(starts);
#else
    const uint own_run = numbers[i] - 1;
    if (own_run >= capacity) continue;
    if (PASS == 2 && starts) {
      run_keys[own_run] = keys[i];
      target[own_run] = 0;
    }
    if (PASS == 3) atomicAdd(target[own_run], source[i]);
#endif
  }
}
