#pragma once

#include "execute/workspace.hpp"

namespace gpubench {

// Runs a plan of a user's GLSL once more, and says whether the driver ended its loops early, which
// makes a right kernel give a wrong output. SPIR-V cannot be probed, and gives false.
bool driver_cuts_loops(Device& device, Workspace& workspace, Plan plan);

}  // namespace gpubench
