#pragma once

#include <fmt/format.h>

#include "harness/sandbox.hpp"

namespace gpubench {

// Writes FOLDER/sum.comp, a reduction whose body is in a header that it includes through another,
// and FOLDER/c.json, which runs it on the values of FOLDER/values.txt.
inline void write_project(const Sandbox& sandbox, const std::string& folder,
                          const std::string& name = "mine") {
  sandbox.write(folder + "/sum.comp", R"(#version 460
layout(local_size_x = 64, local_size_x_id = 0) in;
layout(binding = 0) buffer Source { uint source[]; };
layout(binding = 1) buffer Target { uint target; };
layout(push_constant) uniform Numbers { uint size; };
#include "parts/main.glsl"
)");
  sandbox.write(folder + "/parts/main.glsl", "void main() {\n# /**/ include \"../body.glsl\"\n}\n");
  sandbox.write(folder + "/body.glsl", R"(const uint i = gl_GlobalInvocationID.x;
if (i < size) atomicAdd(target, source[i]);
)");
  sandbox.write(folder + "/values.txt", "1\n2\n3\n");
  sandbox.write(folder + "/c.json", fmt::format(R"-({{
      "measure": {{"budget_ms": 0, "evict_bytes": "64Ki"}},
      "workloads": [{{"name": "w", "primitive": "reduce", "values": {{"file": "values.txt"}},
        "variants": {{"variant": "{}", "kernel": "sum.comp", "zero": "target",
                      "constants": {{"0": 64}}, "groups": "ceil(size / 64)"}}}}]}})-",
                                                name));
}

}  // namespace gpubench
