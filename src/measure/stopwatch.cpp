#include "measure/stopwatch.hpp"

#include <algorithm>

#include "measure/stream.hpp"
#include "plan/planner.hpp"
#include "support/text.hpp"

namespace gpubench {
namespace {

// Some 100 us on a fast GPU, so that the microsecond by which launches vary hardly shows.
constexpr uint64_t kCanarySteps = 12288;

// More than a large GPU runs at once.
constexpr uint64_t kShuffleGroups = 1 << 14;

Plan chain_plan(const DeviceInfo& device, uint64_t steps, uint64_t groups = 1) {
  Planner planner(device, {}, 0);
  planner.group_size(32);
  planner.dispatch({.label = steps > 0 ? "canary" : "empty",
                    .source = "measure/canary.comp",
                    .groups = groups,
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

// Together they have no more of the plan's passes than one run may.
uint64_t priming_runs(const Plan& plan, Length length) {
  constexpr uint64_t kRunsToReachAll = 16;
  if (length != Length::kTiny) return length == Length::kShort ? 1 : 0;
  return std::clamp<uint64_t>(kMostPasses / std::max<size_t>(plan.passes.size(), 1), 1,
                              kRunsToReachAll);
}

void record_untimed(Commands& commands, Job& job) {
  job.record(commands);
  commands.emplace_back(command::Barrier::kEverything);
}

// A stamp does not hold back later work, so a barrier follows the second.
void record_timed(Commands& commands, Job& job, bool stamp_passes = false) {
  commands.emplace_back(command::Stamp{});
  job.record(commands, stamp_passes);
  commands.emplace_back(command::Stamp{});
  commands.emplace_back(command::Barrier::kEverything);
}

}  // namespace

Stopwatch::Stopwatch(Device& device, const MeasurePolicy& policy)
    : device_(device),
      cache_(policy.cache),
      timer_(device.info().timer),
      evicted_(eviction_buffer(device, policy.evict_bytes)),
      evict_(device, read_plan(device.info(), policy.evict_bytes), evicted_),
      canary_(device, chain_plan(device.info(), kCanarySteps), {}),
      empty_(device, chain_plan(device.info(), 0), {}),
      shuffle_(device, chain_plan(device.info(), 0, kShuffleGroups), {}),
      writer_(device) {}

Spans Stopwatch::submit(const std::function<void(Commands&)>& record) {
  constexpr int kAttempts = 5;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    // The first stamp lets the timer compare the whole submission with the host's clock.
    Commands commands{command::Stamp{}};
    record(commands);
    if (auto spans = timer_.read(device_.submit(commands))) return *std::move(spans);
  }
  throw DeviceError(
      "the device's timestamps are zero or disagree with the host's clock. Try another "
      "--queue-family, or a newer driver.");
}

// Some drivers take all of a submission's stamps at its end. A long chain between two empty
// dispatches must fill its own span, as the host saw it, and neither of theirs.
void Stopwatch::check_timestamps() {
  constexpr uint64_t kLongSteps = 60'000;
  constexpr int kAttempts = 20;  // a busy host may hear of the end late
  Job chain(device_, chain_plan(device_.info(), kLongSteps), {});
  Spans spans;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    spans = submit([&](Commands& commands) {
      for (Job* job : {&empty_, &chain, &empty_}) record_timed(commands, *job);
    });
    if (spans.ns[1] > 2 * std::max(spans.ns[0], spans.ns[2]) && spans.ns[1] > spans.host_ns / 10)
      return;
  }
  throw DeviceError(
      "the device's timestamps do not enclose the work between them: a kernel for which the host "
      "waited {} read as {}. Try a newer driver; MoltenVK needs 1.3 and macOS 15.",
      time_text(spans.host_ns), time_text(spans.ns[1]));
}

// A submission holds one sample. With more, NVIDIA's front end is still fetching later commands
// during the earlier samples, which adds a microsecond to some of them.
Spans Stopwatch::sample(const CheckedJob& checked, Length length, bool stamp_passes) {
  Job& job = *checked.job;
  // A submission starts with empty instruction caches. An untimed run fills them, as repeated
  // launches do under any API, and makes the sample independent of whichever case ran before.
  const uint64_t primings = priming_runs(job.plan(), length);
  const bool shuffles =
      length == Length::kTiny && cache_ == Cache::kCold && !device_.info().is_software();
  // The poison comes before whatever sets the cache state: the eviction, or the warming run.
  // A run in place uses up its input, so that is restored before every run.
  const bool is_in_place = std::ranges::any_of(checked.poison, [](const Command& each) {
    return std::holds_alternative<command::Copy>(each);
  });
  if (cache_ == Cache::kWarm && primings == 0) job.run(checked.poison);
  Commands rewritten;
  for (const Command& each : checked.poison) rewritten.push_back(writer_.rewrite(each));
  return submit([&](Commands& commands) {
    const auto poison = [&] { std::ranges::copy(rewritten, std::back_inserter(commands)); };
    for (uint64_t run = 0; run < primings; ++run) {
      if (is_in_place || (cache_ == Cache::kWarm && run == 0)) poison();
      // After the eviction, groups land on other multiprocessors than they do in runs back to back.
      if (shuffles) record_untimed(commands, shuffle_);
      record_untimed(commands, job);
    }
    if (cache_ == Cache::kCold || is_in_place) poison();
    if (cache_ == Cache::kCold) record_untimed(commands, evict_);
    record_timed(commands, job, stamp_passes);
  });
}

// Each part runs twice, since the first may wait for its own code and for earlier writes to drain.
Batch Stopwatch::read_canary(bool with_memory) {
  with_memory &= !device_.info().is_software();
  const Spans spans = submit([&](Commands& commands) {
    for (Job* job : {&canary_, &canary_, &evict_, &evict_}) {
      if (with_memory || job == &canary_) record_timed(commands, *job);
    }
  });
  return {.canary = {.shader_ns = std::min(spans.ns[0], spans.ns[1]),
                     .memory_ns = with_memory ? std::min(spans.ns[2], spans.ns[3]) : 0},
          .elapsed_ns = spans.elapsed_ns};
}

std::optional<Batch> Stopwatch::time(const CheckedJob& checked, uint32_t runs, Length length) {
  Batch batch = read_canary(false);
  for (uint32_t run = 0; run < runs; ++run) {
    const Spans spans = sample(checked, length, false);
    const double host_ns = checked.job->finish_on_host();
    if (checked.is_right && !checked.is_right()) return std::nullopt;
    batch.run_ns.push_back(spans.ns.front() + host_ns);
    batch.host_finish_ns.push_back(host_ns);
    batch.elapsed_ns += spans.elapsed_ns + host_ns;
  }
  const Batch after = read_canary(true);
  batch.canary = {std::max(batch.canary.shader_ns, after.canary.shader_ns), after.canary.memory_ns};
  batch.elapsed_ns += after.elapsed_ns;
  return batch;
}

std::optional<std::vector<double>> Stopwatch::time_passes(const CheckedJob& checked,
                                                          Length length) {
  const Spans spans = sample(checked, length, true);
  checked.job->finish_on_host();
  if (checked.is_right && !checked.is_right()) return std::nullopt;
  return spans.ns;
}

double Stopwatch::time_once(Job& job) {
  return submit([&](Commands& commands) { record_timed(commands, job); }).ns.front();
}

Batch Stopwatch::heat() { return read_canary(true); }

}  // namespace gpubench
