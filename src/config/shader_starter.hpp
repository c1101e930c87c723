#pragma once

#include <string>

#include "model/shader_interface.hpp"
#include "plan/plan.hpp"

namespace gpubench {

// A config of one custom problem for the shader, with comments. `kernel` has the path that the
// config is to name.
std::string starter_config(const std::string& name, const Kernel& kernel,
                           const ShaderInterface& shader);

}  // namespace gpubench
