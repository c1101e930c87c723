// `run --resume`: finishing a result, past any case that crashes the process.
#pragma once

#include "bench/runner.hpp"
#include "checkpoint/journal.hpp"
#include "checkpoint/supervisor.hpp"

namespace gpubench {

// The result at this place, or `fresh` if there is none. Throws InputError unless it was made by
// the same tool, on the same device, from the same config.
RunResult resumed_result(const ResultPlace& place, RunResult fresh);

// Runs the next cases one by one, each saved beforehand as an error, so that the one that crashes
// stays marked. Removes those that it has run from the config.
void find_crashing_case(Runner& runner, Config& config, Journal& journal,
                        const Runner::Listener& listener, const Attempt& attempt);

}  // namespace gpubench
