// Between JSON and the keys of a workload whose primitive is "custom".
#pragma once

#include "config/members.hpp"
#include "config/values.hpp"
#include "custom/custom_spec.hpp"

namespace gpubench {

struct CustomWorkload {
  CustomSpec spec;
  std::optional<Node> against;  // the name of a variant, or a whole one
};

CustomWorkload read_custom_workload(Fields& workload);

// All but the numbers, and the variant of "against".
Json custom_spec_json(const CustomSpec& spec, const Home& home);

}  // namespace gpubench
