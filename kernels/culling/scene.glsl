// The scene of configs/culling.json. A draw is an instance and one of its meshlets.
layout(local_size_x = 128) in;

layout(set = 0, binding = 0) readonly buffer Spheres { vec4 spheres[]; };  // centre and radius
layout(set = 0, binding = 1) readonly buffer Meshlets { uint meshlets[]; };
layout(set = 0, binding = 2) buffer Draws { uvec2 draws[]; };
layout(set = 0, binding = 3) buffer DrawCount { uint draw_count; };

layout(set = 1, binding = 0) uniform View {
  vec4 planes[4];  // each faces inwards
  uint instances;
};

bool is_visible(uint instance) {
  const vec4 sphere = spheres[instance];
  bool is_inside = true;
  for (int i = 0; i < 4; ++i) {
    // Every variant must round alike, or they would disagree about spheres that touch a plane.
    precise const vec3 terms = planes[i].xyz * sphere.xyz;
    precise const float reach = terms.x + terms.y + terms.z + planes[i].w + sphere.w;
    is_inside = is_inside && reach >= 0;
  }
  return is_inside;
}
