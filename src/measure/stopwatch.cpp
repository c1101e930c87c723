#include "measure/stopwatch.hpp"

#include <algorithm>

#include "measure/stream.hpp"
#include "model/planner.hpp"

namespace gpubench {
namespace {

// Some 100 us on a fast GPU, so that the microsecond by which launches vary hardly shows.
constexpr uint64_t kCanarySteps = 12288;

Plan chain_plan(const DeviceInfo& device, uint64_t steps) {
  Planner planner(device, {}, 0);
  planner.group_size(32);
  planner.dispatch({.label = steps > 0 ? "canary" : "empty",
                    .source = "measure/canary.comp",
                    .arguments = {{"sink", planner.scratch("sink", kWordBytes)},
                                  {"steps", steps},
                                  {"zero", uint64_t{0}}}});
  return std::move(planner).finish();
}

std::vector<GuardedBuffer> eviction_buffer(Device& device, uint64_t bytes) {
  std::vector<GuardedBuffer> buffers;
  buffers.emplace_back(device, "evict_bytes", round_up(bytes, kQuadBytes));
  // Memory that was never written may all be one page.
  device.submit(Commands{command::Fill{buffers.front().contents(), kPoison}});
  return buffers;
}

void record_untimed(Commands& commands, Job& job) {
  job.record(commands);
  commands.emplace_back(command::Barrier{});
}

// A stamp does not hold back later work, so a barrier follows the second.
void record_timed(Commands& commands, Job& job, bool stamp_passes = false) {
  commands.emplace_back(command::Stamp{});
  job.record(commands, stamp_passes);
  commands.emplace_back(command::Stamp{});
  commands.emplace_back(command::Barrier{});
}

}  // namespace

Stopwatch::Stopwatch(Device& device, const MeasurePolicy& policy)
    : device_(device),
      cache_(policy.cache),
      timer_(device.info().timer),
      evicted_(eviction_buffer(device, policy.evict_bytes)),
      evict_(device, read_plan(device.info(), policy.evict_bytes), evicted_),
      canary_(device, chain_plan(device.info(), kCanarySteps), {}),
      empty_(device, chain_plan(device.info(), 0), {}) {}

Spans Stopwatch::submit(const std::function<void(Commands&)>& record) {
  constexpr int kAttempts = 5;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    Commands commands;
    record(commands);
    if (auto spans = timer_.read(device_.submit(commands))) return *std::move(spans);
  }
  throw DeviceError(
      "the device's timestamps are zero or disagree with the host's clock. Try another "
      "--queue-family, or a newer driver.");
}

void Stopwatch::record_cache_state(Commands& commands, Job& job, bool is_first) {
  if (cache_ == Cache::kCold) {
    record_untimed(commands, evict_);
  } else if (is_first) {
    record_untimed(commands, job);
  }
}

// Runs it twice, since the first may wait for its own code and for earlier writes to drain.
void Stopwatch::record_canary(Commands& commands) {
  record_timed(commands, canary_);
  record_timed(commands, canary_);
}

Batch Stopwatch::canary_batch(const std::function<void(Commands&)>& record_runs) {
  const bool watches_memory = !device_.info().is_software();
  Spans spans = submit([&](Commands& commands) {
    record_canary(commands);
    record_runs(commands);
    record_canary(commands);
    if (watches_memory) {
      record_untimed(commands, evict_);
      record_timed(commands, evict_);
    }
  });

  Batch batch{.elapsed_ns = spans.elapsed_ns};
  std::span<const double> rest = spans.ns;
  if (watches_memory) {
    batch.canary.memory_ns = rest.back();
    rest = rest.first(rest.size() - 1);
  }
  batch.canary.shader_ns =
      std::max(std::ranges::min(rest.first(2)), std::ranges::min(rest.last(2)));
  batch.run_ns.assign(rest.begin() + 2, rest.end() - 2);
  return batch;
}

Batch Stopwatch::time(Job& job, uint32_t runs) {
  if (job.plan().host_finish) runs = 1;
  Batch batch = canary_batch([&](Commands& commands) {
    for (uint32_t run = 0; run < runs; ++run) {
      record_cache_state(commands, job, run == 0);
      record_timed(commands, job);
    }
  });
  batch.host_finish_ns = job.finish_on_host();
  batch.run_ns.front() += batch.host_finish_ns;
  batch.elapsed_ns += batch.host_finish_ns;
  return batch;
}

std::vector<double> Stopwatch::time_passes(Job& job) {
  return submit([&](Commands& commands) {
           record_cache_state(commands, job, true);
           record_timed(commands, job, true);
         })
      .ns;
}

double Stopwatch::time_once(Job& job) {
  return submit([&](Commands& commands) { record_timed(commands, job); }).ns.front();
}

Batch Stopwatch::heat() {
  return canary_batch([](Commands&) {});
}

}  // namespace gpubench
