#include "support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

#include "base/numeric.hpp"

namespace gpubench {

void parallel_for(uint64_t count, const std::function<void(uint64_t)>& task) {
  static const uint64_t cores = std::thread::hardware_concurrency();
  std::atomic<uint64_t> next = 0;
  const auto work = [&] {
    try {
      for (uint64_t index = next++; index < count; index = next++) task(index);
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> helpers;
  for (uint64_t i = 1; i < std::min(count, cores); ++i) {
    helpers.push_back(std::async(std::launch::async, work));
  }
  work();
  for (auto& helper : helpers) helper.get();
}

void parallel_ranges(uint64_t size, uint64_t block,
                     const std::function<void(uint64_t, uint64_t)>& task) {
  parallel_for(divide_up(size, block),
               [&](uint64_t index) { task(index * block, std::min(size, (index + 1) * block)); });
}

bool sleep_unless_stopped(const std::stop_token& stop, std::chrono::nanoseconds time) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
  return !stop.stop_requested();
}

}  // namespace gpubench
