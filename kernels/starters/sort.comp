// A thread for each key counts the keys that belong before it. That is stable and needs no scratch,
// but its time grows with the square of the size, so the config limits that.
#version 460
layout(local_size_x = GROUP) in;

layout(binding = 0) readonly buffer Source { uint source[]; };
layout(binding = 1) writeonly buffer Target { uint target[]; };
layout(binding = 2) readonly buffer SourcePayload { uint source_payload[]; };
layout(binding = 3) writeonly buffer TargetPayload { uint target_payload[]; };
layout(push_constant) uniform Numbers { uint size; };

void main() {
  const uint own = gl_GlobalInvocationID.x;
  if (own >= size) return;
  const uint key = source[own];
  uint rank = 0;
  for (uint other = 0; other < size; ++other) {
    if (source[other] < key || (source[other] == key && other < own)) ++rank;
  }
  target[rank] = key;
  target_payload[rank] = source_payload[own];
}
