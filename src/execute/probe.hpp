#pragma once

#include "execute/device.hpp"

namespace gpubench {

// Corrects the device's description by what a short kernel finds: a limit on loops, or subgroups
// with fewer lanes than reported. Either would otherwise give wrong answers without a word.
void probe_device(Device& device);

}  // namespace gpubench
