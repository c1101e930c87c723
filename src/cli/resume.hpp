// `run --resume`: finishing a result, past any case that crashes the process.
#pragma once

#include <atomic>

#include "bench/campaign.hpp"
#include "cli/commands.hpp"
#include "cli/journal.hpp"

namespace gpubench {

// The result at this place, or `fresh` if there is none. Throws InputError unless it was made by
// the same tool, on the same device, from the same config.
RunResult resumed_result(const ResultPlace& place, RunResult fresh);

// One try at finishing, in a process of its own.
struct Attempt {
  bool after_crash = false;
  std::atomic<bool>& progressed;
};

// Repeats `attempt` for as long as it crashes and yet gets further.
ExitCode supervise(const std::function<ExitCode(const Attempt&)>& attempt);

// Runs the next cases one by one, each saved beforehand as an error, so that the one that crashes
// stays marked. Removes those that it has run from the config.
void find_crashing_case(Campaign& campaign, Config& config, Journal& journal,
                        const Campaign::Listener& listener, const Attempt& attempt);

}  // namespace gpubench
