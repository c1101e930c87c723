#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <stop_token>

namespace gpubench {

// Calls `task` for each index below `count`, on all cores, and rethrows the first exception.
void parallel_for(uint64_t count, const std::function<void(uint64_t)>& task);

// The same over [0, size), cut into ranges of at most `block`.
void parallel_ranges(uint64_t size, uint64_t block,
                     const std::function<void(uint64_t begin, uint64_t end)>& task);

// Returns whether it slept for the whole time.
bool sleep_unless_stopped(const std::stop_token& stop, std::chrono::nanoseconds time);

}  // namespace gpubench
